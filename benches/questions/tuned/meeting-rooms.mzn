% In how many ways can 30 meetings with fixed times be put in 8 rooms without a clash?
% count: 322317349199806464000000
% by: product of free rooms in order of start
array[1..30] of int: s = [0, 7, 14, 21, 4, 11, 18, 1, 8, 15, 22, 5, 12, 19, 2, 9, 16, 23, 6, 13, 20, 3, 10, 17, 0, 7, 14, 21, 4, 11];
array[1..30] of int: e = [1, 9, 17, 25, 5, 13, 21, 5, 9, 17, 25, 9, 13, 21, 5, 13, 17, 25, 9, 17, 21, 5, 13, 21, 1, 9, 17, 25, 5, 13];
array[1..30] of var 1..8: room;
constraint forall(i, j in 1..30 where i < j /\ s[i] < e[j] /\ s[j] < e[i])(room[i] != room[j]);
solve satisfy;
