% In how many ways can weights of 1 to 28 grams go on the left pan, the right pan or stay off, so that the scale balances with equally many on each pan (perhaps none)?
% count: 23366125605
% by: DP over the differences in weight and in number
include "count.mzn";
int: n = 28;
enum Place = {Left, Right, Off};
array[1..n] of var Place: put;
constraint sum(w in 1..n where put[w] = Left)(w) = sum(w in 1..n where put[w] = Right)(w);
constraint count(put, Left) = count(put, Right);
solve satisfy;
