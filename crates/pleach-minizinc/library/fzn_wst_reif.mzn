include "fzn_steiner_reif.mzn";

predicate fzn_wst_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
                       array[int] of int: w, array[int] of var bool: es, var int: weight_bound, var bool: b) =
  fzn_steiner_reif(N, E, from, to, w, [true | node in 1..N], es, weight_bound, b);
