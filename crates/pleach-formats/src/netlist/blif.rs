//! BLIF. The first model is the circuit, and the others are what its `.subckt` lines stand for.

use pleach_base::{Map, Set};

use super::draft::{Definition, Draft, Logic, Operand};
use crate::{Lines, ReadError, excerpt};

/// How the directives about timing and layout start, and Yosys's notes. They say nothing of the logic.
const IGNORED: [&str; 13] = [
    ".and_gate_delay",
    ".area",
    ".attr",
    ".clock_event",
    ".cname",
    ".cycle",
    ".default_",
    ".delay",
    ".input_",
    ".max_input_load",
    ".output_",
    ".param",
    ".wire",
];

/// A directive with its continued lines, and the rows of its cover.
struct Statement {
    line: u64,
    words: Vec<String>,
    rows: Vec<(u64, Vec<String>)>,
}

#[derive(Default)]
struct Model {
    name: String,
    inputs: Vec<(u64, String)>,
    /// They are inputs too, whether or not they are listed as such.
    clocks: Vec<(u64, String)>,
    outputs: Vec<(u64, String)>,
    body: Vec<Statement>,
}

/// The first line and the words of the next logical line that has any.
fn next_words(lines: &mut Lines<'_>) -> Result<Option<(u64, Vec<String>)>, ReadError> {
    let (mut first, mut words) = (0, Vec::new());
    while lines.advance()? {
        let text = lines.line().split('#').next().unwrap_or_default().trim_end();
        first = if words.is_empty() { lines.number() } else { first };
        words.extend(text.trim_end_matches('\\').split_whitespace().map(String::from));
        lines.check_size(words.len() * size_of::<String>())?;
        if !text.ends_with('\\') && !words.is_empty() {
            break;
        }
    }
    Ok((!words.is_empty()).then_some((first, words)))
}

fn read_models(lines: &mut Lines<'_>) -> Result<Vec<Model>, ReadError> {
    let (mut models, mut open, mut bytes) = (Vec::new(), None::<Model>, 0);
    let mut is_dont_care = false;
    while let Some((line, mut words)) = next_words(lines)? {
        bytes += words.iter().map(|word| 64 + word.len()).sum::<usize>();
        lines.check_size(bytes)?;
        if words[0] == ".model" || words[0] == ".end" {
            models.extend(open.take());
            is_dont_care = false;
        }
        if words[0] == ".end" || is_dont_care {
            continue;
        } else if words[0] != ".model" && open.is_none() && !models.is_empty() {
            return Err(lines.fault_at(
                Some(line),
                format!("expected .model after .end, found {}", excerpt(&words[0])),
            ));
        }
        let model = open.get_or_insert_default();
        match (&*words[0], model.body.last_mut()) {
            (".model", _) => model.name = words[1..].join(" "),
            (".inputs", _) => model.inputs.extend(words.drain(1..).map(|name| (line, name))),
            (".clock", _) => model.clocks.extend(words.drain(1..).map(|name| (line, name))),
            (".outputs", _) => model.outputs.extend(words.drain(1..).map(|name| (line, name))),
            (".exdc", _) => {
                lines.warn(Some(line), "the don't-care network after .exdc is left out");
                is_dont_care = true;
            }
            (word, _) if IGNORED.iter().any(|own| word.starts_with(own)) => {}
            (word, Some(last)) if !word.starts_with('.') && last.words[0] == ".names" => {
                last.rows.push((line, words))
            }
            _ => model.body.push(Statement { line, words, rows: Vec::new() }),
        }
    }
    if open.is_some() || models.is_empty() {
        return Err(lines.fault("the file may be cut: expected .end after this line"));
    }
    for model in &mut models {
        let mut listed = Set::from_iter(model.inputs.iter().map(|input| input.1.clone()));
        model.inputs.extend(model.clocks.drain(..).filter(|clock| listed.insert(clock.1.clone())));
    }
    Ok(models)
}

/// A use of a model. Its signals have a prefix, and `path` has the models that it is within.
struct Instance<'a> {
    model: &'a Model,
    prefix: String,
    path: Vec<&'a str>,
}

struct Flattener<'a, 'b> {
    lines: &'a Lines<'b>,
    models: Map<&'a str, &'a Model>,
    draft: Draft,
    waiting: Vec<Instance<'a>>,
    instances: usize,
    /// The kinds and the clocks of the circuit's own latches.
    clocks: Set<&'a [String]>,
}

