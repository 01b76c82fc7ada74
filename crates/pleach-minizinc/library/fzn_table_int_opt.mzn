% The standard definition has a free variable for the row, and so cannot be negated. An absent value matches any.
predicate fzn_table_int_opt(array[int] of var opt int: xs, array[int, int] of opt int: tuples) =
  exists(row in index_set_1of2(tuples))(forall(column in index_set(xs) where occurs(tuples[row, column]))(
    absent(xs[column]) \/ deopt(xs[column]) = deopt(tuples[row, column])));
