% In how many ways can 20 people form three clubs so that every two clubs share a member but nobody is in all three?
% count: 69108793760717172
% by: inclusion-exclusion
var set of 1..20: A; var set of 1..20: B; var set of 1..20: C;
constraint card(A intersect B) > 0 /\ card(A intersect C) > 0 /\ card(B intersect C) > 0;
constraint A intersect B intersect C = {};
solve satisfy;
