include "pleach_precede.mzn";

predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) =
  b <-> pleach_grows_by_one(array1d(xs));
