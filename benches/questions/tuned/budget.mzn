% Ways to share 100,000 among 6 teams, with at most 30,000 each.
% count: 12083761815588833441001
% by: inclusion and exclusion
include "globals.mzn";
array[1..6] of var 0..30000: x;
constraint sum(x) = 100000;
