% Parking functions of length 12.
% count: 1792160394037
% by: a formula
include "globals.mzn";
array[1..12] of var 1..12: wish;
constraint forall(k in 1..12)(sum(i in 1..12)(wish[i] <= k) >= k);
