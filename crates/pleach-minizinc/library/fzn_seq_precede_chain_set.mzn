include "pleach_precede.mzn";

% The standard definition allows no empty set.
predicate fzn_seq_precede_chain_set(array[int] of var set of int: xs) =
  pleach_grows_by_one(pleach_greatest_members(xs));
