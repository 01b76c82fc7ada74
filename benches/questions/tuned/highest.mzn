% Throws of 30 hundred-sided dice whose highest and lowest differ by 50.
% count: 16616932278768668715417161688084533837946815733750100
% by: inclusion and exclusion
include "globals.mzn";
array[1..30] of var 1..100: d;
constraint max(d) - min(d) = 50;
