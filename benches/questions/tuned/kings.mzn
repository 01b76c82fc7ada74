% Permutations of 14 in which no neighbours differ by 1.
% count: 11661506218
% by: Hertzsprung's recurrence
include "globals.mzn";
array[1..14] of var 1..14: p;
constraint all_different(p);
constraint forall(i in 1..13)(abs(p[i] - p[i + 1]) != 1);
