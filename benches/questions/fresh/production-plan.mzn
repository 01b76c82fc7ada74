% How many 12-month plans meet demand from an empty store and leave it empty, making nothing or 20 to 60 units a month and storing at most 50?
% count: 3559883493843499
% by: DP over month and stock
array[1..12] of int: demand = [25, 30, 18, 42, 55, 38, 20, 15, 33, 47, 60, 28];
int: batch = 20;
int: capacity = 60;
int: store = 50;
int: months = length(demand);
array[1..months] of var 0..capacity: make;
array[0..months] of var 0..store: stock;
constraint stock[0] = 0 /\ stock[months] = 0;
constraint forall(m in 1..months)(stock[m] = stock[m-1] + make[m] - demand[m]);
constraint forall(m in 1..months)(make[m] > 0 -> make[m] >= batch);
solve satisfy;
