predicate pleach_bin_packing(array[int] of var int: bin, array[int] of int: size, array[int] of var int: load, int: first);

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: w) =
  pleach_bin_packing(bin, w, load, if length(load) = 0 then 1 else min(index_set(load)) endif);
