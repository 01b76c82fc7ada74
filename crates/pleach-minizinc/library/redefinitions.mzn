% Set variables become arrays of Booleans, as the solver has no sets.
include "nosets.mzn";

% MiniZinc's optimiser shortens chains of `int_lin_le`, and in 2.6 it drops both links of a cycle. A
% solver cannot turn the optimiser off, but under another name it leaves them alone.
predicate pleach_lin_le(array[int] of int: factors, array[int] of var int: terms, int: most);
predicate int_lin_le(array[int] of int: as, array[int] of var int: xs, int: y) = pleach_lin_le(as, xs, y);
predicate pleach_lin_le_reif(array[int] of int: factors, array[int] of var int: terms, int: most,
                             var bool: holds);
