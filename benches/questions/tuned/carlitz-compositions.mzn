% In how many ways is 60 an ordered sum of 15 positive parts with no two neighbours equal?
% count: 1687218083358
% by: DP over parts left, sum and last part
array[1..15] of var 1..60: x;
constraint sum(x) = 60;
constraint forall(i in 1..14)(x[i] != x[i+1]);
solve satisfy;
