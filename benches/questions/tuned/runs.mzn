% Tosses of 500 coins with 250 heads and no six heads in a row.
% count: 1238830035352955795307948532411293991052151986232330813183342228756554209496093682443013651626185691884543143671390213093006168757438297310107942803
% by: inclusion and exclusion
include "globals.mzn";
array[1..500] of var 0..1: heads;
constraint sum(heads) = 250;
constraint forall(i in 1..495)(sum(heads[i..i + 5]) < 6);
