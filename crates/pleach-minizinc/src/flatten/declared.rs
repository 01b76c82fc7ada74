//! What the modeller declared, which flattening loses: variables that are fixed, defined or in no
//! constraint, the names of enums, and which helpers stand for a set or an optional value.
//!
//! An output item would not keep them all. So each goes to a constraint of our own, `pleach_output`.
//! What is no variable, such as the names of an enum, comes back in MiniZinc's trace.

use std::collections::BTreeSet;
use std::sync::Arc;

use pleach_base::Map;

use super::types::{EnumName, Kind, Leaf, Step};
use crate::flat::{Enum, Kept, Output, name_in};

/// Starts a line of the trace that has the place of an enum and one of its values.
const ENUM_MARK: &str = "pleach enum ";

/// Starts a line of the trace that has the place of a leaf that is a float variable.
const FLOAT_MARK: &str = "pleach float ";

/// The lines that MiniZinc wrote for the user.
pub(super) fn messages(trace: &str) -> impl Iterator<Item = &str> {
    let is_ours = |line: &str| line.starts_with(ENUM_MARK) || line.starts_with(FLOAT_MARK);
    trace.lines().filter(move |line| !line.trim().is_empty() && !is_ours(line))
}

/// The index set of each dimension of an array.
fn index_sets(array: &str, dimensions: usize) -> Vec<String> {
    if dimensions == 1 {
        return vec![format!("index_set({array})")];
    }
    (1..=dimensions).map(|place| format!("index_set_{place}of{dimensions}({array})")).collect()
}

impl Leaf {
    /// A constraint on this leaf, which has this place, if it is a variable. `call` makes it from the leaf's key, the
    /// ends of its index sets and its cells.
    fn constraint(&self, place: usize, call: impl Fn(&str, &str, &str) -> String) -> String {
        // `value` is the leaf where the generators give it the indices in `at`.
        let mut value = String::new();
        let mut generators = String::new();
        let mut at = vec![place.to_string()];
        for step in &self.path {
            match step {
                Step::Name { name, .. } if value.is_empty() => value = format!("'{name}'"),
                Step::Name { name, .. } => value = format!("({value}).'{name}'"),
                Step::Position(position) => value = format!("({value}).{position}"),
                Step::Inner => value = format!("pleach_inner({value})"),
                Step::Item(dimensions) => {
                    let mut indices = Vec::new();
                    for set in index_sets(&value, dimensions.len()) {
                        let index = format!("pleach_index_{}", at.len());
                        generators += &format!(", {index} in {set}");
                        at.push(format!("pleach_number({index})"));
                        indices.push(index);
                    }
                    value = format!("({value})[{}]", indices.join(", "));
                }
            }
        }
        let cells = match self.dimensions.len() {
            0 => format!("[{value}]"),
            _ => format!("array1d({value})"),
        };
        let mut ends = String::from("[]");
        for set in index_sets(&value, self.dimensions.len()) {
            ends += &format!(" ++ pleach_ends({set})");
        }
        let kept = call(&format!("[{}]", at.join(", ")), &ends, &cells);
        let test = if self.kind == Kind::Float { "pleach_is_var_float" } else { "pleach_is_var" };
        let none =
            format!("[pleach_cell | pleach_never in 1..0{generators}, pleach_cell in {cells}]");
        format!(
            "constraint if {test}({none}) then forall(pleach_once in 1..1{generators})({kept}) else true endif;\n"
        )
    }

    /// The constraint that keeps this leaf.
    fn keeping(&self, place: usize) -> String {
        self.constraint(place, |key, ends, cells| {
            let keep = |kind: &str| format!("pleach_keep_{kind}({key}, {ends}, {cells})");
            match self.kind {
                Kind::Int => keep("int"),
                Kind::Bool => keep("bool"),
                Kind::OptionalInt => keep("optional_int"),
                Kind::OptionalBool => keep("optional_bool"),
                Kind::Set => keep("set"),
                Kind::Float => format!(
                    "if is_fixed({cells}) then true else trace(\"\\n{FLOAT_MARK}{place}\\n\") endif"
                ),
            }
        })
    }

