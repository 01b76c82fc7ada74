% A gambler with 10 coins bets one a toss and stops at 0 or 25: how many sequences of tosses ruin him on exactly the 80th?
% count: 7235809824095463805610
% by: DP over toss and fortune
int: n = 80;
int: start = 10;
int: goal = 25;
array[1..n] of var bool: win;
array[0..n] of var 0..goal: fortune;
constraint fortune[0] = start;
constraint forall(t in 1..n)(fortune[t] = fortune[t-1] + if win[t] then 1 else -1 endif);
constraint forall(t in 1..n-1)(fortune[t] > 0 /\ fortune[t] < goal);
constraint fortune[n] = 0;
solve satisfy;
