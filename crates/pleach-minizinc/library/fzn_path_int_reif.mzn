include "pleach_graphs.mzn";

predicate fzn_path_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: source,
                        var int: sink, array[int] of var bool: ns, array[int] of var bool: es,
                        var bool: b) =
  b <-> pleach_path(from, to, false, source, sink, ns, es);
