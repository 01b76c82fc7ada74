//! The XOR lines of a CNF, as clauses.

use pleach_core::Result;
use pleach_logic::Cnf;

/// A longer XOR is cut into pieces of this many literals, each with a new variable among them. The clauses of a
/// piece double with each literal, and 5 give 16.
const LONGEST: usize = 5;

/// About the most bytes that the clauses take for each literal of an XOR.
pub(super) const LITERAL_BYTES: usize = 256;

/// The formula with an odd number of each list's literals true. Any variables that it gains come last, and
/// the others define them.
pub(super) fn with_xors(cnf: &Cnf, xors: Vec<Vec<i32>>) -> Result<Cnf> {
    let (mut variables, mut pieces) = (cnf.variable_count(), Vec::new());
    for mut xor in xors {
        while xor.len() > LONGEST {
            variables += 1;
            let mut piece = xor.split_off(xor.len() - (LONGEST - 1));
            piece.push(-(variables as i32));
            xor.push(variables as i32);
            pieces.push(piece);
        }
        pieces.push(xor);
    }
    let mut whole = Cnf::new(variables)?;
    for clause in cnf.clauses() {
        whole.add_clause(clause)?;
    }
    for piece in pieces {
        // A clause rules out each even set of true literals.
        for even in (0u32..1 << piece.len()).filter(|set| set.count_ones() % 2 == 0) {
            let sign = |place: usize| if even >> place & 1 == 1 { -1 } else { 1 };
            let clause = (0..piece.len()).map(|place| sign(place) * piece[place]);
            whole.add_clause(&Vec::from_iter(clause))?;
        }
    }
    Ok(whole)
}
