% Rosters of 60 days with 20 of each shift, and no day shift after a night.
% count: 19001665507723090592400
% by: a dynamic program
include "globals.mzn";
enum Shift = {Day, Night, Off};
array[1..60] of var Shift: shift;
constraint forall(s in Shift)(count(shift, s) = 20);
constraint forall(i in 1..59)(shift[i] = Night -> shift[i + 1] != Day);
