//! A netlist whose signals have names, and may be used before they are defined.

use std::ops::Range;

use pleach_base::Map;
use pleach_core::MAX_VARS;
use pleach_logic::netlist::{Clock, Gates, Latch, Netlist, Output, Start, Wire};

use super::clocks::{Trigger, common_clock};
use crate::{InitialValue, Lines, Result, excerpt};

/// A signal with its name, its definition and its gate, and each operand of that.
const SIGNAL_BYTES: usize = 320;
const OPERAND_BYTES: usize = 32;

/// Wires have 32 bits, and each signal or operand makes a gate at most.
const MAX_PARTS: usize = 1 << 30;

/// Readers put this into the names that they make up. It starts a comment, so no name in a file has it.
pub(super) const MADE_UP: char = '#';

/// A signal by its number, perhaps negated.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) signal: usize,
    pub(super) is_negated: bool,
}

impl Operand {
    /// `wires` has that of each signal.
    fn wire(self, wires: &[Option<Wire>]) -> Wire {
        wires[self.signal].unwrap_or(Wire::FALSE) ^ self.is_negated
    }
}

impl std::ops::Not for Operand {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl std::ops::BitXor<bool> for Operand {
    type Output = Self;

    fn bitxor(self, negates: bool) -> Self {
        if negates { !self } else { self }
    }
}

/// What a gate computes, before any negation.
pub(super) enum Logic {
    /// Whether all operands of some cube are 1.
    Cover(Vec<Vec<Operand>>),
    Parity(Vec<Operand>),
}

impl Logic {
    fn operands(&self) -> impl Iterator<Item = &Operand> {
        match self {
            Self::Cover(cubes) => cubes.iter().flatten(),
            Self::Parity(operands) => std::slice::from_ref(operands).iter().flatten(),
        }
    }

    fn wire(&self, gates: &mut Gates, wires: &[Option<Wire>]) -> Wire {
        let wire = |operand: &Operand| operand.wire(wires);
        match self {
            Self::Cover(cubes) => {
                let products =
                    Vec::from_iter(cubes.iter().map(|cube| gates.and(cube.iter().map(wire))));
                gates.or(products)
            }
            Self::Parity(operands) => {
                operands.iter().map(wire).fold(Wire::FALSE, |sum, term| gates.xor(sum, term))
            }
        }
    }
}

pub(super) enum Definition {
    Input,
    Latch { next: Operand, start: Start, trigger: Trigger },
    Gate { logic: Logic, is_negated: bool },
}

impl Definition {
    /// A gate that is 1 where all operands of some cube are.
    pub(super) fn cover(cubes: Vec<Vec<Operand>>) -> Self {
        Self::Gate { logic: Logic::Cover(cubes), is_negated: false }
    }
}

struct Signal {
    name: String,
    /// Whether the name is one that the file's top level gives it, and not one that a reader made up.
    is_public: bool,
    /// Where it is defined, or else first used. The gates of binary AIGER are on no line.
    line: Option<u64>,
    definition: Option<Definition>,
}

#[derive(Default)]
pub(super) struct Draft {
    signals: Vec<Signal>,
    numbers: Map<String, usize>,
    /// Signals, in the order of their definitions.
    pub(super) inputs: Vec<usize>,
    pub(super) latches: Vec<usize>,
    pub(super) outputs: Vec<(String, Operand)>,
    /// The places of the outputs that are constraints.
    pub(super) constraints: Range<usize>,
    /// For the signal of an output or of a latch's next value: where it does not matter.
    pub(super) dont_cares: Map<usize, Operand>,
    /// Further names of signals, beside those of the signals that only repeat them.
    pub(super) aliases: Map<usize, Vec<String>>,
    pub(super) has_liveness: bool,
    /// The line that is being read.
    pub(super) line: Option<u64>,
    parts: usize,
    bytes: usize,
}

impl Draft {
    pub(super) fn signal(&mut self, name: &str) -> Operand {
        let signal = self.find(name).unwrap_or_else(|| {
            let (is_public, line) = (!name.contains(MADE_UP), self.line);
            self.signals.push(Signal { name: name.into(), is_public, line, definition: None });
            self.numbers.insert(name.into(), self.signals.len() - 1);
            self.bytes += SIGNAL_BYTES + 2 * name.len();
            self.signals.len() - 1
        });
        Operand { signal, is_negated: false }
    }

    /// The signal of this name, if it has been met.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// Whether a signal of this name is used, and not defined so far.
    pub(super) fn lacks(&self, name: &str) -> bool {
        self.find(name).is_some_and(|signal| self.signals[signal].definition.is_none())
    }

    /// Whether an input or a latch has this name.
    pub(super) fn has_variable(&self, name: &str) -> bool {
        let definition =
            self.find(name).and_then(|signal| self.signals[signal].definition.as_ref());
        matches!(definition, Some(Definition::Input | Definition::Latch { .. }))
    }

