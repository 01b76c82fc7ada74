include "pleach_graphs.mzn";

predicate fzn_steiner_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
                           array[int] of int: w, array[int] of var bool: ns,
                           array[int] of var bool: es, var int: weight_bound, var bool: b) =
  b <-> pleach_connected(from, to, ns, es) /\ pleach_tree_sized(ns, es) /\
        weight_bound = pleach_weight(w, es);
