//! A constraint that lists its solutions.

use pleach_core::{Error, Result, Spec, Step, Var, require};

use super::picked;

/// The variables take the values of one of the rows.
#[derive(Clone, Debug)]
pub struct Table {
    vars: Vec<Var>,
    /// The sorted rows, one column at a time.
    columns: Vec<Vec<u32>>,
    rows: u32,
}

impl Table {
    /// Fails if a row has the wrong length, or a value that its variable does not have.
    pub fn new(vars: &[Var], rows: impl IntoIterator<Item = impl AsRef<[u32]>>) -> Result<Self> {
        let mut rows: Vec<_> = rows.into_iter().collect();
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let (given, wanted) = (row.len(), vars.len());
            require!(given == wanted, "row {index} has {given} values for {wanted} variables");
            for (var, &value) in vars.iter().zip(row) {
                let has_value = value < var.size();
                require!(has_value, "row {index} gives {var} the value {value}, which it lacks");
            }
        }
        rows.sort_unstable_by(|a, b| a.as_ref().cmp(b.as_ref()));
        let column = |position: usize| rows.iter().map(|row| row.as_ref()[position]).collect();
        let columns = (0..vars.len()).map(column).collect();
        let too_many = |_| Error::too_large("rows", u32::MAX.into());
        Ok(Self { vars: vars.to_vec(), columns, rows: rows.len().try_into().map_err(too_many)? })
    }

    /// The first of the rows whose value at `position` is at least `value`.
    fn first_from(&self, position: usize, (start, end): (u32, u32), value: u32) -> u32 {
        let column = &self.columns[position][start as usize..end as usize];
        start + column.partition_point(|&other| other < value) as u32
    }
}

impl Spec for Table {
    /// The start and end of the rows that match so far.
    type State = (u32, u32);

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> (u32, u32) {
        (0, self.rows)
    }

    fn rearranged(&self, positions: &[usize]) -> Option<Self> {
        let row = |row: usize| Vec::from_iter(positions.iter().map(|&at| self.columns[at][row]));
        Self::new(&picked(&self.vars, positions), (0..self.rows as usize).map(row)).ok()
    }

    fn start(&self, _: &mut (u32, u32)) -> Step {
        Step::next_if(self.rows > 0)
    }

    fn child(&self, position: usize, rows: &mut (u32, u32), value: u32) -> Step {
        *rows =
            (self.first_from(position, *rows, value), self.first_from(position, *rows, value + 1));
        Step::next_if(rows.0 < rows.1)
    }

    fn same_until(&self, position: usize, &rows: &(u32, u32), value: u32) -> u32 {
        let next = self.first_from(position, rows, value);
        if next == rows.1 { u32::MAX } else { self.columns[position][next as usize] }
    }
}
