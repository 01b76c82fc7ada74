% In how many ways can eight jobs of given lengths get start times on one machine within 48 hours?
% count: 29654190720
% by: orders times ways to spread the idle time
include "disjunctive.mzn";
array[1..8] of int: dur = [3, 5, 2, 6, 4, 3, 7, 2];
array[1..8] of var 0..48: start;
constraint forall(j in 1..8)(start[j] + dur[j] <= 48);
constraint disjunctive(start, dur);
solve satisfy;
