% In how many ways can 12 kings stand on a 9 by 9 board with none attacking another?
% count: 50734210126
% by: transfer matrix over rows
int: n = 9;
array[1..n, 1..n] of var 0..1: king;
constraint sum(king) = 12;
constraint forall(r1, c1, r2, c2 in 1..n where (r1 != r2 \/ c1 != c2) /\ abs(r1-r2) <= 1 /\ abs(c1-c2) <= 1)(king[r1,c1] + king[r2,c2] <= 1);
solve satisfy;
