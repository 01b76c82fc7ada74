% How many bridge hands have 15 to 17 high-card points and at least two cards in every suit?
% count: 41586681672
% by: convolution over suits
array[1..4, 2..14] of var bool: held;
constraint sum(held) = 13;
constraint sum(s in 1..4, r in 11..14)((r - 10) * held[s,r]) in 15..17;
constraint forall(s in 1..4)(sum(r in 2..14)(held[s,r]) >= 2);
solve satisfy;
