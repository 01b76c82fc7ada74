include "pleach_precede.mzn";

predicate fzn_seq_precede_chain_set_reif(array[int] of var set of int: xs, var bool: b) =
  b <-> pleach_grows_by_one(pleach_greatest_members(xs));
