% In how many ways can 22 students split into five unnamed study groups of at least three each?
% count: 7069307049805
% by: recurrence on the size of the first student's group
include "count.mzn";
int: n = 22;
int: k = 5;
int: least = 3;
array[1..n] of var 1..k: group;
% Groups are numbered in order of their first member.
constraint group[1] = 1;
constraint forall(i in 2..n)(group[i] <= 1 + max(j in 1..i-1)(group[j]));
constraint forall(g in 1..k)(count(group, g) >= least);
solve satisfy;
