% Tilings of a 12×12 board by dominoes.
% count: 53060477521960000
% by: Kasteleyn's formula
include "globals.mzn";
array[1..12, 1..11] of var 0..1: across;
array[1..11, 1..12] of var 0..1: down;
constraint forall(i, j in 1..12)(
  sum(k in j - 1..j where k in 1..11)(across[i, k]) + sum(k in i - 1..i where k in 1..11)(down[k, j]) = 1);
