% In how many ways can 12 staff cover 13 weekends, three each weekend, with nobody working two weekends running?
% count: 27150267543800749825720320
% by: C(12,3) C(9,3)^12
int: staff = 12;
int: weekends = 13;
int: need = 3;
array[1..weekends] of var set of 1..staff: crew;
constraint forall(w in 1..weekends)(card(crew[w]) = need);
constraint forall(w in 1..weekends-1)(crew[w] intersect crew[w+1] = {});
solve satisfy;
