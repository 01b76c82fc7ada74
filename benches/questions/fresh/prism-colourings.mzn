% In how many ways can the vertices of a prism over a 15-gon be coloured with five colours so that neighbours differ?
% count: 51185888718992400
% by: the chromatic polynomial of the prism
int: n = 15;
int: k = 5;
array[1..n] of var 1..k: top;
array[1..n] of var 1..k: bottom;
constraint forall(i in 1..n)(
  top[i] != bottom[i] /\ top[i] != top[i mod n + 1] /\ bottom[i] != bottom[i mod n + 1]
);
solve satisfy;
