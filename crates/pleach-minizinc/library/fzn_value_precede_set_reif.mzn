include "pleach_precede.mzn";

% Only the sets that have just one of the two values count.
predicate fzn_value_precede_set_reif(int: before, int: after, array[int] of var set of int: xs, var bool: b) =
  b <-> pleach_precedes([before in item /\ not (after in item) | item in xs],
                        [after in item /\ not (before in item) | item in xs]);
