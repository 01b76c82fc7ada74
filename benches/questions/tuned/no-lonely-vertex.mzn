% How many labelled graphs with 12 vertices and 15 edges have no isolated vertex?
% count: 147125654701476
% by: inclusion-exclusion
int: n = 12;
array[1..n, 1..n] of var bool: adj;
constraint forall(i in 1..n)(not adj[i,i]);
constraint forall(i, j in 1..n where i < j)(adj[i,j] = adj[j,i]);
constraint sum(i, j in 1..n where i < j)(adj[i,j]) = 15;
constraint forall(i in 1..n)(exists(j in 1..n)(adj[i,j]));
solve satisfy;
