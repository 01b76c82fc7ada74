//! XORs as clauses, and back. A formula has only clauses, so an XOR is found again by the clauses that spell it, whoever wrote them.

use pleach_base::Map;
use pleach_sat::{Lit, Solver};

/// A longer XOR is cut into pieces of this many literals, each with a new variable among them. The clauses of a
/// piece double with each literal, and 5 give 16.
const PIECE: usize = 5;

/// The longest XOR that is found: the sets of its true variables are the bits of a word.
const LONGEST: usize = 6;

/// The most entries of a system's matrix. A pass through a larger one would take too long to keep to a time limit.
pub(crate) const MOST_ENTRIES: usize = 1 << 26;

/// Adds clauses that have an odd number of these literals true. New variables, which the others define, are numbered from `variables`.
pub(crate) fn add_xor(mut literals: Vec<Lit>, variables: &mut usize, clauses: &mut Vec<Vec<Lit>>) {
    let mut spell = |piece: &[Lit]| {
        // A clause rules out each even set of true literals.
        for even in (0u32..1 << piece.len()).filter(|set| set.count_ones() % 2 == 0) {
            clauses.push(
                piece
                    .iter()
                    .zip(0..)
                    .map(|(literal, place)| literal.signed(even >> place & 1 == 0))
                    .collect(),
            );
        }
    };
    while literals.len() > PIECE {
        let (mut piece, sum) =
            (literals.split_off(literals.len() - (PIECE - 1)), Lit::new(*variables, true));
        *variables += 1;
        piece.push(!sum);
        literals.push(sum);
        spell(&piece);
    }
    spell(&literals);
}

pub(crate) struct Xor {
    /// In order.
    pub(crate) vars: Vec<u32>,
    pub(crate) is_odd: bool,
    /// The places of the clauses that spell it.
    pub(crate) clauses: Vec<usize>,
}

/// XORs that are joined by their variables.
#[derive(Default)]
pub(crate) struct System {
    pub(crate) vars: Vec<u32>,
    pub(crate) xors: Vec<Xor>,
}

/// The XORs of three or more variables. No clause has a variable twice.
fn xors(clauses: &[Vec<Lit>]) -> Vec<Xor> {
    // Each short clause: its variables, whether the one assignment that it rules out is odd, that assignment, and its place.
    let mut short = Vec::new();
    for (place, clause) in
        clauses.iter().enumerate().filter(|(_, clause)| (3..=LONGEST).contains(&clause.len()))
    {
        let mut sorted = [Lit::at(u32::MAX); LONGEST];
        sorted[..clause.len()].copy_from_slice(clause);
        sorted[..clause.len()].sort_unstable();
        let ruled_out =
            sorted.iter().rev().fold(0u8, |bits, literal| 2 * bits + u8::from(!literal.value()));
        short.push((
            sorted.map(|literal| literal.var() as u32),
            ruled_out.count_ones() % 2 == 1,
            ruled_out,
            clause.len(),
            place,
        ));
    }
    short.sort_unstable();
    let alike = short.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    let whole = alike.filter(|all| all.chunk_by(|a, b| a.2 == b.2).count() == 1 << (all[0].3 - 1));
    whole
        .map(|all| Xor {
            vars: all[0].0[..all[0].3].to_vec(),
            is_odd: !all[0].1,
            clauses: all.iter().map(|it| it.4).collect(),
        })
        .collect()
}

/// The systems that the clauses spell, and that have so many cycles that elimination sees more than propagation does. The XORs of
/// an adder have few.
pub(crate) fn systems(clauses: &[Vec<Lit>]) -> Vec<System> {
    let (mut xors, mut uses) = (Vec::new(), Map::<u32, Vec<usize>>::default());
    for xor in self::xors(clauses) {
        xor.vars.iter().for_each(|&var| uses.entry(var).or_default().push(xors.len()));
        xors.push(Some(xor));
    }
    let mut systems = Vec::new();
    for first in 0..xors.len() {
        let (mut system, mut waiting) = (System::default(), vec![first]);
        while let Some(next) = waiting.pop() {
            let Some(xor) = xors[next].take() else { continue };
            for (var, others) in xor.vars.iter().filter_map(|var| uses.remove_entry(var)) {
                system.vars.push(var);
                waiting.extend(others);
            }
            system.xors.push(xor);
        }
        let (rows, columns) = (system.xors.len(), system.vars.len());
        let cycles =
            system.xors.iter().map(|xor| xor.vars.len()).sum::<usize>() + 1 - rows - columns;
        if rows > 1 && 2 * cycles > rows && rows * columns <= MOST_ENTRIES {
            systems.push(system);
        }
    }
    systems
}

impl System {
    pub(crate) fn add_to(&self, solver: &mut Solver) {
        solver.add_system(&self.vars);
        self.xors.iter().for_each(|xor| solver.add_xor(&xor.vars, xor.is_odd));
    }
}

/// A solver with these clauses, which also reasons with their XORs.
pub(crate) fn solver_of(variables: usize, clauses: &[Vec<Lit>]) -> Solver {
    let mut solver = Solver::with_clauses(variables, clauses);
    for system in &systems(clauses) {
        system.add_to(&mut solver);
    }
    solver
}
