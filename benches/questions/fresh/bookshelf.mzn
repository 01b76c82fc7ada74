% In how many orders can 6 maths, 5 physics, 4 history and 3 art books stand on a shelf with each subject kept together?
% count: 298598400
% by: orders of the subjects times orders within each
include "all_different.mzn";
array[1..18] of int: subject = [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4];
int: n = length(subject);
array[1..n] of var 1..n: place;
constraint all_different(place);
constraint forall(s in 1..max(subject))(
  let { set of int: Books = {b | b in 1..n where subject[b] = s} } in
  max(b in Books)(place[b]) - min(b in Books)(place[b]) = card(Books) - 1
);
solve satisfy;
