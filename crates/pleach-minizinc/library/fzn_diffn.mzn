include "fzn_diffn_nonstrict.mzn";

% A rectangle with no area may not lie within another either.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  let { set of int: solid = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) > 0 /\ lb(dy[i]) > 0} } in
  fzn_diffn_nonstrict(x, y, dx, dy) /\
  forall(thin in index_set(x) diff solid, other in index_set(x) where other < thin \/ other in solid)(
    pleach_apart(x, dx, thin, other) \/ pleach_apart(y, dy, thin, other));
