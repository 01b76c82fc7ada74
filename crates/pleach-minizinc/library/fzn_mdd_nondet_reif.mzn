% The standard definition leaves its helpers free, so `b` can be false where a path exists.
predicate fzn_mdd_nondet_reif(array[int] of var int: x, int: N, array[int] of int: level, int: E,
                              array[int] of int: from, array[int] of set of int: label,
                              array[int] of int: to, var bool: b) =
  let { array[0..N] of var bool: leads_out } in
  leads_out[0] /\ (b <-> leads_out[1]) /\
  forall(node in 1..N)(leads_out[node] <-> exists(edge in 1..E where from[edge] = node)(
    x[level[node]] in label[edge] /\ leads_out[to[edge]]));
