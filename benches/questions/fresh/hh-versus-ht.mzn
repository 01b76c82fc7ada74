% In 100 tosses Alice scores for each HH and Bob for each HT: in how many sequences does Bob score more?
% count: 615866238418960422359689555420
% by: DP over last toss and lead
int: n = 100;
enum Side = {H, T};
array[1..n] of var Side: toss;
var 0..n: alice = sum(i in 1..n-1)(toss[i] = H /\ toss[i+1] = H);
var 0..n: bob = sum(i in 1..n-1)(toss[i] = H /\ toss[i+1] = T);
constraint bob > alice;
solve satisfy;
