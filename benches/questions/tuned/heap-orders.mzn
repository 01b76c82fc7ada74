% Binary heaps of the numbers 1 to 20.
% count: 319258368000
% by: the hook length formula
include "globals.mzn";
array[1..20] of var 1..20: key;
constraint all_different(key);
constraint forall(i in 2..20)(key[i div 2] < key[i]);
