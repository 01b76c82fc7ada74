predicate fzn_value_precede_int_reif(int: s, int: t, array[int] of var int: x, var bool: b) =
  b <-> forall(place in index_set(x))(
    x[place] = t -> exists(earlier in index_set(x) where earlier < place)(x[earlier] = s));
