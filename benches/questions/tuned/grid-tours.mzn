% Directed tours of an 8×8 grid.
% count: 9277152
% by: a known value
include "globals.mzn";
array[0..63] of var 0..63: next;
constraint circuit(next);
constraint forall(i in 0..63)(
  next[i] in {j | j in 0..63 where abs(i div 8 - j div 8) + abs(i mod 8 - j mod 8) = 1});
