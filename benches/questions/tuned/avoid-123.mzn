% How many permutations of 1..20 have no increasing subsequence of length three?
% count: 6564120420
% by: Catalan number
include "alldifferent.mzn";
int: n = 20;
array[1..n] of var 1..n: p;
constraint alldifferent(p);
constraint forall(i, j, k in 1..n where i < j /\ j < k)(not (p[i] < p[j] /\ p[j] < p[k]));
solve satisfy;
