predicate pleach_subcircuit(array[int] of var int: x, int: first);

predicate fzn_subcircuit(array[int] of var int: x) =
  if length(x) = 0 then true else pleach_subcircuit(x, min(index_set(x))) endif;
