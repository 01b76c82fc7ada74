% How many tournaments on 10 labelled vertices have no vertex that beats all the others and none that loses to all?
% count: 33834141745152
% by: inclusion-exclusion: 2^C(n,2) - 2n 2^C(n-1,2) + n(n-1) 2^C(n-2,2)
int: n = 10;
array[1..n, 1..n] of var bool: beats;
constraint forall(i in 1..n)(not beats[i,i]);
constraint forall(i, j in 1..n where i < j)(beats[i,j] xor beats[j,i]);
constraint forall(i in 1..n)(exists(j in 1..n)(beats[i,j]) /\ exists(j in 1..n)(beats[j,i]));
solve satisfy;
