//! Few solutions that between them have every possible combination of a few values.

use std::path::PathBuf;
use std::sync::Arc;

use pleach_base::{ReadError, Setting};
use pleach_core::{DiagramKind, NodeId};
use pleach_formats::read_table;
use pleach_logic::netlist::{Gates, Wire};
use pleach_logic::{Cnf, Covering, Probe, Sample};
use pleach_names::Names;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::{Engine, Task};
use super::error::{ProblemError, Result, misuse};
use super::solution::Solution;
use super::source::Literal;

/// About what a node of a diagram takes as gates, as clauses and in the solver.
const NODE_BYTES: usize = 2000;

/// What is asked of a [`Cover`]. By default it has all pairs of values.
#[derive(Clone, Debug)]
#[must_use]
pub struct CoverOptions {
    strength: usize,
    effort: f64,
    seed: u64,
    rows: Vec<Vec<(String, String)>>,
    file: Option<PathBuf>,
}

impl Default for CoverOptions {
    fn default() -> Self {
        Self { strength: 2, effort: 1.0, seed: 0, rows: Vec::new(), file: None }
    }
}

impl CoverOptions {
    /// Covers the combinations of so many values: 1, 2 or 3.
    pub fn strength(self, t: usize) -> Self {
        Self { strength: t, ..self }
    }

    /// Searches so many times as long for a smaller sample. With 0, the first sample is the result.
    pub fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Makes other random choices. The same seed gives the same sample.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a row that is tested already, as names and values. The sample chooses the values that it leaves out.
    pub fn starting_with(
        mut self,
        row: impl IntoIterator<Item = (impl Into<String>, impl ToString)>,
    ) -> Self {
        self.rows
            .push(row.into_iter().map(|(name, value)| (name.into(), value.to_string())).collect());
        self
    }

    /// Adds such rows from a CSV file with a header of names. They come before the others.
    pub fn starting_with_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }
}

/// Solutions that between them have every combination of some number of values that any solution has.
pub struct Cover {
    sample: Sample,
    names: Arc<Names>,
    given: usize,
}

impl std::fmt::Debug for Cover {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cover").field("rows", &self.sample.row_count()).finish_non_exhaustive()
    }
}

impl Cover {
    /// The solutions. Those that complete the given rows come first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Solution> {
        (0..self.sample.row_count()).map(|row| {
            let (mut numbers, mut start) = (Vec::new(), 0);
            for label in self.names.shown() {
                let mut values = label.values.numbers().zip(start..);
                numbers.extend(
                    values
                        .find(|&(_, value)| self.sample.has(row, value))
                        .map(|(number, _)| number),
                );
                start += label.values.size() as usize;
            }
            Solution::new(&self.names, numbers)
        })
    }

    /// No sample that starts with the given rows has fewer rows than this.
    pub fn lower_bound(&self) -> usize {
        self.sample.lower_bound
    }

    /// The number of combinations that some solution has.
    pub fn combinations(&self) -> u128 {
        self.sample.combinations
    }

    /// The number of rows that were given.
    pub fn given_rows(&self) -> usize {
        self.given
    }

    /// The number of combinations that the given rows have, by the values that they state and those that follow from these.
    pub fn covered_by_given(&self) -> u128 {
        self.sample.covered
    }
}

/// Values by the places that are kept, and the error for when no solution has them.
type Given = (Vec<Literal>, ProblemError);

