% A set variable is a Boolean for each possible member.
%
% This stands in for MiniZinc's file of the same name, which also defines half-reified comparisons.
% MiniZinc 2.6 picks those in the wrong direction inside a negated sum, so here there are none.

% MiniZinc calls this for each set that it has to print, and rebuilds the set through `is_reverse_map`.
predicate mzn_reverse_map_var(var set of int: x) = let { array[int] of var bool: made = pleach_flags(x) } in true;

function var set of int: pleach_flagged(array[int] of var bool: flags) :: output_only;
function set of int: pleach_flagged(array[int] of bool: flags) :: promise_total =
  {member | member in index_set(flags) where flags[member]};

function set of int: pleach_hull(set of int: members) =
  if card(members) = 0 then 1..0 else min(members)..max(members) endif;

% MiniZinc remembers the results of calls, so a set gets each Boolean once.
function var bool: pleach_new_flag(var set of int: x, int: member) :: promise_total =
  let { var bool: flag } in flag;

% The Booleans of a set, indexed by its members.
function array[int] of var bool: pleach_flags(var set of int: x) :: promise_total =
  let { set of int: possible = ub(x); set of int: hull = pleach_hull(possible) } in
  if is_fixed(x) then array1d(hull, [member in possible | member in hull]) else
    let {
      array[int] of var bool: flags =
        array1d(hull, [if member in possible then pleach_new_flag(x, member) else false endif | member in hull]);
      constraint (x = pleach_flagged(flags)) :: is_reverse_map;
    } in flags
  endif;

function set of int: pleach_places(var set of int: x) = index_set(pleach_flags(x));

% Whether the set has each of `members` in turn, from 1.
function array[int] of var bool: pleach_has(var set of int: x, set of int: members) :: promise_total =
  let { array[int] of var bool: flags = pleach_flags(x) } in
  [if member in index_set(flags) then flags[member] else false endif | member in members];

predicate pleach_same(array[int] of var bool: left, array[int] of var bool: right) =
  forall(place in index_set(left))(left[place] <-> right[place]);

predicate pleach_same_members(var set of int: x, var set of int: y) =
  let { set of int: members = pleach_places(x) union pleach_places(y) } in
  pleach_same(pleach_has(x, members), pleach_has(y, members));

predicate pleach_within(var set of int: x, var set of int: y) =
  let {
    array[int] of var bool: in_x = pleach_has(x, pleach_places(x));
    array[int] of var bool: in_y = pleach_has(y, pleach_places(x));
  } in forall(place in index_set(in_x))(in_x[place] -> in_y[place]);

% Sets are ordered as the sorted lists of their members. At the first member that only one of them has,
% that set comes first unless the other ends there.
function var bool: pleach_set_order(var set of int: x, var set of int: y, bool: if_equal) :: promise_total =
  let {
    set of int: members = pleach_places(x) union pleach_places(y);
    int: end = card(members) + 1;
    array[int] of var bool: in_x = pleach_has(x, members);
    array[int] of var bool: in_y = pleach_has(y, members);
    array[1..end] of var bool: x_goes_on;
    array[1..end] of var bool: y_goes_on;
    array[1..end] of var bool: ordered;
    constraint not x_goes_on[end] /\ not y_goes_on[end] /\ (ordered[end] <-> if_equal);
    constraint forall(place in 1..end - 1)(
      (x_goes_on[place] <-> in_x[place] \/ x_goes_on[place + 1]) /\
      (y_goes_on[place] <-> in_y[place] \/ y_goes_on[place + 1]) /\
      (ordered[place] <-> ((in_x[place] <-> in_y[place]) /\ ordered[place + 1]) \/
                          (in_x[place] /\ not in_y[place] /\ y_goes_on[place]) \/
                          (in_y[place] /\ not x_goes_on[place])));
  } in ordered[1];

% A set with no bounds takes those of the other.
predicate set_eq(var set of int: s, var set of int: t) :: promise_total =
  if has_ub_set(s) /\ has_ub_set(t) then pleach_same_members(s, t)
  elseif has_ub_set(s) then let { var set of ub(s): bounded = t } in pleach_same_members(s, bounded)
  else assert(has_ub_set(t), "two sets with no bounds are compared: declare some", set_eq(t, s)) endif;
predicate set_ne(var set of int: s, var set of int: t) :: promise_total = not pleach_same_members(s, t);
predicate set_subset(var set of int: s, var set of int: t) :: promise_total = pleach_within(s, t);
predicate set_superset(var set of int: s, var set of int: t) :: promise_total = pleach_within(t, s);
predicate set_le(var set of int: s, var set of int: t) :: promise_total = pleach_set_order(s, t, true);
predicate set_lt(var set of int: s, var set of int: t) :: promise_total = pleach_set_order(s, t, false);

