include "value_precede.mzn";

% The standard definition can take an absent value for 0.
predicate fzn_value_precede_chain_int_opt(array[int] of int: order, array[int] of var opt int: xs) =
  let { array[int] of int: chain = array1d(order) } in
  forall(link in 2..length(chain))(value_precede(chain[link - 1], chain[link], xs));
