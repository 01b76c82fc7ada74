% How many labelled trees have 11 vertices?
% count: 2357947691
% by: Cayley's formula
int: n = 11;
array[2..n] of var 1..n: parent;
array[1..n] of var 0..n-1: depth;
constraint depth[1] = 0;
constraint forall(v in 2..n)(depth[v] = depth[parent[v]] + 1);
solve satisfy;