impl Problem {
    /// The solutions as clauses, with a literal for each value of each variable that is kept.
    fn as_clauses(&self, names: &Names) -> Result<(Cnf, Vec<i32>)> {
        let case = self.case(Task::Satisfy)?;
        if clauses::takes_all(case)? {
            let numbers =
                (0..names.shown().len()).map(|place| case.question.source_place(place) as i32 + 1);
            let cnf = clauses::formula(case.source, case.question, case.limits)?.cnf().clone();
            return Ok((cnf, numbers.flat_map(|number| [-number, number]).collect()));
        }
        let archive = self.narrowed_roots()?;
        let (vars, count) =
            (archive.variables(), archive.variables().iter().map(|var| var.size() as usize).sum());
        let snapshot = archive.roots()[0].1.convert(DiagramKind::Mdd, vars)?.snapshot()?;
        let _charge =
            case.limits.limits().memory().reserve((snapshot.node_count() + count) * NODE_BYTES)?;
        let (mut gates, mut rules, mut of_vars) =
            (Gates::new(count), Vec::new(), vec![Vec::new(); vars.len()]);
        let mut numbers = 0..count;
        for var in vars {
            let values = Vec::from_iter(
                numbers.by_ref().take(var.size() as usize).map(|at| gates.variable(at)),
            );
            rules.extend([gates.or(values.iter().copied()), gates.at_most_one(&values)]);
            of_vars[var.index()] = values;
        }
        let mut wires = vec![Wire::FALSE; snapshot.node_count() + 2];
        wires[NodeId::TRUE.index()] = Wire::TRUE;
        for (position, var) in snapshot.variables().iter().enumerate().rev() {
            for node in snapshot.level(position) {
                case.limits.limits().spend(100)?;
                let mut ways = Vec::new();
                for (run, child) in snapshot.runs(node) {
                    let values = gates
                        .or(of_vars[var.index()][run.start as usize..run.end as usize]
                            .iter()
                            .copied());
                    ways.push(gates.and([values, wires[child.index()]]));
                }
                wires[node.index()] = gates.or(ways);
            }
        }
        rules.push(wires[snapshot.root().index()]);
        Ok((gates.rules_to_cnf(&rules)?.0, (1..=count as i32).collect()))
    }

    fn given_rows(&self, options: &CoverOptions, names: &Names) -> Result<Vec<Given>> {
        let mut rows = Vec::new();
        if let Some(path) = &options.file {
            let input = self.opened.options.input(path)?;
            let name = input.name().to_owned();
            let fault = |line| {
                ReadError::new(
                    &name,
                    Some(line),
                    "no solution has the values of this row".into(),
                    false,
                )
            };
            rows.extend(
                read_table(input, names)?.into_iter().map(|(line, row)| (row, fault(line).into())),
            );
        }
        for (number, row) in (1..).zip(&options.rows) {
            let literal = |(name, value): &(String, String)| {
                let place = names.find(name)?;
                Ok((place, names.labels()[place].number_named(value)?))
            };
            let row = row
                .iter()
                .map(literal)
                .collect::<Result<_, _>>()
                .map_err(ProblemError::unknown(Setting::Start))?;
            rows.push((
                row,
                misuse!("{}: no solution has the values of row {number}", Setting::Start),
            ));
        }
        Ok(rows)
    }

    /// Few solutions that between them have every combination of two values that any solution has, or of as many as the options
    /// say. It finds a first sample, and then searches for a smaller one. A deadline during that search only ends it.
    #[doc(alias("pairwise", "t-wise", "covering array"))]
    pub fn cover(&self, options: &CoverOptions) -> Result<Cover> {
        let CoverOptions { strength, effort, seed, .. } = *options;
        if !(1..=3).contains(&strength) {
            return Err(misuse!("a combination has 1, 2 or 3 values, and not {strength}"));
        } else if effort.is_nan() || effort < 0.0 {
            return Err(misuse!("the effort is 0 or more, and not {effort}"));
        }
        self.check_one_root()?;
        self.check_names()?;
        let has_clauses = clauses::takes_all(self.case(Task::Satisfy)?)?;
        // Only a model's diagram knows the values of a variable that has no bounds.
        let names = if has_clauses {
            self.question()?.names(self.source_names()?)
        } else {
            self.archive(Task::Diagram)?.names().clone()
        };
        let (rows, (cnf, values)) = (self.given_rows(options, &names)?, self.as_clauses(&names)?);
        let mut starts = vec![0];
        names
            .shown()
            .iter()
            .for_each(|label| starts.push(starts[starts.len() - 1] + label.values.size() as usize));
        let (mut given, mut probe) = (Vec::new(), None);
        for (row, error) in rows {
            let value = |&(place, number): &Literal| {
                Some(starts[place] + names.labels()[place].values.slot(number)? as usize)
            };
            let Some(row) = row.iter().map(value).collect::<Option<Vec<usize>>>() else {
                return Err(error);
            };
            let probe = match &mut probe {
                Some(probe) => probe,
                none => none.insert(Probe::new(self.manager().limits(), &cnf)?),
            };
            if !probe.may_have(&Vec::from_iter(row.iter().map(|&at| values[at])), u64::MAX)? {
                return Err(error);
            }
            given.push(row);
        }
        self.start(Engine::Search);
        let strength = strength.min(names.shown().len().max(1));
        let sample = Covering { values: &values, strength, given: &given, effort, seed }
            .run(self.manager(), &cnf)?;
        Ok(Cover { sample, names, given: given.len() })
    }
}