impl<'a> Flattener<'a, '_> {
    fn fault(&self, cause: String) -> ReadError {
        self.lines.fault_at(self.draft.line, cause)
    }

    fn connect(&mut self, from: &str, to: &str) -> Result<(), ReadError> {
        let logic = Logic::Cover(vec![vec![self.draft.signal(from)]]);
        self.draft.define(to, Definition::Gate { logic, is_negated: false }, self.lines)
    }

    fn cover(
        &self,
        operands: &[Operand],
        rows: &[(u64, Vec<String>)],
    ) -> Result<Definition, ReadError> {
        let (mut cubes, mut is_negated) = (Vec::new(), None);
        for (line, words) in rows {
            let (value, pattern) =
                words.split_last().map_or(("", String::new()), |own| (own.0, own.1.concat()));
            let fault = |cause: String| self.lines.fault_at(Some(*line), cause);
            if pattern.len() != operands.len()
                || pattern.contains(|c| !"01-".contains(c))
                || !matches!(value, "0" | "1")
            {
                let found = excerpt(&words.join(" "));
                return Err(fault(format!(
                    "expected {} of 0, 1 and -, and then 0 or 1, found {found}",
                    operands.len()
                )));
            } else if *is_negated.get_or_insert(value == "0") != (value == "0") {
                return Err(fault("the rows of one cover must all end in 1, or all in 0".into()));
            }
            let given = pattern.chars().zip(operands).filter(|own| own.0 != '-');
            cubes.push(given.map(|(mark, &own)| if mark == '1' { own } else { !own }).collect());
        }
        Ok(Definition::Gate { logic: Logic::Cover(cubes), is_negated: is_negated == Some(true) })
    }

    /// The initial value, from the words after a latch's two signals.
    fn latch(&mut self, words: &'a [String], is_own: bool) -> Result<Option<bool>, ReadError> {
        let (clock, initial) = words.split_at(words.len() / 2 * 2);
        let is_clock = clock.is_empty()
            || (clock.len() == 2 && ["re", "fe", "ah", "al", "as"].contains(&&*clock[0]));
        if is_own && !clock.is_empty() {
            self.clocks.insert(clock);
        }
        match initial.first().map(String::as_str) {
            Some(value @ ("0" | "1")) if is_clock => Ok(Some(value == "1")),
            None | Some("2" | "3") if is_clock => Ok(None),
            _ => Err(self.fault(format!(
                "expected a latch's type and clock, or a first value of 0 to 3, found {}",
                excerpt(&words.join(" "))
            ))),
        }
    }

    fn instantiate(
        &mut self,
        within: &Instance<'a>,
        name: &'a str,
        ports: &[String],
    ) -> Result<(), ReadError> {
        let Some(&model) = self.models.get(name) else {
            let advice = "write the circuit with .names and .latch alone";
            return Err(self.fault(format!(
                "the subcircuit {} has no model in this file: {advice}",
                excerpt(name)
            )));
        };
        if within.path.contains(&name) {
            return Err(self.fault(format!("the subcircuit {} is within itself", excerpt(name))));
        }
        self.instances += 1;
        self.lines.check_size(self.instances * (256 + size_of_val(&within.path[..])))?;
        // No name in a file has a `#`.
        let prefix = format!("{name}#{}.", self.instances);
        for port in ports {
            let (inner, outer) = port.split_once('=').unwrap_or((port, ""));
            let has = |names: &[(u64, String)]| {
                !outer.is_empty() && names.iter().any(|own| own.1 == inner)
            };
            let (own, outer) = (format!("{prefix}{inner}"), format!("{}{outer}", within.prefix));
            if has(&model.inputs) {
                self.connect(&outer, &own)?;
            } else if has(&model.outputs) {
                self.connect(&own, &outer)?;
            } else {
                return Err(self.fault(format!(
                    "expected a port of {} and =SIGNAL, found {}",
                    excerpt(name),
                    excerpt(port)
                )));
            }
        }
        self.waiting.push(Instance { model, prefix, path: [&within.path[..], &[name]].concat() });
        Ok(())
    }

    fn add(&mut self, instance: &Instance<'a>, statement: &'a Statement) -> Result<(), ReadError> {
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
                let (next, initial) = (
                    self.draft.signal(&named(input)),
                    self.latch(rest, instance.prefix.is_empty())?,
                );
                self.draft.define(&named(output), Definition::Latch { next, initial }, self.lines)
            }
            (".conn", [from, to]) => self.connect(&named(from), &named(to)),
            (".subckt" | ".gate", [name, ports @ ..]) => self.instantiate(instance, name, ports),
            _ => {
                let found = excerpt(&statement.words.join(" "));
                Err(self.fault(format!(
                    "expected .names, .latch or .subckt with its signals, found {found}"
                )))
            }
        }
    }
}

pub(super) fn read(lines: &mut Lines<'_>) -> Result<Draft, ReadError> {
    let models = read_models(lines)?;
    let (top, mut draft) = (&models[0], Draft::default());
    for (line, name) in &top.inputs {
        draft.line = Some(*line);
        draft.define(name, Definition::Input, lines)?;
    }
    for (line, name) in &top.outputs {
        draft.line = Some(*line);
        let signal = draft.signal(name);
        draft.add_output(name.clone(), signal, lines)?;
    }
    let mut flattener = Flattener {
        lines,
        models: models.iter().rev().map(|model| (&*model.name, model)).collect(),
        draft,
        waiting: vec![Instance { model: top, prefix: String::new(), path: vec![&top.name] }],
        instances: 0,
        clocks: Set::default(),
    };
    while let Some(instance) = flattener.waiting.pop() {
        for statement in &instance.model.body {
            flattener.add(&instance, statement)?;
        }
    }
    let (draft, clocks) = (std::mem::take(&mut flattener.draft), flattener.clocks.len());
    drop(flattener);
    if clocks > 1 {
        lines.warn(
            None,
            "the latches have several clocks or types, but all take each step together",
        );
    }
    Ok(draft)
}
