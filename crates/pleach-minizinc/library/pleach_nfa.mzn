% Follows every run at once: a Boolean says whether some run is in a state after so many symbols.
predicate pleach_nfa_reif(array[int] of var int: x, int: Q, set of int: S, array[int, int] of set of int: d,
                          int: q0, set of int: F, var bool: b) =
  let { array[int] of var int: word = array1d(x); array[0..length(x), 1..Q] of var bool: is_in } in
  forall(state in 1..Q)(is_in[0, state] <-> state = q0) /\
  forall(place in 1..length(x), state in 1..Q)(is_in[place, state] <-> exists(from in 1..Q)(
    is_in[place - 1, from] /\ word[place] in {symbol | symbol in S where state in d[from, symbol]})) /\
  (b <-> exists(state in F)(is_in[length(x), state]));
