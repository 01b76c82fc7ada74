% Permutations of 20 with three fixed points.
% count: 149169105198816960
% by: derangements of the rest
include "globals.mzn";
array[1..20] of var 1..20: p;
constraint all_different(p);
constraint sum(i in 1..20)(p[i] = i) = 3;
