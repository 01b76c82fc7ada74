predicate fzn_table_int_reif(array[int] of var int: x, array[int, int] of int: t, var bool: b) =
  b <-> exists(row in index_set_1of2(t))(forall(column in index_set(x))(x[column] = t[row, column]));
