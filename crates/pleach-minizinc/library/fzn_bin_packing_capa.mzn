include "fzn_bin_packing_load.mzn";

% Each load is a function of the bins, so it cannot multiply a count.
predicate fzn_bin_packing_capa(array[int] of int: c, array[int] of var int: bin, array[int] of int: w) =
  fzn_bin_packing_load(array1d(index_set(c), [let { var 0..c[b]: load } in load | b in index_set(c)]), bin, w);
