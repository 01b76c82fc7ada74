include "globals.mzn";

% What a value from 0 to 3 stands for where a global wants another type.
predicate odd(var int: v) = v in {1, 3};
predicate big(var int: v) = v >= 2;
function var opt int: maybe(var int: v) = if v = 0 then <> else v endif;
function var set of int: bag(var int: v) :: promise_total =
  let { var set of 1..2: s; constraint (1 in s <-> odd(v)) /\ (2 in s <-> big(v)) } in s;
function var set of int: sparse(var int: v) :: promise_total =
  let { var set of {2, 4}: s; constraint (2 in s <-> odd(v)) /\ (4 in s <-> big(v)) } in s;

array[1..0] of var 0..3: none;
array[1..0] of var bool: no_flags;
array[1..0] of var set of 1..2: no_sets;
array[1..0] of int: no_numbers = [];

% A graph with the arcs 1-2, 2-3, 1-3 and 3-1.
array[int] of int: tails = [1, 2, 1, 3];
array[int] of int: heads = [2, 3, 3, 1];
array[int] of int: lengths = [1, 1, 2, 3];
function array[int] of var bool: nodes(array[int] of var int: x) = [odd(x[1]), big(x[1]), odd(x[2])];
function array[int] of var bool: arcs(array[int] of var int: x) = [odd(x[3]), big(x[3]), odd(x[4]), big(x[4])];
function var int: start(array[int] of var int: x) = 1 + big(x[2]);
