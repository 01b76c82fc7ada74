% Plane partitions in a cube of side 6.
% count: 1478619421136
% by: MacMahon's formula
include "globals.mzn";
array[1..6, 1..6] of var 0..6: h;
constraint forall(i in 1..6, j in 1..5)(h[i, j] >= h[i, j + 1] /\ h[j, i] >= h[j + 1, i]);
