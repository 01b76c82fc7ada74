% How many schedules of 30 batches, each in any of five colours, need at most 45 minutes of cleaning between batches in all?
% count: 19890379151573450
% by: DP over last colour and minutes used
int: n = 30;
int: colours = 5;
int: limit = 45;
array[1..colours, 1..colours] of int: cleaning =
  [| 0, 1, 2, 2, 3
   | 4, 0, 1, 2, 2
   | 6, 4, 0, 3, 1
   | 7, 5, 3, 0, 2
   | 9, 8, 6, 5, 0 |];
array[1..n] of var 1..colours: colour;
constraint sum(i in 1..n-1)(cleaning[colour[i], colour[i+1]]) <= limit;
solve satisfy;
