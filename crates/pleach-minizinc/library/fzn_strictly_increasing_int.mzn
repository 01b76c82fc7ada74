% The standard definition takes the least index, and so is false for an empty array.
predicate fzn_strictly_increasing_int(array[int] of var int: x) =
  let { array[int] of var int: items = array1d(x) } in
  forall(place in 2..length(items))(items[place - 1] < items[place]);
