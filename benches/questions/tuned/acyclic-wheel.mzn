% In how many ways can the edges of a wheel with 20 spokes be directed so that no triangle is a directed cycle?
% count: 3486784402
% by: trace of the transfer matrix [[2,1],[1,2]]
int: n = 20;
array[1..n] of var bool: outward;    % the spoke leads from the hub to rim vertex i
array[1..n] of var bool: clockwise;  % the rim edge leads from i to the next vertex
constraint forall(i in 1..n)(let { int: j = i mod n + 1 } in
  not (outward[i] /\ clockwise[i] /\ not outward[j]) /\ not (outward[j] /\ not clockwise[i] /\ not outward[i]));
solve satisfy;
