% The depth of a node is the length of the longest walk into it, up to the number of nodes, which only a cycle
% gives. As in the standard plain form, an edge may leave a node that is not chosen.
predicate fzn_dag_reif(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                       array[int] of var bool: es, var bool: b) =
  let { int: endless = length(ns); array[index_set(ns)] of var 0..endless: depth } in
  forall(node in index_set(ns))(depth[node] = min(endless, max(
    [0] ++ [bool2int(es[edge]) * (depth[from[edge]] + 1) | edge in index_set(es) where to[edge] = node]))) /\
  (b <-> forall(node in index_set(ns))(depth[node] < endless) /\
         forall(edge in index_set(es))(es[edge] -> ns[to[edge]]));
