% How many draws of 10 numbers from 1..80 have no two consecutive numbers and exactly five odd ones?
% count: 105385935424
% by: DP over last number and odd count
array[1..10] of var 1..80: ball;
constraint forall(i in 1..9)(ball[i] + 1 < ball[i+1]);
constraint sum(i in 1..10)(ball[i] mod 2) = 5;
solve satisfy;
