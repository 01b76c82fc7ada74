% Deals of 52 cards to four players.
% count: 53644737765488792839237440000
% by: a multinomial coefficient
include "globals.mzn";
array[1..52] of var 1..4: owner;
constraint forall(p in 1..4)(count(owner, p) = 13);
