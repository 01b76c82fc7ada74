% In how many orders of 14 candidates does the rule "skip five, then take the first who beats all so far" hire the best?
% count: 34148995200
% by: sum of (n-1)! r/(i-1)
include "alldifferent.mzn";
int: n = 14; int: r = 5;
array[1..n] of var 1..n: quality;
var r+1..n: hired;
constraint alldifferent(quality);
constraint quality[hired] = n;
constraint forall(i in r+1..n)(i < hired -> quality[i] < max(j in 1..r)(quality[j]));
solve satisfy;
