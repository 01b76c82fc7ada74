% How many games of ten-pin bowling score exactly 150?
% count: 29843343433392
% by: DP over frames, score and pending bonuses
array[1..10] of var 0..10: a;  % first ball
array[1..10] of var 0..10: b;  % second ball
var 0..10: extra;
constraint forall(f in 1..9)(a[f] + b[f] <= 10);
constraint if a[10] = 10 then b[10] = 10 \/ b[10] + extra <= 10
           else a[10] + b[10] <= 10 /\ (a[10] + b[10] < 10 -> extra = 0) endif;
constraint sum(f in 1..9)(
  if a[f] = 10 then 10 + a[f+1] + (if f < 9 /\ a[f+1] = 10 then a[min(f+2,10)] else b[f+1] endif)
  elseif a[f] + b[f] = 10 then 10 + a[f+1]
  else a[f] + b[f] endif) + a[10] + b[10] + extra = 150;
solve satisfy;
