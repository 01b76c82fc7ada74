% Throws of 14 dice whose product is 518,400.
% count: 547612065
% by: a dynamic program
include "globals.mzn";
array[1..14] of var 1..6: d;
constraint product(d) = 518400;