    /// The signals that are outputs, or the next values of latches.
    pub(super) fn results(&self) -> impl Iterator<Item = usize> {
        let next_values = self.signals.iter().filter_map(|signal| match signal.definition {
            Some(Definition::Latch { next, .. }) => Some(next.signal),
            _ => None,
        });
        self.outputs.iter().map(|(_, operand)| operand.signal).chain(next_values)
    }

    /// A gate within a cell. Its size is checked with the next definition.
    pub(super) fn unnamed_gate(&mut self, logic: Logic) -> Operand {
        let gate = self.signal(&format!("{MADE_UP}{}", self.signals.len()));
        self.account_for(&logic);
        self.signals[gate.signal].definition = Some(Definition::Gate { logic, is_negated: false });
        gate
    }

    pub(super) fn constant(&mut self, value: bool) -> Operand {
        self.unnamed_gate(Logic::Cover(Vec::new())) ^ value
    }

    fn account_for(&mut self, logic: &Logic) {
        let operands = logic.operands().count();
        self.parts += 1 + operands;
        self.bytes += OPERAND_BYTES * operands;
    }

    pub(super) fn name(&self, signal: usize) -> &str {
        &self.signals[signal].name
    }

    /// Gives a signal another name for what is printed.
    pub(super) fn rename(&mut self, signal: usize, name: String) {
        self.signals[signal].name = name;
    }

    /// Keeps the signals' names from becoming aliases of latches, in a format that only numbers them.
    pub(super) fn hide_names(&mut self) {
        self.signals.iter_mut().for_each(|signal| signal.is_public = false);
    }

    pub(super) fn add_output(
        &mut self,
        name: String,
        operand: Operand,
        lines: &Lines<'_>,
    ) -> Result<()> {
        self.bytes += SIGNAL_BYTES + name.len();
        self.outputs.push((name, operand));
        lines.check_size(self.bytes)
    }

    pub(super) fn define(
        &mut self,
        name: &str,
        definition: Definition,
        lines: &Lines<'_>,
    ) -> Result<()> {
        let signal = self.signal(name).signal;
        lines.check_name(name, self.line)?;
        if let Signal { definition: Some(_), line, .. } = &self.signals[signal] {
            let first = line.map_or_else(String::new, |line| format!(": first on line {line}"));
            let cause = format!("the signal {} is defined twice{first}", excerpt(name));
            return Err(lines.fault_at(self.line, cause));
        }
        match &definition {
            Definition::Input => self.inputs.push(signal),
            Definition::Latch { .. } => self.latches.push(signal),
            Definition::Gate { logic, .. } => self.account_for(logic),
        }
        self.signals[signal].line = self.line;
        self.signals[signal].definition = Some(definition);
        if self.inputs.len() + self.latches.len() > MAX_VARS {
            return Err(lines.limit_reached(MAX_VARS, "inputs and latches"));
        } else if self.parts > MAX_PARTS {
            return Err(lines.limit_reached(MAX_PARTS, "gates and wires"));
        }
        lines.check_size(self.bytes)
    }

    /// The signals that the outputs and the latches read directly.
    fn read_signals(&self) -> impl Iterator<Item = usize> {
        let next = |&latch: &usize| match &self.signals[latch].definition {
            Some(Definition::Latch { next, .. }) => Some(next),
            _ => None,
        };
        let read = self.outputs.iter().map(|(_, operand)| operand).chain(self.dont_cares.values());
        read.chain(self.latches.iter().filter_map(next)).map(|operand| operand.signal)
    }

    /// The wire of each signal. Gates are made after their operands. Synthesis leaves gates that nothing reads, and whose
    /// operands it has removed. Those get no wire.
    fn wire_up(&self, gates: &mut Gates, lines: &Lines<'_>) -> Result<Vec<Option<Wire>>> {
        let mut wires = vec![None; self.signals.len()];
        for (number, &signal) in self.inputs.iter().chain(&self.latches).enumerate() {
            wires[signal] = Some(gates.variable(number));
        }
        let mut is_open = vec![false; self.signals.len()];
        // For each signal that depends on one which is never defined: that one.
        let mut missing = vec![None; self.signals.len()];
        let mut stack = Vec::from_iter((0..self.signals.len()).rev().map(|signal| (signal, false)));
        while let Some((signal, has_operands)) = stack.pop() {
            let Signal { name, line, definition, .. } = &self.signals[signal];
            let fault =
                |what: &str| lines.fault_at(*line, format!("the signal {} {what}", excerpt(name)));
            match definition {
                _ if wires[signal].is_some() || missing[signal].is_some() => {}
                Some(Definition::Gate { logic, is_negated }) if has_operands => {
                    missing[signal] = logic.operands().find_map(|operand| missing[operand.signal]);
                    wires[signal] =
                        missing[signal].is_none().then(|| logic.wire(gates, &wires) ^ *is_negated);
                }
                Some(Definition::Gate { .. }) if is_open[signal] => {
                    return Err(fault("is in a combinational loop"));
                }
                Some(Definition::Gate { logic, .. }) => {
                    is_open[signal] = true;
                    stack.push((signal, true));
                    stack.extend(logic.operands().map(|operand| (operand.signal, false)));
                }
                _ => missing[signal] = Some(signal),
            }
        }
        let Some(signal) = self.read_signals().filter_map(|signal| missing[signal]).min() else {
            return Ok(wires);
        };
        let Signal { name, line, .. } = &self.signals[signal];
        Err(lines.fault_at(*line, format!("the signal {} is never defined", excerpt(name))))
    }

