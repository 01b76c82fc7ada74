//! Yosys's cells of one bit, such as `$_AND_` and `$_SDFFE_PP0P_`. It writes them as subcircuits with no model.

use pleach_logic::netlist::Start;

use crate::netlist::clocks::Trigger;
use crate::netlist::draft::{Definition, Draft, Logic, Operand};

/// Each gate with its input ports. The output is `Y`.
const GATES: [(&str, &str); 19] = [
    ("BUF", "A"),
    ("NOT", "A"),
    ("AND", "AB"),
    ("NAND", "AB"),
    ("OR", "AB"),
    ("NOR", "AB"),
    ("XOR", "AB"),
    ("XNOR", "AB"),
    ("ANDNOT", "AB"),
    ("ORNOT", "AB"),
    ("AOI3", "ABC"),
    ("OAI3", "ABC"),
    ("AOI4", "ABCD"),
    ("OAI4", "ABCD"),
    ("MUX", "ABS"),
    ("NMUX", "ABS"),
    ("MUX4", "ABCDST"),
    ("MUX8", "ABCDEFGHSTU"),
    ("MUX16", "ABCDEFGHIJKLMNOPSTUV"),
];

/// Each kind of storage, and what the letters that end its name are for. `V` is the value after a reset. The others are
/// ports, whose letter is `P` or `N` for their polarity: clock, enable, reset, set and load.
const STORAGE: [(&str, &str); 16] = [
    ("FF", ""),
    ("DFF", "C"),
    ("DFF", "CRV"),
    ("DFFE", "CE"),
    ("DFFE", "CRVE"),
    ("SDFF", "CRV"),
    ("SDFFE", "CRVE"),
    ("SDFFCE", "CRVE"),
    ("ALDFF", "CL"),
    ("ALDFFE", "CLE"),
    ("DFFSR", "CSR"),
    ("DFFSRE", "CSRE"),
    ("DLATCH", "E"),
    ("DLATCH", "ERV"),
    ("DLATCHSR", "ESR"),
    ("SR", "SR"),
];

pub(super) enum Cell<'a> {
    Gate { kind: &'a str, ports: &'a str },
    Storage { kind: &'a str, roles: &'a str, letters: &'a str },
}

impl<'a> Cell<'a> {
    pub(super) fn named(name: &'a str) -> Option<Self> {
        let name = name.strip_prefix("$_")?.strip_suffix('_')?;
        if let Some(&(kind, ports)) = GATES.iter().find(|gate| gate.0 == name) {
            return Some(Self::Gate { kind, ports });
        }
        let (kind, letters) = name.split_once('_').unwrap_or((name, ""));
        let &(_, roles) =
            STORAGE.iter().find(|cell| cell.0 == kind && cell.1.len() == letters.len())?;
        let fits = |(role, letter)| if role == 'V' { "01" } else { "NP" }.contains::<char>(letter);
        let is_spelt_right = roles.chars().zip(letters.chars()).all(fits);
        is_spelt_right.then_some(Self::Storage { kind, roles, letters })
    }

    /// The names of its ports. The first is the output.
    pub(super) fn ports(&self) -> Vec<String> {
        match *self {
            Self::Gate { ports, .. } => format!("Y{ports}").chars().map(String::from).collect(),
            Self::Storage { kind, roles, .. } => {
                let controls = roles.chars().filter(|&role| role != 'V');
                let mut ports = Vec::from_iter("Q".chars().chain(controls).map(String::from));
                ports.extend((kind != "SR").then(|| "D".into()));
                ports.extend(roles.contains('L').then(|| "AD".into()));
                ports
            }
        }
    }

    /// What drives its output. `signals` has a name for each of its [`ports`](Self::ports).
    pub(super) fn definition(&self, signals: &[String], draft: &mut Draft) -> Definition {
        let operands = Vec::from_iter(signals.iter().map(|name| draft.signal(name)));
        let (kind, roles, letters) = match *self {
            Self::Gate { kind, .. } => return gate(kind, &operands[1..]),
            Self::Storage { kind, roles, letters } => (kind, roles, letters),
        };
        let ports = self.ports();
        let place = |port: &str| ports.iter().position(|name| name == port);
        let letter = |role: &str| roles.find(role).map(|index| &letters[index..=index]);
        let active = |role: &str| Some(operands[place(role)?] ^ (letter(role)? == "N"));
        let (state, reset_value) = (operands[0], letter("V").map(|letter| letter == "1"));

        // Each control overrides those before it. The `E` of a level-sensitive latch is its clock.
        let enable = active("E").filter(|_| roles.contains('C'));
        let mut overrides = [
            enable.map(|enable| (!enable, state)),
            active("L").zip(place("AD").map(|place| operands[place])),
            active("S").map(|set| (set, draft.constant(true))),
            active("R").map(|reset| (reset, draft.constant(reset_value == Some(true)))),
        ];
        if kind == "SDFFCE" {
            overrides.reverse();
        }
        let mut next = place("D").map_or(state, |place| operands[place]);
        for (control, value) in overrides.into_iter().flatten() {
            next = draft.unnamed_gate(multiplexer(&[next, value], &[control]));
        }

        let is_asynchronous = !kind.starts_with("SDFF") && roles.contains(['R', 'L']);
        let is_falling = letter("C") == Some("N");
        let trigger = match place("C") {
            _ if kind.starts_with("DLATCH") => Trigger::Level,
            _ if is_asynchronous => Trigger::Asynchronous,
            Some(clock) => Trigger::Edge { clock: signals[clock].clone(), is_falling },
            None => Trigger::Implicit,
        };
        Definition::Latch { next, start: Start::Unstated { reset_value }, trigger }
    }
}

/// The first of the `selects` is the lowest bit of a place in `data`.
fn multiplexer(data: &[Operand], selects: &[Operand]) -> Logic {
    let cube = |(place, &value): (usize, &Operand)| {
        let address = selects.iter().enumerate();
        address.map(|(bit, &select)| select ^ (place >> bit & 1 == 0)).chain([value]).collect()
    };
    Logic::Cover(data.iter().enumerate().map(cube).collect())
}

fn gate(kind: &str, inputs: &[Operand]) -> Definition {
    let pairs = |negates: bool| {
        let cube = |pair: &[Operand]| pair.iter().map(|&input| input ^ negates).collect();
        Logic::Cover(inputs.chunks(2).map(cube).collect())
    };
    let (logic, is_negated) = match (kind, inputs) {
        ("BUF" | "AND", _) => (pairs(false), false),
        ("NOT" | "NAND" | "AOI3" | "AOI4", _) => (pairs(false), true),
        ("NOR" | "OAI3" | "OAI4", _) => (pairs(true), false),
        ("OR", _) => (pairs(true), true),
        ("XOR" | "XNOR", _) => (Logic::Parity(inputs.into()), kind == "XNOR"),
        ("ANDNOT", &[a, b]) => (Logic::Cover(vec![vec![a, !b]]), false),
        ("ORNOT", &[a, b]) => (Logic::Cover(vec![vec![!a, b]]), true),
        _ => {
            let (data, selects) = inputs.split_at(1 << inputs.len().ilog2());
            (multiplexer(data, selects), kind == "NMUX")
        }
    };
    Definition::Gate { logic, is_negated }
}
