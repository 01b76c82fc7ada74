% Throws of 40 dice that total 140.
% count: 491766880711435069757072784104
% by: inclusion and exclusion
include "globals.mzn";
array[1..40] of var 1..6: d;
constraint sum(d) = 140;
