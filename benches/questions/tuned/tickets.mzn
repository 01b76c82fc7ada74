% Tickets of 40 digits whose two halves have the same sum.
% count: 218768894829904122626725603838896148680
% by: inclusion and exclusion
include "globals.mzn";
array[1..40] of var 0..9: d;
constraint sum(d[1..20]) = sum(d[21..40]);
