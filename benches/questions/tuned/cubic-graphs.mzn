% How many labelled graphs on 12 vertices have every degree equal to three?
% count: 11555272575
% by: DP over the multiset of missing degrees
int: n = 12;
array[1..n, 1..n] of var bool: adj;
constraint forall(i in 1..n)(not adj[i,i]);
constraint forall(i, j in 1..n where i < j)(adj[i,j] = adj[j,i]);
constraint forall(i in 1..n)(sum(j in 1..n)(adj[i,j]) = 3);
solve satisfy;
