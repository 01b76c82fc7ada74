include "pleach_precede.mzn";

predicate fzn_value_precede_int_reif(int: before, int: after, array[int] of var int: xs, var bool: b) =
  b <-> pleach_precedes([item = before | item in xs], [item = after | item in xs]);
