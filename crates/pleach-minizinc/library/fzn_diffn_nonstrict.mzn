predicate pleach_rectangles(array[int] of var int: x, array[int] of var int: y,
                            array[int] of var int: width, array[int] of var int: height);

predicate pleach_apart(array[int] of var int: start, array[int] of var int: size, int: a, int: b) =
  start[a] + size[a] <= start[b] \/ start[b] + size[b] <= start[a];

% The solver takes the rectangles whose sizes cannot be negative. Any other is kept from the rest in pairs.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  let { set of int: plain = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0} } in
  pleach_rectangles([x[i] | i in plain], [y[i] | i in plain], [dx[i] | i in plain], [dy[i] | i in plain]) /\
  forall(odd in index_set(x) diff plain, other in index_set(x) where other < odd \/ other in plain)(
    exists(i in [odd, other])(dx[i] = 0 \/ dy[i] = 0) \/ pleach_apart(x, dx, odd, other) \/ pleach_apart(y, dy, odd, other));
