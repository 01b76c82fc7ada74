% Ways to pick 9 different numbers up to 40 in order, with the sum 180.
% count: 1246670248320
% by: a dynamic program
include "globals.mzn";
array[1..9] of var 1..40: x;
constraint all_different(x);
constraint sum(x) = 180;
