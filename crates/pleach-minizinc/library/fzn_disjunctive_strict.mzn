include "fzn_disjunctive.mzn";

% A task of duration 0 may not lie within another either.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  pleach_disjunctive(s, d) /\
  forall(short in index_set(s) where lb(d[short]) <= 0, other in index_set(s) where other != short)(
    d[short] > 0 \/ s[short] <= s[other] \/ s[other] + d[other] <= s[short]);
