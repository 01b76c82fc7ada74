% How many number pyramids, each brick the sum of the two below, have ten numbers from 1 to 20 at the bottom and 5000 on top?
% count: 2962287360
% by: DP over the bottom row with binomial weights
int: n = 10;
int: most = 20;
int: top = 5000;
array[1..n, 1..n] of var 0..top: brick;
constraint forall(r, c in 1..n where c > r)(brick[r,c] = 0);
constraint forall(c in 1..n)(brick[n,c] in 1..most);
constraint forall(r in 1..n-1, c in 1..r)(brick[r,c] = brick[r+1,c] + brick[r+1,c+1]);
constraint brick[1,1] = top;
solve satisfy;
