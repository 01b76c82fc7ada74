% How many functions f from 1..16 to itself satisfy f(f(x)) = f(x)?
% count: 1469959371233
% by: sum of C(n,k) k^(n-k)
int: n = 16;
array[1..n] of var 1..n: f;
constraint forall(i in 1..n)(f[f[i]] = f[i]);
solve satisfy;
