//! The queens puzzle.

use pleach_core::{BigUint, Error, Manager, Mdd, Result, Spec, Step, Var, require};

/// Queens that do not attack each other: a variable is a row, and its value the queen's column.
#[derive(Clone, Debug)]
pub struct Queens {
    rows: Vec<Var>,
    board: u32,
}

impl Queens {
    /// [`Manager::count`] of this spec.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        manager.count(self)
    }

    /// [`Mdd::build`] of this spec.
    pub fn diagram(&self, manager: &Manager) -> Result<Mdd> {
        Mdd::build(manager, self)
    }

    /// Fails unless the rows have one size, of at most 32.
    pub fn new(rows: &[Var]) -> Result<Self> {
        let columns = rows.first().map_or(1, |row| row.size());
        require!(columns > 0, "a row needs at least one column");
        require!(rows.iter().all(|row| row.size() == columns), "the rows differ in size");
        if columns > u32::BITS {
            return Err(Error::too_large("columns of queens", u32::BITS.into()));
        }
        Ok(Self { rows: rows.to_vec(), board: u32::MAX >> (u32::BITS - columns) })
    }
}

impl Spec for Queens {
    /// The columns of this row that are attacked from above, from the left and from the right.
    type State = (u32, u32, u32);

    fn variables(&self) -> &[Var] {
        &self.rows
    }

    fn root(&self) -> Self::State {
        (0, 0, 0)
    }

    #[inline]
    fn child(&self, _: usize, state: &mut Self::State, column: u32) -> Step {
        let ((above, left, right), queen) = (*state, 1 << column);
        *state = (above | queen, (left | queen) << 1 & self.board, (right | queen) >> 1);
        Step::next_if((above | left | right) & queen == 0)
    }

    #[inline]
    fn same_until(&self, _: usize, &(above, left, right): &Self::State, column: u32) -> u32 {
        column + ((above | left | right) >> column).trailing_ones()
    }
}
