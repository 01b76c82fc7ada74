include "fzn_bin_packing_capa.mzn";
include "fzn_cumulative.mzn";

% Where a Boolean for each item and bin would be too many, the bins are the times of one resource.
predicate fzn_bin_packing(int: c, array[int] of var int: bin, array[int] of int: w) =
  if length(bin) = 0 then true
  else let { set of int: bins = lb_array(bin)..ub_array(bin) } in
    if card(bins) > 100000 div length(bin) then fzn_cumulative(bin, [1 | item in bin], w, c)
    else fzn_bin_packing_capa(array1d(bins, [c | b in bins]), bin, w)
    endif
  endif;
