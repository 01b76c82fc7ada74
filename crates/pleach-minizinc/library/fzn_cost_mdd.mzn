include "fzn_cost_mdd_reif.mzn";

% The standard definition loses solutions where a cost is negative.
predicate fzn_cost_mdd(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
                       array[int] of int: from, array[int] of set of int: label, array[int] of int: cost,
                       array[int] of int: to, var int: total_cost) =
  fzn_cost_mdd_reif(xs, N, level, E, from, label, cost, to, total_cost, true);
