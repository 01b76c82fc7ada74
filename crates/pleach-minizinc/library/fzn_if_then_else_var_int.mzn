% The result is the item at the first true condition. As a function of its arguments, it cannot multiply a count.
predicate fzn_if_then_else_var_int(array[int] of var bool: c, array[int] of var int: x, var int: y) =
  let {
    int: start = min(index_set(c));
    var index_set(c): first = start + sum(i in start..max(index_set(c)) - 1)(1 - bool2int(exists(j in start..i)(c[j])));
  } in exists(c) -> y = x[first];
