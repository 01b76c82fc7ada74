//! Writing a CNF with the model counters' conventions.

use std::io::{self, BufWriter, Write};

use pleach_core::Error;
use pleach_logic::Preprocessed;
use pleach_names::{LiteralWeights, Multiplier, WeightsUse};

use super::{Dimacs, Task};

impl Dimacs {
    /// The file of a formula after preprocessing. It shows the independent support.
    #[doc(hidden)]
    pub fn of_preprocessed(preprocessed: Preprocessed, is_weighted: bool) -> Result<Self, Error> {
        let Preprocessed { cnf, support, is_determined, weighted } = preprocessed;
        let multiplier = Multiplier::of(&weighted.multiplier)?.unless_one();
        let pairs =
            weighted.pairs.into_iter().enumerate().filter_map(|(place, pair)| Some((place, pair?)));
        let entries = pairs
            .flat_map(|(place, [low, high])| [((place, 0), low), ((place, 1), high)])
            .collect();
        let usage = if is_weighted { WeightsUse::Counted } else { WeightsUse::Ignored };
        Ok(Self {
            shown: Some(support),
            weights: LiteralWeights { entries, multiplier: None, usage },
            multiplier,
            task: Task { is_projected: !is_determined, is_weighted },
            is_determined,
            ..cnf.into()
        })
    }

    /// Writes the clauses, with the task line, the shown variables, the weights, the multiplier and the names. Shown variables are
    /// in a line `c ind`, and also in a line `c p show` unless they are known to determine the others.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let output = &mut BufWriter::new(output);
        let task = Task { is_projected: self.shown.is_some() && !self.is_determined, ..self.task };
        writeln!(
            output,
            "p cnf {} {}\nc t {}",
            self.cnf.variable_count(),
            self.cnf.clause_count(),
            task
        )?;
        if let Some(shown) = &self.shown {
            let list = String::from_iter(shown.iter().map(|variable| format!("{variable} ")));
            if task.is_projected {
                writeln!(output, "c p show {list}0")?;
            }
            writeln!(output, "c ind {list}0")?;
        }
        for (&(place, value), weight) in &self.weights.entries {
            writeln!(
                output,
                "c p weight {}{} {weight} 0",
                if value == 0 { "-" } else { "" },
                place + 1
            )?;
        }
        writeln!(output, "c MUST MULTIPLY BY {}", self.multiplier.clone().unwrap_or_default())?;
        for (variable, name) in &self.named {
            writeln!(output, "c {variable} {name}")?;
        }
        for clause in self.cnf.clauses() {
            clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
            writeln!(output, "0")?;
        }
        output.flush()
    }
}
