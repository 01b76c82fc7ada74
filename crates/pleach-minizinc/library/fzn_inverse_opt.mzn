% The definition of MiniZinc 2.6 treats an absent value in `f` unlike one in `invf`.
predicate fzn_inverse_opt(array[int] of var opt int: f, array[int] of var opt int: invf) =
  forall(item in f)(occurs(item) -> deopt(item) in index_set(invf)) /\
  forall(item in invf)(occurs(item) -> deopt(item) in index_set(f)) /\
  forall(i in index_set(f), j in index_set(invf))(
    (occurs(f[i]) /\ deopt(f[i]) = j) <-> (occurs(invf[j]) /\ deopt(invf[j]) = i));
