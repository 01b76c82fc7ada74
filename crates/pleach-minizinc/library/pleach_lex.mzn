predicate pleach_lex(array[int] of var int: x, array[int] of var int: y, bool: is_strict);
