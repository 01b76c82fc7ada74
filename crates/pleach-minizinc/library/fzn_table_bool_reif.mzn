predicate fzn_table_bool_reif(array[int] of var bool: x, array[int, int] of bool: t, var bool: b) =
  b <-> exists(row in index_set_1of2(t))(forall(column in index_set(x))(x[column] = t[row, column]));
