% How many numbers of 40 digits can a chess knight dial on a phone keypad, starting anywhere and pressing 0 exactly five times?
% count: 156611687481344
% by: DP over last key and zeros pressed
include "table.mzn";
include "count.mzn";
int: n = 40;
int: zeros = 5;
array[1..20, 1..2] of int: hop =
  [| 0,4 | 0,6 | 1,6 | 1,8 | 2,7 | 2,9 | 3,4 | 3,8 | 4,0 | 4,3
   | 4,9 | 6,0 | 6,1 | 6,7 | 7,2 | 7,6 | 8,1 | 8,3 | 9,2 | 9,4 |];
array[1..n] of var 0..9: key;
constraint forall(i in 1..n-1)(table([key[i], key[i+1]], hop));
constraint count(key, 0) = zeros;
solve satisfy;
