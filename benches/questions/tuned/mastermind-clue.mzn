% How many Mastermind codes of 12 pegs in 8 colours give 3 black and 5 white pegs for the guess 112233456788?
% count: 2899849032
% by: DP over colours with inclusion-exclusion on black pegs
array[1..12] of int: guess = [1,1,2,2,3,3,4,5,6,7,8,8];
array[1..12] of var 1..8: code;
constraint sum(i in 1..12)(code[i] = guess[i]) = 3;
constraint sum(c in 1..8)(min(count(code, c), count(guess, c))) = 3 + 5;
solve satisfy;
