% A key, the first and the last index of each dimension, and the cells.
predicate pleach_output_int(array[int] of int: key, array[int] of int: ends, array[int] of var int: cells);
predicate pleach_output_bool(array[int] of int: key, array[int] of int: ends, array[int] of var bool: cells);

% The declared type picks the overload, so a variable that is fixed is still one. The array is always
% empty, as MiniZinc would evaluate its items.
test pleach_is_var(array[int] of opt $$E: none) = false;
test pleach_is_var(array[int] of opt bool: none) = false;
test pleach_is_var(array[int] of set of $$E: none) = false;
test pleach_is_var(array[int] of var opt $$E: none) = true;
test pleach_is_var(array[int] of var opt bool: none) = true;
test pleach_is_var(array[int] of var set of $$E: none) = true;
test pleach_is_var_float(array[int] of opt float: none) = false;
test pleach_is_var_float(array[int] of var opt float: none) = true;

% Enums become integers only inside generic functions. Elsewhere that needs `enum2int`, which MiniZinc
% 2.6 lacks, or draws a warning from 2.9 on.
function int: pleach_number($$E: index) = index;
function array[int] of int: pleach_ends(set of $$E: indices) =
  if card(indices) = 0 then [1, 0] else [pleach_number(min(indices)), pleach_number(max(indices))] endif;

% The key of an output is 0 for values or 1 for whether they occur, and then `at`.
predicate pleach_keep_int(array[int] of int: at, array[int] of int: ends, array[int] of var $$E: cells) =
  pleach_output_int([0] ++ at, ends, cells);

predicate pleach_keep_bool(array[int] of int: at, array[int] of int: ends, array[int] of var bool: cells) =
  pleach_output_bool([0] ++ at, ends, cells);

function var int: pleach_value_or_least(var opt int: cell) =
  if occurs(cell) then deopt(cell) elseif has_bounds(deopt(cell)) then lb(deopt(cell)) else 0 endif;

predicate pleach_keep_optional_int(array[int] of int: at, array[int] of int: ends,
                                   array[int] of var opt $$E: cells) =
  pleach_output_int([0] ++ at, ends, [pleach_value_or_least(cell) | cell in cells]) /\
  pleach_output_bool([1] ++ at, ends, [occurs(cell) | cell in cells]);

predicate pleach_keep_optional_bool(array[int] of int: at, array[int] of int: ends,
                                    array[int] of var opt bool: cells) =
  pleach_output_bool([0] ++ at, ends, [occurs(cell) /\ deopt(cell) | cell in cells]) /\
  pleach_output_bool([1] ++ at, ends, [occurs(cell) | cell in cells]);

predicate pleach_keep_members(array[int] of int: at, array[int] of int: ends,
                              array[int] of var set of int: cells) =
  let { array[int] of int: span = pleach_ends(array_union([ub(cell) | cell in cells])) } in
  pleach_output_bool([0] ++ at, ends ++ span, [member in cell | cell in cells, member in span[1]..span[2]]);

predicate pleach_keep_set(array[int] of int: at, array[int] of int: ends,
                          array[int] of var set of $$E: cells) =
  pleach_keep_members(at, ends, cells);

% The domain of each cell, or an empty set for one that has no bounds.
predicate pleach_domains(array[int] of int: key, array[int] of set of int: domains);

predicate pleach_keep_domains(array[int] of int: at, array[int] of var $$E: cells) =
  pleach_domains(at, [pleach_domain(cell) | cell in cells]);

function set of int: pleach_domain(var int: cell) = if has_bounds(cell) then dom(cell) else {} endif;
