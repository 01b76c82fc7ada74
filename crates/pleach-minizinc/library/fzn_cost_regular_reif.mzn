% State 0 is the one that has failed, and symbol 0 stands for every value outside the alphabet.
predicate fzn_cost_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                                set of int: F, array[int, int] of int: cost, var int: total_cost, var bool: b) =
  let {
    array[int] of var 0..S: word = [if item in 1..S then item else 0 endif | item in xs];
    array[0..Q, 0..S] of int: next =
      array2d(0..Q, 0..S, [if min(from, symbol) = 0 then 0 else d[from, symbol] endif | from in 0..Q, symbol in 0..S]);
    array[0..Q, 0..S] of int: price =
      array2d(0..Q, 0..S, [if min(from, symbol) = 0 then 0 else cost[from, symbol] endif
                           | from in 0..Q, symbol in 0..S]);
    array[0..length(xs)] of var 0..Q: state;
  } in
  state[0] = q0 /\ forall(place in 1..length(xs))(state[place] = next[state[place - 1], word[place]]) /\
  (b <-> state[length(xs)] in F /\ total_cost = sum(place in 1..length(xs))(price[state[place - 1], word[place]]));
