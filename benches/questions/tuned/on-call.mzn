% In how many ways can 7 doctors cover 28 nights, four nights each, with nobody on call two nights running?
% count: 2778291737177034960
% by: DP over the multiset of nights left
include "global_cardinality.mzn";
array[1..28] of var 1..7: doctor;
constraint global_cardinality(doctor, [d | d in 1..7], [4 | d in 1..7]);
constraint forall(n in 1..27)(doctor[n] != doctor[n+1]);
solve satisfy;
