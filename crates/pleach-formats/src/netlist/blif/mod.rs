//! BLIF. The top model is flattened into one netlist, with a copy of a model for each `.subckt` line.

mod cells;
mod models;

use cells::Cell;
use models::{Model, Network, Statement};
use pleach_base::{Map, Set};
use pleach_logic::netlist::Start;

use super::clocks::Trigger;
use super::draft::{Definition, Draft, Logic, MADE_UP, Operand};
use crate::error::mismatch;
use crate::{Lines, ReadError, Result, excerpt};

/// A use of a model. Its signals have a prefix, and `path` has the models that it is within.
struct Instance<'a> {
    network: &'a Network,
    prefix: String,
    path: Vec<&'a str>,
}

struct Flattener<'a, 'b> {
    lines: &'a Lines<'b>,
    models: Map<&'a str, &'a Model>,
    draft: Draft,
    waiting: Vec<Instance<'a>>,
    instances: usize,
    /// The prefixes that instances have taken from their own names.
    named_prefixes: Set<String>,
}

impl<'a> Flattener<'a, '_> {
    fn fault(&self, cause: String) -> ReadError {
        self.lines.fault_at(self.draft.line, cause)
    }

    fn connect(&mut self, from: &str, to: &str) -> Result<()> {
        let buffer = Definition::cover(vec![vec![self.draft.signal(from)]]);
        self.draft.define(to, buffer, self.lines)
    }

    fn cover(&self, operands: &[Operand], rows: &[(u64, Vec<String>)]) -> Result<Definition> {
        let (mut cubes, mut is_negated) = (Vec::new(), None);
        for (line, words) in rows {
            let Some((value, marks)) = words.split_last() else { continue };
            let (value, pattern) = (value.as_str(), marks.concat());
            let fault = |cause: String| self.lines.fault_on(*line, cause);
            let is_pattern =
                pattern.len() == operands.len() && !pattern.contains(|c| !"01-".contains(c));
            if !is_pattern || !matches!(value, "0" | "1") {
                let expected = format!("{} of 0, 1 and -, and then 0 or 1", operands.len());
                return Err(fault(mismatch(&expected, &words.join(" "))));
            } else if *is_negated.get_or_insert(value == "0") != (value == "0") {
                return Err(fault("the rows of one cover must all end in 1, or all in 0".into()));
            }
            let given = pattern.chars().zip(operands).filter(|(mark, _)| *mark != '-');
            cubes.push(given.map(|(mark, &operand)| operand ^ (mark == '0')).collect());
        }
        Ok(Definition::Gate { logic: Logic::Cover(cubes), is_negated: is_negated == Some(true) })
    }

    /// From the words after a latch's two signals.
    fn latch(&self, next: Operand, words: &[String], prefix: &str) -> Result<Definition> {
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let (control, initial) = words.split_at(words.len() / 2 * 2);
        let expected = "a latch's type and clock, or a first value of 0 to 3";
        let unexpected = || Err(self.fault(mismatch(expected, &words.join(" "))));
        let trigger = match *control {
            [] | ["re", "NIL"] => Trigger::Implicit,
            [edge @ ("re" | "fe"), clock] => {
                Trigger::Edge { clock: format!("{prefix}{clock}"), is_falling: edge == "fe" }
            }
            ["ah" | "al", _] => Trigger::Level,
            ["as", _] => Trigger::Asynchronous,
            _ => return unexpected(),
        };
        let start = match *initial {
            [value @ ("0" | "1")] => Start::At(value == "1"),
            [] | ["2" | "3"] => Start::Either,
            _ => return unexpected(),
        };
        Ok(Definition::Latch { next, start, trigger })
    }

    fn bad_port(&self, model: &str, port: &str) -> ReadError {
        self.fault(mismatch(&format!("a port of {} and =SIGNAL", excerpt(model)), port))
    }

    fn add_cell(&mut self, cell: &Cell<'_>, statement: &Statement, prefix: &str) -> Result<()> {
        let (name, ports) = (&statement.words[1], &statement.words[2..]);
        let names = cell.ports();
        let mut signals = vec![String::new(); names.len()];
        for port in ports {
            let (inner, outer) = port.split_once('=').unwrap_or((port, ""));
            match names.iter().position(|name| name == inner) {
                Some(place) if !outer.is_empty() && signals[place].is_empty() => {
                    signals[place] = format!("{prefix}{outer}")
                }
                _ => return Err(self.bad_port(name, port)),
            }
        }
        if let Some(place) = signals.iter().position(String::is_empty) {
            let cause = format!("the port {} of {} is not connected", names[place], excerpt(name));
            return Err(self.fault(cause));
        }
        let definition = cell.definition(&signals, &mut self.draft);
        self.draft.define(&signals[0], definition, self.lines)
    }

    /// The prefix for the signals of a new instance. It has the instance's name if there is one, as that stays the
    /// same when the lines of a file are in another order.
    fn new_prefix(&mut self, outer: &str, model: &str, statement: &Statement) -> String {
        self.instances += 1;
        let name = statement.instance_name.as_ref();
        name.map(|name| format!("{outer}{model}{MADE_UP}{name}:"))
            .filter(|prefix| self.named_prefixes.insert(prefix.clone()))
            .unwrap_or_else(|| format!("{model}{MADE_UP}{}.", self.instances))
    }

    fn instantiate(&mut self, within: &Instance<'a>, statement: &'a Statement) -> Result<()> {
        let (name, ports) = (statement.words[1].as_str(), &statement.words[2..]);
        let fault = |what: &str| self.fault(format!("the subcircuit {} {what}", excerpt(name)));
        let network = match (self.models.get(name), Cell::named(name)) {
            (Some(model), _) if !model.is_black_box => &model.network,
            (_, Some(cell)) => return self.add_cell(&cell, statement, &within.prefix),
            (Some(_), None) => return Err(fault("is a black box: give its model some logic")),
            (None, None) => {
                let advice = if name.starts_with('$') && !name.starts_with("$_") {
                    "in Yosys, run `techmap` before `write_blif`"
                } else {
                    "write the circuit with .names and .latch alone"
                };
                return Err(fault(&format!("has no model in this file: {advice}")));
            }
        };
        if within.path.contains(&name) {
            return Err(fault("is within itself"));
        } else if statement.has_parameters {
            return Err(fault(
                "has a .param, which its model cannot follow: in Yosys, run `hierarchy` before `write_blif`",
            ));
        }
        let prefix = self.new_prefix(&within.prefix, name, statement);
        self.lines
            .check_size(self.instances * (256 + prefix.len() + size_of_val(&within.path[..])))?;
        let [inputs, outputs] = [&network.inputs, &network.outputs]
            .map(|ports| pleach_base::Set::from_iter(ports.iter().map(|(_, name)| name.as_str())));
        for port in ports {
            let (inner, outer) = port.split_once('=').unwrap_or((port, ""));
            let inside = format!("{prefix}{inner}");
            let outside = format!("{}{outer}", within.prefix);
            if !outer.is_empty() && inputs.contains(inner) {
                self.connect(&outside, &inside)?;
            } else if !outer.is_empty() && outputs.contains(inner) {
                self.connect(&inside, &outside)?;
            } else {
                return Err(self.bad_port(name, port));
            }
        }
        self.waiting.push(Instance { network, prefix, path: [&within.path[..], &[name]].concat() });
        Ok(())
    }

    fn add(&mut self, instance: &Instance<'a>, statement: &'a Statement) -> Result<()> {
        self.draft.line = Some(statement.line);
        let named = |name: &String| format!("{}{name}", instance.prefix);
        match (&*statement.words[0], &statement.words[1..]) {
            (".names", [inputs @ .., output]) => {
                let operands =
                    Vec::from_iter(inputs.iter().map(|name| self.draft.signal(&named(name))));
                let definition = self.cover(&operands, &statement.rows)?;
                self.draft.define(&named(output), definition, self.lines)
            }
            (".latch", [input, output, rest @ ..]) => {
                let next = self.draft.signal(&named(input));
                let definition = self.latch(next, rest, &instance.prefix)?;
                self.draft.define(&named(output), definition, self.lines)
            }
            (".conn", [from, to]) => self.connect(&named(from), &named(to)),
            (".subckt" | ".gate", [_, ..]) => self.instantiate(instance, statement),
            _ => {
                let expected = ".names, .latch or .subckt with its signals";
                Err(self.fault(mismatch(expected, &statement.words.join(" "))))
            }
        }
    }

    /// Adds an instance and all that are within it.
    fn flatten(&mut self, instance: Instance<'a>) -> Result<()> {
        self.waiting.push(instance);
        while let Some(instance) = self.waiting.pop() {
            for statement in &instance.network.body {
                self.add(&instance, statement)?;
            }
            // With `-impltf`, Yosys uses its constants without defining them.
            for (name, is_negated) in [("$false", false), ("$true", true)] {
                let name = format!("{}{name}", instance.prefix);
                let logic = Logic::Cover(Vec::new());
                if self.draft.lacks(&name) {
                    self.draft.define(&name, Definition::Gate { logic, is_negated }, self.lines)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the network after `.exdc`. It has signals of its own, and reads the netlist's inputs and latches.
    fn add_dont_cares(&mut self, network: &'a Network) -> Result<()> {
        if let Some(other) = network.body.iter().find(|statement| statement.words[0] != ".names") {
            let cause = mismatch(".names after .exdc", &other.words[0]);
            return Err(self.lines.fault_on(other.line, cause));
        }
        let prefix = format!("{MADE_UP}exdc.");
        self.flatten(Instance { network, prefix: prefix.clone(), path: Vec::new() })?;
        for name in network.body.iter().flat_map(|statement| &statement.words[1..]) {
            let inside = format!("{prefix}{name}");
            if self.draft.lacks(&inside) && self.draft.has_variable(name) {
                self.connect(name, &inside)?;
            }
        }

        // With no list of outputs, they are the signals that are named like the netlist's.
        let is_listed = !network.outputs.is_empty();
        let defined =
            network.body.iter().filter_map(|cover| Some((cover.line, cover.words.last()?.clone())));
        let candidates = if is_listed { network.outputs.clone() } else { defined.collect() };
        let results = Set::from_iter(self.draft.results());
        for (line, name) in candidates {
            self.draft.line = Some(line);
            if let Some(signal) = self.draft.find(&name).filter(|signal| results.contains(signal)) {
                let dont_care = self.draft.signal(&format!("{prefix}{name}"));
                self.draft.dont_cares.insert(signal, dont_care);
            } else if is_listed {
                let name = excerpt(&name);
                let cause =
                    format!("the .exdc network has an output {name}, which the circuit lacks");
                return Err(self.fault(cause));
            }
        }
        Ok(())
    }
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Draft> {
    let all = models::read(lines)?;
    let (models, top) = (models::by_name(&all, lines)?, models::top(&all, lines)?);
    if top.is_black_box {
        let cause = format!("the model {} is a black box", excerpt(&top.name));
        return Err(lines.fault_on(top.line, cause));
    }
    let (network, mut draft) = (&top.network, Draft::default());
    for (line, name) in &network.inputs {
        draft.line = Some(*line);
        draft.define(name, Definition::Input, lines)?;
    }
    for (line, name) in &network.outputs {
        draft.line = Some(*line);
        let signal = draft.signal(name);
        draft.add_output(name.clone(), signal, lines)?;
    }
    let (waiting, named_prefixes) = Default::default();
    let mut flattener = Flattener { lines, models, draft, waiting, instances: 0, named_prefixes };
    flattener.flatten(Instance { network, prefix: String::new(), path: vec![&top.name] })?;
    if let Some(dont_cares) = &top.dont_cares {
        flattener.add_dont_cares(dont_cares)?;
    }
    Ok(flattener.draft)
}
