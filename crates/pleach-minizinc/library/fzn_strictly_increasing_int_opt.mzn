% The last item that occurs before each place, or else a number below all of them.
function array[int] of var int: pleach_last_before(array[int] of var opt int: items) :: promise_total =
  let {
    array[1..length(items) + 1] of var int: last;
    constraint last[1] = min([0] ++ [lb(deopt(item)) - 1 | item in items]);
    constraint forall(place in index_set(items))(
      last[place + 1] = if occurs(items[place]) then deopt(items[place]) else last[place] endif);
  } in last;

% The standard definition cannot be negated.
predicate fzn_strictly_increasing_int_opt(array[int] of var opt int: xs) =
  let { array[int] of var opt int: items = array1d(xs); array[int] of var int: last = pleach_last_before(items) } in
  forall(place in index_set(items))(occurs(items[place]) -> deopt(items[place]) > last[place]);
