% Throws of 25 twenty-sided dice of which five are higher than all before.
% count: 39306856942223846405356403106504
% by: a dynamic program
include "globals.mzn";
array[1..25] of var 1..20: d;
constraint sum(i in 1..25)(forall(j in 1..i - 1)(d[j] < d[i])) = 5;
