% MiniZinc lists an array of arrays and an array of one-field tuples alike. Versions before 2.7 cannot
% read this, and have neither.
function array[$X] of any $T: pleach_inner(array[$X] of any $T: inner) = inner;
function array[$X] of any $T: pleach_inner(tuple(array[$X] of any $T): outer) = outer.1;
