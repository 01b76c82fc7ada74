% How many 42-day rosters of day, night and off have 14 days off, at most four working days or two nights running, and no day shift straight after a night?
% count: 303788719288305
% by: DP over run length, nights running and days off
include "regular.mzn";
include "count.mzn";
int: days = 42;
int: off = 14;
int: Day = 1;
int: Night = 2;
int: Off = 3;
array[1..days] of var 1..3: shift;
% The state is one more than the number of nights just worked.
constraint regular(shift, 3, 3, [| 1, 2, 1 | 0, 3, 1 | 0, 0, 1 |], 1, 1..3);
constraint forall(d in 1..days-4)(exists(e in d..d+4)(shift[e] = Off));
constraint count(shift, Off) = off;
solve satisfy;
