% The standard definition takes a bound of the array, which an empty one lacks.
predicate fzn_sort_reif(array[int] of var int: xs, array[int] of var int: ys, var bool: b) =
  let { array[int] of var int: sorted = array1d(ys) } in
  b <-> forall(place in 2..length(sorted))(sorted[place - 1] <= sorted[place]) /\
        forall(value in sorted)(sum(item in xs)(item = value) = sum(item in sorted)(item = value));
