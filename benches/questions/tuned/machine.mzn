% Schedules of 10 jobs on one machine within 45 hours.
% count: 19275223968000
% by: orders times gaps
include "globals.mzn";
array[1..10] of int: length = [2, 3, 4, 1, 5, 2, 3, 4, 2, 3];
array[1..10] of var 0..45: start;
constraint forall(i in 1..10)(start[i] + length[i] <= 45);
constraint disjunctive(start, length);
