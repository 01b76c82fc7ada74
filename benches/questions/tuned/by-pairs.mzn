% Ways for 14 people to pick different numbers up to 16, stated pair by pair.
% count: 10461394944000
% by: a falling factorial
include "globals.mzn";
array[1..14] of var 1..16: pick;
constraint forall(i, j in 1..14 where i < j)(pick[i] != pick[j]);
