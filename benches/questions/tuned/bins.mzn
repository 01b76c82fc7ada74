% Packings of 24 items into four bins of 36.
% count: 35330211840
% by: a dynamic program
include "globals.mzn";
array[1..24] of int: size = [6, 8, 4, 4, 5, 2, 5, 5, 8, 7, 7, 9, 6, 2, 8, 4, 5, 8, 2, 9, 7, 5, 8, 9];
array[1..24] of var 1..4: bin;
constraint bin_packing(36, bin, size);
