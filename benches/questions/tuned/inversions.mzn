% Permutations of 12 with 30 inversions.
% count: 23697232
% by: Mahonian numbers
include "globals.mzn";
array[1..12] of var 1..12: p;
constraint all_different(p);
constraint sum(i, j in 1..12 where i < j)(p[i] > p[j]) = 30;
