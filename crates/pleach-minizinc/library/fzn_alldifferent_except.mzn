predicate fzn_alldifferent_except(array[int] of var int: vs, set of int: S);
