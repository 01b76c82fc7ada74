% Timetables of 15 talks in 8 slots, with three rooms.
% count: 10396145760000
% by: multinomial coefficients
include "globals.mzn";
array[1..15] of var 1..8: slot;
constraint cumulative(slot, [1 | i in 1..15], [1 | i in 1..15], 3);
