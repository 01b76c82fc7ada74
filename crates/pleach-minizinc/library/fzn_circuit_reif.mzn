include "fzn_subcircuit_reif.mzn";

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  let { var bool: is_one_cycle } in
  fzn_subcircuit_reif(xs, is_one_cycle) /\ (b <-> is_one_cycle /\ forall(node in index_set(xs))(xs[node] != node));
