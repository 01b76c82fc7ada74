% Loads of 40 items within a weight and a volume.
% count: 44368719029
% by: a dynamic program
include "globals.mzn";
array[1..40] of int: weight = [13, 41, 59, 56, 53, 9, 21, 12, 36, 53, 33, 35, 46, 29, 55, 18, 11, 36, 6, 58, 29, 32, 43, 53, 54, 5, 49, 33, 22, 51, 56, 19, 42, 11, 25, 6, 6, 6, 46, 39];
array[1..40] of int: volume = [1, 15, 7, 11, 4, 7, 12, 1, 9, 4, 13, 8, 8, 9, 4, 6, 4, 11, 4, 13, 8, 5, 15, 1, 7, 14, 15, 9, 15, 11, 2, 3, 11, 12, 14, 5, 2, 12, 6, 15];
var set of 1..40: load;
constraint sum(i in load)(weight[i]) <= 500;
constraint sum(i in load)(volume[i]) <= 120;
