% Standard Young tableaux of 5 rows and 6 columns.
% count: 396499770810
% by: the hook length formula
include "globals.mzn";
array[1..5, 1..6] of var 1..30: t;
constraint all_different(t);
constraint forall(i in 1..5, j in 1..5)(t[i, j] < t[i, j + 1]);
constraint forall(i in 1..4, j in 1..6)(t[i, j] < t[i + 1, j]);
