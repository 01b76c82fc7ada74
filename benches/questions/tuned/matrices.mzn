% Matrices of 0 and 1 of size 8 with four ones in each row and column.
% count: 116963796250
% by: a known value
include "globals.mzn";
array[1..8, 1..8] of var 0..1: m;
constraint forall(i in 1..8)(sum(m[i, ..]) = 4 /\ sum(m[.., i]) = 4);
