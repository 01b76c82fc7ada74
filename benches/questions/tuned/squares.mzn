% Ways to write 5,000 as an ordered sum of 8 squares.
% count: 10073504449
% by: a dynamic program
include "globals.mzn";
array[1..8] of var 0..70: x;
constraint sum(i in 1..8)(x[i] * x[i]) = 5000;
