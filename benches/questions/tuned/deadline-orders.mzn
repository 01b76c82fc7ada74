% In how many orders can 14 jobs run back to back so that each meets its deadline?
% count: 6347154240
% by: DP over subsets
include "alldifferent.mzn";
int: n = 14;
array[1..n] of int: dur = [4, 7, 3, 9, 5, 6, 2, 8, 4, 5, 7, 3, 6, 2];
array[1..n] of int: due = [48, 63, 78, 51, 66, 81, 54, 69, 84, 57, 72, 87, 60, 75];
array[1..n] of var 1..n: job;
constraint alldifferent(job);
constraint forall(k in 1..n)(sum(i in 1..k)(dur[job[i]]) <= due[job[k]]);
solve satisfy;
