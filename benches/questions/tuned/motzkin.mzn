% Motzkin paths of 300 steps.
% count: 38304833354240814025462829425973986248136588527438978853160938679519706836207833763538415837910306736404159690542180469318256870544420578639
% by: a dynamic program
include "globals.mzn";
array[1..300] of var -1..1: step;
array[0..300] of var 0..300: height;
constraint height[0] = 0 /\ height[300] = 0;
constraint forall(i in 1..300)(height[i] = height[i - 1] + step[i]);
