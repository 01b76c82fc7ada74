% How many hands of 13 cards hold exactly four pairs and no three of a kind?
% count: 119558799360
% by: C(13,4) 6^4 C(9,5) 4^5
include "count.mzn";
int: ranks = 13;
int: size = 13;
int: pairs = 4;
array[1..ranks, 1..4] of var bool: held;
array[1..ranks] of var 0..4: of_rank;
constraint forall(r in 1..ranks)(of_rank[r] = sum(s in 1..4)(held[r,s]));
constraint sum(of_rank) = size;
constraint max(of_rank) <= 2;
constraint count(of_rank, 2) = pairs;
solve satisfy;
