% Ways for 40 draws to collect all of 12 coupons.
% count: 9894740006730707433667391906947423146393600
% by: Stirling numbers
include "globals.mzn";
array[1..40] of var 1..12: draw;
constraint forall(c in 1..12)(exists(i in 1..40)(draw[i] = c));