predicate set_eq_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b <-> pleach_same_members(s, t);
predicate set_ne_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b xor pleach_same_members(s, t);
predicate set_subset_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b <-> pleach_within(s, t);
predicate set_superset_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b <-> pleach_within(t, s);
predicate set_le_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b <-> pleach_set_order(s, t, true);
predicate set_lt_reif(var set of int: s, var set of int: t, var bool: b) :: promise_total =
  b <-> pleach_set_order(s, t, false);

predicate pleach_member(var int: item, var set of int: x) =
  if card(pleach_places(x)) = 0 then false
  elseif is_fixed(item) then pleach_has(x, {fix(item)})[1]
  else pleach_flags(x)[item] endif;

predicate set_in(int: x, var set of int: s) :: promise_total = pleach_member(x, s);
predicate set_in(var int: x, var set of int: s) :: promise_total = pleach_member(x, s);
predicate set_in_reif(int: x, var set of int: s, var bool: b) :: promise_total = b <-> pleach_member(x, s);
predicate set_in_reif(var int: x, var set of int: s, var bool: b) :: promise_total =
  b <-> pleach_member(x, s);

predicate set_card(var set of int: s, var int: x) = x = sum(flag in pleach_flags(s))(bool2int(flag));

% The set that has each of `members` just where its flag is true.
function var set of int: pleach_set_of(set of int: members, array[int] of var bool: flags) :: promise_total =
  let { var set of members: result; constraint pleach_same(pleach_has(result, members), flags) } in result;

function var set of int: set_union(var set of int: x, var set of int: y) :: promise_total =
  let {
    set of int: members = ub(x) union ub(y);
    array[int] of var bool: in_x = pleach_has(x, members);
    array[int] of var bool: in_y = pleach_has(y, members);
  } in pleach_set_of(members, [in_x[place] \/ in_y[place] | place in index_set(in_x)]);

function var set of int: set_intersect(var set of int: x, var set of int: y) :: promise_total =
  let {
    set of int: members = ub(x) intersect ub(y);
    array[int] of var bool: in_x = pleach_has(x, members);
    array[int] of var bool: in_y = pleach_has(y, members);
  } in pleach_set_of(members, [in_x[place] /\ in_y[place] | place in index_set(in_x)]);

function var set of int: set_diff(var set of int: x, var set of int: y) :: promise_total =
  let {
    set of int: members = ub(x);
    array[int] of var bool: in_x = pleach_has(x, members);
    array[int] of var bool: in_y = pleach_has(y, members);
  } in pleach_set_of(members, [in_x[place] /\ not in_y[place] | place in index_set(in_x)]);

function var set of int: set_symdiff(var set of int: x, var set of int: y) :: promise_total =
  let {
    set of int: members = ub(x) union ub(y);
    array[int] of var bool: in_x = pleach_has(x, members);
    array[int] of var bool: in_y = pleach_has(y, members);
  } in pleach_set_of(members, [in_x[place] xor in_y[place] | place in index_set(in_x)]);

predicate pleach_picks_set(var int: idx, array[int] of var set of int: xs, var set of int: y) =
  let {
    set of int: possible = array_union([ub(item) | item in xs]);
    var set of if has_ub_set(y) then ub(y) else possible endif: picked = y;
  } in
  idx in index_set(xs) /\
  forall(member in possible union pleach_places(picked))(
    pleach_member(member, picked) <->
    array1d(index_set(xs), [pleach_member(member, item) | item in xs])[idx]);

predicate array_set_element(var int: idx, array[int] of set of int: xs, var set of int: y) :: promise_total =
  pleach_picks_set(idx, xs, y);
predicate array_var_set_element(var int: idx, array[int] of var set of int: xs,
                                var set of int: y) :: promise_total =
  pleach_picks_set(idx, xs, y);

% To branch on a set's least member is to try true first.
annotation set_search(array[$X] of var set of int: sets, ann: select, ann: choice, ann: explore) =
  let {
    ann: flag_choice =
      if choice = indomain_min then indomain_max elseif choice = indomain_max then indomain_min else choice endif;
  } in seq_search([bool_search(pleach_flags(item), select, flag_choice, explore) | item in array1d(sets)]);

% The solver takes no warm starts, and this keeps the sets out of the FlatZinc.
annotation warm_start(array[int] of var set of int: sets, array[int] of set of int: values) = warm_start_array([]);
