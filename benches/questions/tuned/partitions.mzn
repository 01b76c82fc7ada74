% Partitions of 80.
% count: 15796476
% by: a dynamic program
include "globals.mzn";
array[1..80] of var 0..80: part;
constraint decreasing(part);
constraint sum(part) = 80;
