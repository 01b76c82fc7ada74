% Ways to write a billion as an ordered sum of 8 numbers.
% count: 198412703968254032142857531746033089087304192857145450000001
% by: stars and bars
include "globals.mzn";
array[1..8] of var 0..1000000000: x;
constraint sum(x) = 1000000000;
