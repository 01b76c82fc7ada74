% Starts of 30 jobs that follow each other within 400 hours.
% count: 687995808743374836163581313238715637200
% by: stars and bars
include "globals.mzn";
array[1..30] of int: length = [9, 7, 9, 4, 5, 5, 8, 9, 7, 1, 8, 4, 7, 7, 3, 6, 9, 6, 2, 8, 9, 2, 3, 9, 7, 6, 8, 1, 8, 1];
array[1..30] of var 0..400: start;
constraint forall(i in 1..29)(start[i] + length[i] <= start[i + 1]);
constraint start[30] + length[30] <= 400;
