include "pleach_precede.mzn";

% The standard definition has no solution where all values are negative.
predicate fzn_seq_precede_chain_int(array[int] of var int: xs) = pleach_grows_by_one(array1d(xs));
