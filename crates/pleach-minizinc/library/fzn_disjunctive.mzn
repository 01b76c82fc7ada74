predicate pleach_disjunctive(array[int] of var int: s, array[int] of var int: d);

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) = pleach_disjunctive(s, d);
