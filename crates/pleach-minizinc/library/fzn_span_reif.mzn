% The standard definition is wrong where no task occurs.
predicate fzn_span_reif(var opt int: s0, var int: d0, array[int] of var opt int: s,
                        array[int] of var int: d, var bool: b) =
  let { var int: start = deopt(s0); var int: end = start + d0 } in
  b <-> (absent(s0) /\ d0 = 0 /\ forall(task in index_set(s))(absent(s[task]))) \/
        (occurs(s0) /\
         exists(task in index_set(s))(occurs(s[task]) /\ deopt(s[task]) = start) /\
         exists(task in index_set(s))(occurs(s[task]) /\ deopt(s[task]) + d[task] = end) /\
         forall(task in index_set(s))(
           occurs(s[task]) -> start <= deopt(s[task]) /\ deopt(s[task]) + d[task] <= end));
