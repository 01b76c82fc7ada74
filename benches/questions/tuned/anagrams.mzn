% Words with the letters a to f 3, 4, 5, 6, 7 and 8 times.
% count: 3434459445168687936000
% by: a multinomial coefficient
include "globals.mzn";
array[1..33] of var 1..6: w;
constraint global_cardinality(w, [1, 2, 3, 4, 5, 6], [3, 4, 5, 6, 7, 8]);
