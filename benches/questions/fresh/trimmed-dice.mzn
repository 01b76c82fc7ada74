% How many throws of 16 ten-sided dice total 80 after one highest and one lowest die are dropped?
% count: 340897238089284
% by: DP over sum, minimum and maximum
int: n = 16;
int: sides = 10;
int: total = 80;
array[1..n] of var 1..sides: die;
constraint sum(die) - max(die) - min(die) = total;
solve satisfy;
