% Ways for 23 people to have different birthdays.
% count: 42200819302092359872395663074908957253749760700776448000000
% by: a falling factorial
include "globals.mzn";
array[1..23] of var 1..365: day;
constraint all_different(day);
