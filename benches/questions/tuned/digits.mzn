% Numbers below 10^15 that are multiples of 7 and whose digits add up to 60.
% count: 4074350514673
% by: a dynamic program
include "globals.mzn";
array[0..14] of var 0..9: d;
constraint sum(d) = 60;
constraint sum(i in 0..14)(pow(10, i) * d[i]) mod 7 = 0;
