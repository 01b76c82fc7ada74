% Grades from 1 to 200 in a hierarchy of 121, each within 10 of the superior.
% count: 69549967528403384766365395177135392718676908848517919544893261486351818387926778266710519027992786716839043375184639121578319210287856884820412327731845040403526
% by: a dynamic program on the tree
include "globals.mzn";
array[1..121] of var 1..200: grade;
constraint forall(i in 2..121)(abs(grade[i] - grade[(i + 1) div 3]) <= 10);
