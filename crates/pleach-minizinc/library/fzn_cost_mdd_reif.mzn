% The values pick at most one edge out of each node, and so one way down from the root.
predicate fzn_cost_mdd_reif(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
                            array[int] of int: from, array[int] of set of int: label, array[int] of int: cost,
                            array[int] of int: to, var int: total_cost, var bool: b) =
  let {
    array[0..N] of var bool: is_met;
    array[1..E] of var bool: is_taken = [is_met[from[edge]] /\ xs[level[from[edge]]] in label[edge] | edge in 1..E];
  } in
  forall(node in 0..N)(is_met[node] <-> node = 1 \/ exists(edge in 1..E where to[edge] = node)(is_taken[edge])) /\
  (b <-> is_met[0] /\ total_cost = sum(edge in 1..E)(cost[edge] * bool2int(is_taken[edge])));
