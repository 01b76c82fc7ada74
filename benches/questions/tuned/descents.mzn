% Permutations of 13 with 5 descents.
% count: 1505621508
% by: Eulerian numbers
include "globals.mzn";
array[1..13] of var 1..13: p;
constraint all_different(p);
constraint sum(i in 1..12)(p[i] > p[i + 1]) = 5;
