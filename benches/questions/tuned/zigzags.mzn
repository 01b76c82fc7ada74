% Alternating permutations of 16.
% count: 19391512145
% by: Euler numbers
include "globals.mzn";
array[1..16] of var 1..16: p;
constraint all_different(p);
constraint forall(i in 1..15)(if i mod 2 = 1 then p[i] < p[i + 1] else p[i] > p[i + 1] endif);
