include "value_precede.mzn";

predicate fzn_value_precede_chain_set_reif(array[int] of int: order, array[int] of var set of int: xs,
                                           var bool: b) =
  let { array[int] of int: chain = array1d(order) } in
  b <-> forall(link in 2..length(chain))(value_precede(chain[link - 1], chain[link], xs));
