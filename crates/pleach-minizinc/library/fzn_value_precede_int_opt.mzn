include "pleach_precede.mzn";

% The standard definition can take an absent value for 0.
predicate fzn_value_precede_int_opt(int: before, int: after, array[int] of var opt int: xs) =
  pleach_precedes([occurs(item) /\ deopt(item) = before | item in xs],
                  [occurs(item) /\ deopt(item) = after | item in xs]);
