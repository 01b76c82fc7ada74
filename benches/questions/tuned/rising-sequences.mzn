% Increasing lists of 12 numbers up to 20,000.
% count: 8522942084707246601220837405353311689165000
% by: a binomial coefficient
include "globals.mzn";
array[1..12] of var 1..20000: x;
constraint forall(i in 1..11)(x[i] < x[i + 1]);
