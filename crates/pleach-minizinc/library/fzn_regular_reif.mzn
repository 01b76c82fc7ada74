include "fzn_regular.mzn";

% The automaton reads one more value: the first where the word is rejected, and the second where it is
% accepted. Any value outside the alphabet is read as one further value, which leads to state 0.
predicate pleach_regular_reif(array[int] of var int: x, set of int: values, array[int, int] of int: d,
                              int: q0, set of int: F, var bool: b) =
  let {
    int: states = card(index_set_1of2(d));
    int: failed = states + 1;
    int: last = states + 2;
    int: other = card(values) + 1;
    array[int] of int: next = [
      if state = last then 0
      elseif value > other then (if (state in F) = (value = other + 2) then last else 0 endif)
      elseif state = failed \/ value = other then failed
      elseif d[state, min(values) + value - 1] = 0 then failed
      else d[state, min(values) + value - 1] endif
      | state in 1..last, value in 1..other + 2];
    array[int] of var int: word =
      [if item in values then item - min(values) + 1 else other endif | item in x];
  } in pleach_regular(word ++ [other + 1 + bool2int(b)], 1, other + 2, next, q0, {last});

predicate fzn_regular_reif(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d,
                           int: q0, set of int: F, var bool: b) =
  pleach_regular_reif(x, 1..S, d, q0, F, b);
