% How many sets of 35 vertices dominate a cycle of 80 vertices?
% count: 1116947598004608
% by: 80/35 times the compositions of 80 into 35 parts of 1 to 3
int: n = 80;
int: k = 35;
array[0..n-1] of var bool: chosen;
constraint forall(v in 0..n-1)(
  not chosen[v] -> (chosen[(v + 1) mod n] \/ chosen[(v + n - 1) mod n])
);
constraint sum(chosen) = k;
solve satisfy;
