% Involutions of 18.
% count: 997313824
% by: the telephone numbers
include "globals.mzn";
array[1..18] of var 1..18: p;
constraint forall(i in 1..18)(p[p[i]] = i);
