% The standard definition takes the bin after the last for an absent one, and so accepts that too.
predicate fzn_bin_packing_load_opt(array[int] of var int: load, array[int] of var opt int: bin, array[int] of int: weight) =
  forall(item in bin)(occurs(item) -> deopt(item) in index_set(load)) /\
  forall(b in index_set(load))(load[b] = sum(i in index_set(bin))(weight[i] * (occurs(bin[i]) /\ deopt(bin[i]) = b)));
