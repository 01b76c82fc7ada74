% The standard definition takes the least index, and so is false for an empty array.
predicate fzn_increasing_set_reif(array[int] of var set of int: x, var bool: b) =
  let { array[int] of var set of int: items = array1d(x) } in
  b <-> forall(place in 2..length(items))(items[place - 1] <= items[place]);
