% In how many ways can 20 euros be paid in euro coins?
% count: 23812353521
% by: DP over coins and amount
int: amount = 2000;
array[1..8] of int: value = [1, 2, 5, 10, 20, 50, 100, 200];
array[1..8] of var 0..amount: coins;
constraint sum(c in 1..8)(value[c] * coins[c]) = amount;
solve satisfy;
