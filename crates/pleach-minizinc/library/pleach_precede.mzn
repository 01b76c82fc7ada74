% Whether any flag is true before each place.
function array[int] of var bool: pleach_any_before(array[int] of var bool: flags) :: promise_total =
  let {
    array[1..length(flags) + 1] of var bool: seen;
    constraint not seen[1] /\ forall(place in 1..length(flags))(seen[place + 1] <-> seen[place] \/ flags[place]);
  } in seen;

% Each true flag of `second` comes after one of `first`. Both are indexed from 1.
predicate pleach_precedes(array[int] of var bool: first, array[int] of var bool: second) =
  let { array[int] of var bool: seen = pleach_any_before(first) } in
  forall(place in index_set(second))(second[place] -> seen[place]);

% The greatest of 0 and the items before each place.
function array[int] of var int: pleach_greatest_before(array[int] of var int: items) :: promise_total =
  let {
    array[1..length(items) + 1] of var int: greatest;
    constraint greatest[1] = 0;
    constraint forall(place in 1..length(items))(greatest[place + 1] = max(greatest[place], items[place]));
  } in greatest;

% No item is more than 1 above all before it, or above 1 if it is the first.
predicate pleach_grows_by_one(array[int] of var int: items) =
  let { array[int] of var int: greatest = pleach_greatest_before(items) } in
  forall(place in index_set(items))(items[place] <= greatest[place] + 1);

function array[int] of var int: pleach_greatest_members(array[int] of var set of int: sets) =
  [max([0] ++ [member * bool2int(member in item) | member in ub(item) where member > 0]) | item in sets];
