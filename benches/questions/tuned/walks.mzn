% Walks of 60 steps on a grid that return to their start.
% count: 13986511252711760583915116323307776
% by: a formula
include "globals.mzn";
array[1..60] of var 1..4: way;
constraint sum(i in 1..60)([1, -1, 0, 0][way[i]]) = 0;
constraint sum(i in 1..60)([0, 0, 1, -1][way[i]]) = 0;
