include "pleach_graphs.mzn";

predicate fzn_connected_reif(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                             array[int] of var bool: es, var bool: b) =
  b <-> pleach_connected(from, to, ns, es);
