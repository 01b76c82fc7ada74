% How many passwords of 12 letters and digits have a lower-case letter, a capital and at least two digits?
% count: 1924960873703090995200
% by: sum of multinomials over the sizes of the three classes
int: n = 12;
int: letters = 26;
int: digits = 10;
set of int: Lower = 1..letters;
set of int: Upper = letters+1..2*letters;
set of int: Digit = 2*letters+1..2*letters+digits;
array[1..n] of var 1..2*letters+digits: pw;
constraint exists(i in 1..n)(pw[i] in Lower);
constraint exists(i in 1..n)(pw[i] in Upper);
constraint sum(i in 1..n)(pw[i] in Digit) >= 2;
solve satisfy;