    /// Its name at these indices, such as `crew[Ann].shift`, and numbers that sort as it was declared.
    fn locate(&self, at: &[i64], names: &dyn Fn(&EnumName) -> Enum) -> (String, Vec<i64>) {
        let (mut text, mut rank, mut at) = (String::new(), Vec::new(), at.iter());
        for step in &self.path {
            match step {
                Step::Name { place, name } => {
                    text += &if rank.is_empty() { name.clone() } else { format!(".{name}") };
                    rank.push(*place as i64);
                }
                Step::Position(position) => {
                    text += &format!(".{position}");
                    rank.push(*position as i64);
                }
                Step::Inner => {}
                Step::Item(dimensions) => {
                    let mut indices = Vec::new();
                    for (dimension, &index) in dimensions.iter().zip(at.by_ref()) {
                        indices.push(name_in(&names(dimension), index));
                        rank.push(index);
                    }
                    text += &format!("[{}]", indices.join(","));
                }
            }
        }
        (text, rank)
    }
}

/// The leaves of a model's declarations, and the enums that they use.
pub(super) struct Declared {
    leaves: Vec<Leaf>,
    enums: Vec<String>,
}

impl Declared {
    pub(super) fn new(leaves: Vec<Leaf>) -> Self {
        let mut enums = BTreeSet::new();
        for leaf in &leaves {
            enums.extend(leaf.dimensions.iter().chain([&leaf.values]).flatten().cloned());
            for step in &leaf.path {
                if let Step::Item(dimensions) = step {
                    enums.extend(dimensions.iter().flatten().cloned());
                }
            }
        }
        Self { leaves, enums: enums.into_iter().collect() }
    }

    /// Items to put before the model, which record the domains of its integers.
    pub(super) fn domain_items(&self) -> String {
        let integers = self.leaves.iter().enumerate().filter(|(_, leaf)| leaf.kind == Kind::Int);
        let record =
            |key: &str, _: &str, cells: &str| format!("pleach_keep_domains({key}, {cells})");
        integers.map(|(place, leaf)| leaf.constraint(place, record)).collect()
    }

    /// Items to add to the model.
    pub(super) fn items(&self) -> String {
        let mut items = String::from(include_str!("declared.mzn"));
        if self.leaves.iter().any(|leaf| leaf.path.contains(&Step::Inner)) {
            items += include_str!("nested.mzn");
        }
        for (place, name) in self.enums.iter().enumerate() {
            items += &format!(
                "constraint forall(pleach_value in '{name}')(trace(\"\\n{ENUM_MARK}{place} \\(pleach_value)\\n\"));\n"
            );
        }
        for (place, leaf) in self.leaves.iter().enumerate() {
            items += &leaf.keeping(place);
        }
        items
    }

    /// Fails with the cause if the trace shows a float variable.
    pub(super) fn check_floats(&self, trace: &str) -> Result<(), String> {
        let place = trace.lines().find_map(|line| line.strip_prefix(FLOAT_MARK)?.parse().ok());
        let Some(leaf) = place.and_then(|place: usize| self.leaves.get(place)) else {
            return Ok(());
        };
        let (name, _) = leaf.locate(&[], &|_| None);
        Err(format!(
            "{name} is a float, and floats are not supported: Pleach has integer and Boolean variables only"
        ))
    }

    /// The names of each enum's values.
    fn enum_values(&self, trace: &str) -> Map<&str, Arc<[String]>> {
        let mut values = vec![Vec::new(); self.enums.len()];
        for line in trace.lines() {
            if let Some(rest) = line.strip_prefix(ENUM_MARK)
                && let Some((place, value)) = rest.split_once(' ')
                && let Some(names) =
                    place.parse().ok().and_then(|place: usize| values.get_mut(place))
            {
                names.push(value.trim_matches('\'').to_owned());
            }
        }
        self.enums.iter().map(String::as_str).zip(values.into_iter().map(Arc::from)).collect()
    }

    /// Gives the kept variables their names, in the order of the declarations.
    pub(super) fn named(&self, kept: Vec<Kept>, trace: &str) -> Vec<Output> {
        let enums = self.enum_values(trace);
        let names = |name: &EnumName| -> Enum { enums.get(name.as_deref()?).cloned() };
        let mut ranked = Vec::new();
        for Kept { is_occurrence, leaf, at, mut output } in kept {
            let Some(leaf) = self.leaves.get(leaf) else { continue };
            // The members of a set are its last dimension.
            let indices = leaf.dimensions.iter().chain([&leaf.values]);
            for (dimension, index) in output.dimensions.iter_mut().zip(indices) {
                dimension.names = names(index);
            }
            output.values = names(&leaf.values).filter(|_| !output.is_boolean);
            let (name, mut rank) = leaf.locate(&at, &names);
            output.name = if is_occurrence { format!("occurs({name})") } else { name };
            rank.push(is_occurrence.into());
            if !output.vars.is_empty() {
                ranked.push((rank, output));
            }
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        ranked.into_iter().map(|(_, output)| output).collect()
    }
}
