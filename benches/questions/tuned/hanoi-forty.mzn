% How many sequences of exactly 40 legal moves take a Tower of Hanoi of four discs from the first peg to the third?
% count: 1530562437562780
% by: walks in the graph of 81 states
int: n = 4; int: T = 40;
array[0..T, 1..n] of var 1..3: peg;  % disc 1 is the smallest
constraint forall(d in 1..n)(peg[0,d] = 1 /\ peg[T,d] = 3);
constraint forall(t in 1..T)(sum(d in 1..n)(peg[t,d] != peg[t-1,d]) = 1);
constraint forall(t in 1..T, d in 1..n)(peg[t,d] != peg[t-1,d] ->
  forall(e in 1..d-1)(peg[t-1,e] != peg[t-1,d] /\ peg[t-1,e] != peg[t,d]));
solve satisfy;
