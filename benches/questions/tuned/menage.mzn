% Seatings of 17 couples at a round table, with the women seated and nobody beside their partner.
% count: 45226435601207
% by: Touchard's formula
include "globals.mzn";
array[1..17] of var 1..17: p;
constraint all_different(p);
constraint forall(i in 1..17)(p[i] != i /\ p[i] != i mod 17 + 1);
