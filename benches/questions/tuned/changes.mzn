% Tosses of 200 coins whose side changes 90 times.
% count: 36764434512853611789851824066770112079125277564985761800480
% by: a binomial coefficient
include "globals.mzn";
array[1..200] of var bool: heads;
constraint sum(i in 1..199)(heads[i] != heads[i + 1]) = 90;
