% A walk starts at the first node that is not its own successor, and takes a step for each node. The nodes that
% move form one cycle just if it meets them all. A successor that is no node leaves the walk where it is.
predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else
    let {
      set of int: nodes = index_set(xs);
      array[nodes] of var nodes: next =
        array1d(nodes, [if xs[node] in nodes then xs[node] else node endif | node in nodes]);
      array[0..length(xs)] of var nodes: walk;
    } in
    walk[0] = min(node in nodes)(node + (max(nodes) - node) * bool2int(xs[node] = node)) /\
    forall(step in 1..length(xs))(walk[step] = next[walk[step - 1]]) /\
    (b <-> forall(node in nodes)(xs[node] in nodes) /\
           forall(node in nodes)(xs[node] = node \/ exists(step in 1..length(xs))(walk[step] = node)))
  endif;
