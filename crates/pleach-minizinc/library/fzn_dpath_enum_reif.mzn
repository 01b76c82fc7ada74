include "pleach_graphs.mzn";

predicate fzn_dpath_reif(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
                         array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> pleach_path(from, to, true, source, sink, ns, es);
