% What the reified globals on graphs share. Every helper is a function of the chosen nodes and edges, so a
% property can be false only where it really fails.

% The fewest chosen edges from a start to each node, or the number of nodes if there is no way.
function array[int] of var int: pleach_distances(array[int] of int: from, array[int] of int: to,
                                                 array[int] of var bool: starts,
                                                 array[int] of var bool: edges) :: promise_total =
  let {
    int: far = length(starts);
    array[index_set(starts)] of var 0..far: distance;
    constraint forall(node in index_set(starts))(distance[node] = min(
      [far * bool2int(not starts[node])] ++
      [distance[from[edge]] + 1 + far * bool2int(not edges[edge]) | edge in index_set(edges) where to[edge] = node]));
  } in distance;

% The chosen edges join chosen nodes, and lead from the starts, which are chosen too, to all others.
predicate pleach_spanned(array[int] of int: from, array[int] of int: to, bool: is_directed,
                         array[int] of var bool: starts, array[int] of var bool: nodes,
                         array[int] of var bool: edges) =
  let {
    array[int] of var int: distance =
      if is_directed then pleach_distances(from, to, starts, edges)
      else pleach_distances(from ++ to, to ++ from, starts, edges ++ edges) endif;
  } in
  exists(starts) /\
  forall(edge in index_set(edges))(edges[edge] -> nodes[from[edge]]) /\
  forall(node in index_set(nodes))(nodes[node] <-> distance[node] < length(nodes));

predicate pleach_rooted(array[int] of int: from, array[int] of int: to, bool: is_directed, var int: root,
                        array[int] of var bool: nodes, array[int] of var bool: edges) =
  let { array[int] of var bool: starts = array1d(index_set(nodes), [root = node | node in index_set(nodes)]) } in
  pleach_spanned(from, to, is_directed, starts, nodes, edges);

% Any chosen node would do as the root, so it is the first.
predicate pleach_connected(array[int] of int: from, array[int] of int: to, array[int] of var bool: nodes,
                           array[int] of var bool: edges) =
  let {
    array[int] of var bool: starts = array1d(index_set(nodes), [
      nodes[node] /\ not exists(earlier in index_set(nodes) where earlier < node)(nodes[earlier])
      | node in index_set(nodes)]);
  } in pleach_spanned(from, to, false, starts, nodes, edges);

predicate pleach_tree_sized(array[int] of var bool: nodes, array[int] of var bool: edges) =
  sum(edge in edges)(bool2int(edge)) + 1 = sum(node in nodes)(bool2int(node));

% A path is a tree in which no node has more than two edges, if the source and the sink count as one each.
predicate pleach_path(array[int] of int: from, array[int] of int: to, bool: is_directed, var int: source,
                      var int: sink, array[int] of var bool: nodes, array[int] of var bool: edges) =
  pleach_rooted(from, to, is_directed, source, nodes, edges) /\ pleach_tree_sized(nodes, edges) /\
  exists(node in index_set(nodes))(sink = node /\ nodes[node]) /\
  forall(node in index_set(nodes))(
    bool2int(source = node) + bool2int(sink = node) +
    sum(edge in index_set(edges) where node in {from[edge], to[edge]})(bool2int(edges[edge])) <= 2);

function var int: pleach_weight(array[int] of int: weights, array[int] of var bool: edges) =
  sum(edge in index_set(edges))(weights[edge] * bool2int(edges[edge]));