    /// The name and the aliases of each variable. A latch goes by every signal that repeats it, and one within a
    /// subcircuit takes the first such name that the top level has.
    fn names(&self, gates: &Gates, wires: &[Option<Wire>]) -> (Vec<String>, Vec<Vec<String>>) {
        let variables = Vec::from_iter(self.inputs.iter().chain(&self.latches).copied());
        let given = |signal| self.aliases.get(signal).cloned().unwrap_or_default();
        let mut aliases = Vec::from_iter(variables.iter().map(given));
        let mut names =
            Vec::from_iter(variables.iter().map(|&signal| self.name(signal).to_owned()));
        for (signal, wire) in self.signals.iter().zip(wires) {
            if let Some(wire) = *wire
                && let Some(number) = gates.variable_of(wire)
                && number >= self.inputs.len()
                && wire == gates.variable(number)
                && signal.is_public
                && signal.name != names[number]
            {
                let mut alias = signal.name.clone();
                if names[number].contains(MADE_UP) {
                    std::mem::swap(&mut alias, &mut names[number]);
                }
                aliases[number].push(alias);
            }
        }
        (names, aliases)
    }

    /// Fails at a name that could not be decoded. Two such signals would have become one.
    fn check_names(&self, lines: &Lines<'_>) -> Result<()> {
        self.signals.iter().try_for_each(|signal| lines.check_name(&signal.name, signal.line))?;
        let of_outputs = self.outputs.iter().map(|(name, _)| name);
        let mut others = of_outputs.chain(self.aliases.values().flatten());
        others.try_for_each(|name| lines.check_name(name, None))
    }

    pub(super) fn finish(self, lines: &Lines<'_>) -> Result<Netlist> {
        self.check_names(lines)?;
        let mut gates = Gates::new(self.inputs.len() + self.latches.len());
        let wires = self.wire_up(&mut gates, lines)?;
        if self.outputs.is_empty() && self.latches.is_empty() {
            return Err(lines.fault("the circuit has no output and no latch"));
        }
        let wire = |operand: &Operand| operand.wire(&wires);
        let dont_care =
            |operand: &Operand| self.dont_cares.get(&operand.signal).map_or(Wire::FALSE, wire);

        let (mut latches, mut triggers) = (Vec::new(), Vec::new());
        for signal in self.latches.iter().map(|&signal| &self.signals[signal]) {
            let Some(Definition::Latch { next, start, trigger }) = &signal.definition else {
                continue;
            };
            let start = match (*start, lines.options().initial) {
                (Start::At(_), _) | (_, None) => *start,
                (_, Some(InitialValue::Zero)) => Start::At(false),
                (_, Some(InitialValue::Any)) => Start::Either,
            };
            let line = signal.line;
            latches.push(Latch { next: wire(next), dont_care: dont_care(next), start, line });
            triggers.push(trigger);
        }

        let constraints = &self.outputs[self.constraints.clone()];
        let constraint = gates.and(constraints.iter().map(|(_, operand)| wire(operand)));
        let mut outputs = Vec::new();
        for (place, (name, operand)) in self.outputs.iter().enumerate() {
            let is_constraint = self.constraints.contains(&place);
            let wire =
                if is_constraint { wire(operand) } else { gates.and([wire(operand), constraint]) };
            let output = Output { wire, dont_care: dont_care(operand), is_constraint };
            outputs.push((name.clone(), output));
        }

        let (names, aliases) = self.names(&gates, &wires);
        let (clock, has_liveness) = (Clock::Implicit, self.has_liveness);
        let mut netlist =
            Netlist { gates, names, aliases, latches, outputs, constraint, clock, has_liveness };
        if !lines.options().ignore_clocks {
            let wire_of = |name: &str| wires[*self.numbers.get(name)?];
            netlist.clock = common_clock(&netlist, &triggers, wire_of, lines);
        }
        Ok(netlist)
    }
}
