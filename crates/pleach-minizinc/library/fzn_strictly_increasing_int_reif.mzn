% The standard definition takes the least index, and so is false for an empty array.
predicate fzn_strictly_increasing_int_reif(array[int] of var int: x, var bool: b) =
  let { array[int] of var int: items = array1d(x) } in
  b <-> forall(place in 2..length(items))(items[place - 1] < items[place]);
