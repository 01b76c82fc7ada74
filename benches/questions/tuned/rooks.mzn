% Ways to put 10 rooks on a 16×16 board, with none attacking another.
% count: 232707918643200
% by: a formula
include "globals.mzn";
array[1..16] of var 0..16: column;
constraint all_different_except_0(column);
constraint count(column, 0) = 6;
