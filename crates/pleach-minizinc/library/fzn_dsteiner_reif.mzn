include "pleach_graphs.mzn";

predicate fzn_dsteiner_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
                            array[int] of int: w, var int: root, array[int] of var bool: ns,
                            array[int] of var bool: es, var int: weight_bound, var bool: b) =
  b <-> pleach_rooted(from, to, true, root, ns, es) /\ pleach_tree_sized(ns, es) /\
        weight_bound = pleach_weight(w, es);
