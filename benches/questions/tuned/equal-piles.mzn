% Ways to put 1 to 26 into three piles of equal sum.
% count: 323927184
% by: a dynamic program
include "globals.mzn";
array[1..26] of var 1..3: pile;
constraint forall(p in 1..3)(sum(i in 1..26)(i * (pile[i] = p)) = 117);
