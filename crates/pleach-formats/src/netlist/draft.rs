//! A circuit whose signals have names, and may be used before they are defined.

use pleach_base::Map;
use pleach_core::MAX_VARS;
use pleach_logic::netlist::{Gates, Latch, Netlist, Wire};

use crate::{Lines, ReadError, excerpt};

/// A signal with its name, its definition and its gate, and each operand of that.
const SIGNAL_BYTES: usize = 320;
const OPERAND_BYTES: usize = 32;

/// Wires have 32 bits, and each signal or operand makes a gate at most.
const MAX_PARTS: usize = 1 << 30;

/// A signal by its number, perhaps negated.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) signal: usize,
    pub(super) is_negated: bool,
}

impl std::ops::Not for Operand {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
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
}

pub(super) enum Definition {
    Input,
    Latch { next: Operand, initial: Option<bool> },
    Gate { logic: Logic, is_negated: bool },
}

struct Signal {
    name: String,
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
    pub(super) constraints: Vec<Operand>,
    /// The line that is being read.
    pub(super) line: Option<u64>,
    parts: usize,
    bytes: usize,
}

impl Draft {
    pub(super) fn signal(&mut self, name: &str) -> Operand {
        let signal = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.signals.push(Signal { name: name.into(), line: self.line, definition: None });
            self.numbers.insert(name.into(), self.signals.len() - 1);
            self.bytes += SIGNAL_BYTES + 2 * name.len();
            self.signals.len() - 1
        });
        Operand { signal, is_negated: false }
    }

    /// Gives a signal another name for what is printed.
    pub(super) fn rename(&mut self, signal: usize, name: String) {
        self.signals[signal].name = name;
    }

    pub(super) fn add_output(
        &mut self,
        name: String,
        operand: Operand,
        lines: &Lines<'_>,
    ) -> Result<(), ReadError> {
        self.bytes += SIGNAL_BYTES + name.len();
        self.outputs.push((name, operand));
        lines.check_size(self.bytes)
    }

    pub(super) fn define(
        &mut self,
        name: &str,
        definition: Definition,
        lines: &Lines<'_>,
    ) -> Result<(), ReadError> {
        let signal = self.signal(name).signal;
        if let Signal { definition: Some(_), line, .. } = &self.signals[signal] {
            let first = line.map_or_else(String::new, |line| format!(": first on line {line}"));
            return Err(lines.fault_at(
                self.line,
                format!("the signal {} is defined twice{first}", excerpt(name)),
            ));
        }
        match &definition {
            Definition::Input => self.inputs.push(signal),
            Definition::Latch { .. } => self.latches.push(signal),
            Definition::Gate { logic, .. } => {
                let operands = logic.operands().count();
                self.parts += 1 + operands;
                self.bytes += OPERAND_BYTES * operands;
            }
        }
        (self.signals[signal].line, self.signals[signal].definition) =
            (self.line, Some(definition));
        if self.inputs.len() + self.latches.len() > MAX_VARS {
            return Err(
                lines.too_large(format!("the limit of {MAX_VARS} inputs and latches was reached"))
            );
        } else if self.parts > MAX_PARTS {
            return Err(
                lines.too_large(format!("the limit of {MAX_PARTS} gates and wires was reached"))
            );
        }
        lines.check_size(self.bytes)
    }

    /// The wire of each signal. Gates are made after their operands.
    fn wire_up(
        &self,
        gates: &mut Gates,
        lines: &Lines<'_>,
    ) -> Result<Vec<Option<Wire>>, ReadError> {
        let mut wires = vec![None; self.signals.len()];
        for (number, &signal) in self.inputs.iter().chain(&self.latches).enumerate() {
            wires[signal] = Some(gates.variable(number));
        }
        let mut is_open = vec![false; self.signals.len()];
        let mut stack = Vec::from_iter((0..self.signals.len()).rev().map(|signal| (signal, false)));
        while let Some((signal, has_operands)) = stack.pop() {
            let Signal { name, line, definition } = &self.signals[signal];
            let fault =
                |what: &str| lines.fault_at(*line, format!("the signal {} {what}", excerpt(name)));
            match definition {
                _ if wires[signal].is_some() => {}
                Some(Definition::Gate { logic, is_negated }) if has_operands => {
                    let wire =
                        |own: &Operand| wires[own.signal].unwrap_or(Wire::FALSE) ^ own.is_negated;
                    let plain = match logic {
                        Logic::Cover(cubes) => {
                            let products = Vec::from_iter(
                                cubes.iter().map(|cube| gates.and(cube.iter().map(wire))),
                            );
                            gates.or(products)
                        }
                        Logic::Parity(operands) => {
                            operands.iter().fold(Wire::FALSE, |sum, own| gates.xor(sum, wire(own)))
                        }
                    };
                    wires[signal] = Some(plain ^ *is_negated);
                }
                Some(Definition::Gate { .. }) if is_open[signal] => {
                    return Err(fault("is in a combinational loop"));
                }
                Some(Definition::Gate { logic, .. }) => {
                    is_open[signal] = true;
                    stack.push((signal, true));
                    stack.extend(logic.operands().map(|own| (own.signal, false)));
                }
                _ => return Err(fault("is never defined")),
            }
        }
        Ok(wires)
    }

    pub(super) fn finish(self, lines: &Lines<'_>) -> Result<Netlist, ReadError> {
        let mut gates = Gates::new(self.inputs.len() + self.latches.len());
        let wires = self.wire_up(&mut gates, lines)?;
        if self.outputs.is_empty() && self.latches.is_empty() {
            return Err(lines.fault("the circuit has no output and no latch"));
        }
        let wire = |own: &Operand| wires[own.signal].unwrap_or(Wire::FALSE) ^ own.is_negated;
        let latch = |&signal: &usize| match &self.signals[signal].definition {
            Some(Definition::Latch { next, initial }) => {
                Some(Latch { next: wire(next), initial: *initial })
            }
            _ => None,
        };
        Ok(Netlist {
            names: self
                .inputs
                .iter()
                .chain(&self.latches)
                .map(|&own| self.signals[own].name.clone())
                .collect(),
            latches: self.latches.iter().filter_map(latch).collect(),
            outputs: self.outputs.iter().map(|(name, own)| (name.clone(), wire(own))).collect(),
            constraint: gates.and(self.constraints.iter().map(wire)),
            gates,
        })
    }
}
