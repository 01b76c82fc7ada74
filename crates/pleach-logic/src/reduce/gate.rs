//! Whether the clauses of a variable define it from its neighbours, as those of a gate do.
//!
//! They do just where they have no solution once the variable is struck from them. That is a tiny problem,
//! which is solved on bit masks.

use pleach_sat::Lit;

/// The most clauses and neighbours that are looked at, as each has a bit of one word.
const MOST: usize = 64;

/// The branches after which it gives up.
const BRANCHES: u32 = 200;

/// The neighbours that a clause has as false and as true, or that an assignment makes so.
type Masks = [u64; 2];

/// The clauses that a refutation under `assigned` needs, a bit for each, if it finds one. The depth of its
/// calls is at most [`MOST`].
fn refute(clauses: &[Masks], assigned: Masks, branches: &mut u32) -> Option<u64> {
    *branches = branches.checked_sub(1)?;
    let open = |clause: &Masks| (clause[0] | clause[1]) & !(assigned[0] | assigned[1]);
    let is_live =
        |(_, clause): &(usize, &Masks)| clause[0] & assigned[0] | clause[1] & assigned[1] == 0;
    let live = clauses.iter().enumerate().filter(is_live);
    let (place, shortest) = live.min_by_key(|(_, clause)| open(clause).count_ones())?;
    let bit = open(shortest) & open(shortest).wrapping_neg();
    if bit == 0 {
        return Some(1 << place);
    }
    let satisfying = usize::from(shortest[1] & bit != 0);
    [satisfying, 1 - satisfying].into_iter().try_fold(0, |needed, value| {
        let mut assigned = assigned;
        assigned[value] |= bit;
        Some(needed | refute(clauses, assigned, branches)?)
    })
}

/// The places of those of `clauses` that define `var`, if it finds any.
pub(super) fn find<'a>(
    var: usize,
    clauses: impl Iterator<Item = (usize, &'a [Lit])>,
    work: &mut u64,
) -> Option<Vec<usize>> {
    let mut clauses: Vec<(usize, &[Lit])> = clauses.collect();
    *work += clauses.len() as u64;
    clauses.sort_by_key(|(_, clause)| clause.len());
    let (mut neighbours, mut masks, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (place, clause) in clauses.into_iter().take(MOST) {
        let mut mask: Masks = [0; 2];
        for literal in clause.iter().filter(|literal| literal.var() != var) {
            let known = neighbours.iter().position(|&other| other == literal.var());
            let bit = known.unwrap_or(neighbours.len());
            if bit == MOST {
                return None;
            } else if known.is_none() {
                neighbours.push(literal.var());
            }
            mask[usize::from(literal.value())] |= 1 << bit;
        }
        masks.push(mask);
        places.push(place);
    }
    let mut branches = BRANCHES;
    let used = refute(&masks, [0; 2], &mut branches);
    *work += u64::from(BRANCHES - branches) * masks.len() as u64;
    Some(pleach_base::ones(used?).map(|bit| places[bit as usize]).collect())
}
