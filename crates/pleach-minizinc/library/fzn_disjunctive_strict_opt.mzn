include "fzn_disjunctive_opt.mzn";

% A task of duration 0 may not lie within another either.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  fzn_disjunctive_opt(s, d) /\
  forall(short in index_set(s) where lb(d[short]) <= 0, other in index_set(s) where other != short)(
    absent(s[short]) \/ absent(s[other]) \/ d[short] > 0 \/
    deopt(s[short]) <= deopt(s[other]) \/ deopt(s[other]) + d[other] <= deopt(s[short]));
