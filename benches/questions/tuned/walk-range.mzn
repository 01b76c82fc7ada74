% How many random walks of 60 steps of +1 or -1 have their highest and lowest points exactly 10 apart?
% count: 141633202264493366
% by: DP over distances to the maximum and minimum
int: n = 60;
array[0..n] of var -n..n: pos;
constraint pos[0] = 0;
constraint forall(i in 1..n)(abs(pos[i] - pos[i-1]) = 1);
constraint max(pos) - min(pos) = 10;
solve satisfy;
