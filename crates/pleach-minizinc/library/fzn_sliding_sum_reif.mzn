% The standard definition takes its own helper sums into the equivalence, and so allows too much.
predicate fzn_sliding_sum_reif(int: low, int: up, int: seq, array[int] of var int: vs, var bool: b) =
  let { array[int] of var int: items = array1d(vs) } in
  b <-> forall(first in 1..length(items) - seq + 1)(
    sum(place in first..first + seq - 1)(items[place]) in low..up);
