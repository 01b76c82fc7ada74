include "pleach_graphs.mzn";

predicate fzn_dtree_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: root,
                         array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> pleach_rooted(from, to, true, root, ns, es) /\ pleach_tree_sized(ns, es);
