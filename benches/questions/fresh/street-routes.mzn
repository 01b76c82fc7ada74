% How many shortest routes join opposite corners of a grid of 22 by 22 junctions when five junctions are closed?
% count: 183239798753
% by: Pascal's rule with zeros at the closed junctions
int: n = 22;
array[1..5] of int: closed_row = [4, 8, 11, 15, 19];
array[1..5] of int: closed_col = [5, 12, 10, 17, 14];
% Whether the route leaves a junction to the east, or to the south.
array[1..n, 1..n-1] of var 0..1: east;
array[1..n-1, 1..n] of var 0..1: south;
function var int: arrive(int: r, int: c) =
  (if c > 1 then east[r,c-1] else 0 endif) + (if r > 1 then south[r-1,c] else 0 endif);
function var int: leave(int: r, int: c) =
  (if c < n then east[r,c] else 0 endif) + (if r < n then south[r,c] else 0 endif);
constraint forall(r, c in 1..n)(
  leave(r, c) - arrive(r, c) =
    if r = 1 /\ c = 1 then 1 elseif r = n /\ c = n then -1 else 0 endif
);
constraint forall(k in index_set(closed_row))(arrive(closed_row[k], closed_col[k]) = 0);
solve satisfy;
