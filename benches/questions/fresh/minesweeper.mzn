% How many layouts of 40 mines on a 16 by 16 Minesweeper board agree with six opened squares?
% count: 211389147184776460816096922992602046464000
% by: product of binomials, as the neighbourhoods are disjoint
int: n = 16;
int: mines = 40;
array[1..6] of int: row = [1, 4, 5, 9, 13, 16];
array[1..6] of int: col = [1, 7, 13, 3, 10, 5];
array[1..6] of int: shows = [1, 2, 3, 1, 4, 2];
array[1..n, 1..n] of var 0..1: mine;
constraint sum(mine) = mines;
constraint forall(k in index_set(shows))(
  mine[row[k], col[k]] = 0 /\
  sum(r, c in 1..n where abs(r - row[k]) <= 1 /\ abs(c - col[k]) <= 1)(mine[r,c]) = shows[k]
);
solve satisfy;
