//! The types of a model's declarations, as `minizinc --model-types-only` lists them, taken apart into
//! leaves: the parts that are no tuple, record or array of arrays.

use serde_json::Value;

/// The enum of a value or of an index, if it has one.
pub(super) type EnumName = Option<String>;

/// One step on the way from a model to a leaf.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// A declaration, which is always the first step, or a field of a record.
    Name { place: usize, name: String },
    /// A field of a tuple, from 1.
    Position(usize),
    /// An item of an array with these dimensions.
    Item(Vec<EnumName>),
    /// Into an array that is an item of another. MiniZinc lists it as a tuple of one field, and so
    /// cannot be told from that.
    Inner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Int,
    Bool,
    OptionalInt,
    OptionalBool,
    Set,
    Float,
}

/// A value or an array of values. It may be a parameter: MiniZinc lists those too, with no mark.
#[derive(Debug, PartialEq)]
pub(super) struct Leaf {
    pub(super) path: Vec<Step>,
    pub(super) kind: Kind,
    pub(super) dimensions: Vec<EnumName>,
    pub(super) values: EnumName,
}

fn unquoted(name: &str) -> String {
    name.trim_matches('\'').to_owned()
}

/// Adds the leaves of the type `listed`, which `path` leads to. An error is the type that is not known.
fn add_leaves(
    listed: &Value,
    mut path: Vec<Step>,
    enum_of: &dyn Fn(&Value) -> EnumName,
    leaves: &mut Vec<Leaf>,
) -> Result<(), String> {
    let count = listed["dim"].as_u64().unwrap_or(0) as usize;
    let dimensions = Vec::from_iter((0..count).map(|place| enum_of(&listed["dims"][place])));
    let (is_set, is_optional) = (listed["set"] == true, listed["optional"] == true);
    let mut fields = Vec::new();
    let kind = match (listed["type"].as_str().unwrap_or_default(), &listed["field_types"]) {
        // The language has no variables of these types.
        ("string" | "ann", _) => return Ok(()),
        ("int", _) if is_set && is_optional => return Ok(()),
        ("bool" | "float", _) if is_set => return Ok(()),

        ("int", _) if is_set => Some(Kind::Set),
        ("int", _) if is_optional => Some(Kind::OptionalInt),
        ("int", _) => Some(Kind::Int),
        ("bool", _) if is_optional => Some(Kind::OptionalBool),
        ("bool", _) => Some(Kind::Bool),
        ("float", _) => Some(Kind::Float),
        ("tuple", Value::Array(types)) if !is_set && !is_optional => {
            let is_nested = count > 0 && types.len() == 1 && types[0]["dim"].as_u64() > Some(0);
            for (place, field) in types.iter().enumerate() {
                let step = if is_nested { Step::Inner } else { Step::Position(place + 1) };
                fields.push((step, field));
            }
            None
        }
        ("record", Value::Object(types)) if !is_set && !is_optional => {
            for (place, (name, field)) in types.iter().enumerate() {
                fields.push((Step::Name { place, name: unquoted(name) }, field));
            }
            None
        }
        _ => return Err(listed.to_string()),
    };
    if let Some(kind) = kind {
        leaves.push(Leaf { path, kind, dimensions, values: enum_of(&listed["enum_type"]) });
        return Ok(());
    }
    if count > 0 {
        path.push(Step::Item(dimensions));
    }
    for (step, field) in fields {
        add_leaves(field, [&path[..], &[step]].concat(), enum_of, leaves)?;
    }
    Ok(())
}

/// The leaves of all declarations in turn. An error is its cause.
pub(super) fn parse(listed: &str) -> Result<Vec<Leaf>, String> {
    let listed: Value = serde_json::from_str(listed)
        .map_err(|error| format!("MiniZinc's list of its types cannot be read: {error}"))?;
    let declarations = listed["var_types"]["vars"]
        .as_object()
        .ok_or("MiniZinc's list of its types has no declarations")?;
    let enum_of = |name: &Value| {
        let name = unquoted(name.as_str()?);
        let is_declared =
            declarations.contains_key(&name) || declarations.contains_key(&format!("'{name}'"));
        is_declared.then_some(name)
    };
    let mut leaves = Vec::new();
    for (place, (name, declared)) in declarations.iter().enumerate() {
        let path = vec![Step::Name { place, name: unquoted(name) }];
        add_leaves(declared, path, &enum_of, &mut leaves)
            .map_err(|unknown| format!("{name} has a type that Pleach does not know: {unknown}"))?;
    }
    Ok(leaves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_type_is_an_error_wherever_it_is() {
        let unknown = [
            r#"{"type": "graph"}"#,
            r#"{"dim": 1}"#,
            r#"{"type": "tuple"}"#,
            r#"{"type": "tuple", "optional": true, "field_types": [{"type": "int"}]}"#,
            r#"{"type": "record", "field_types": {"a": {"type": "int"}, "b": {"type": "graph"}}}"#,
        ];
        for listed in unknown {
            let cause = parse(&format!(r#"{{"var_types": {{"vars": {{"x": {listed}}}}}}}"#));
            assert!(
                cause.unwrap_err().starts_with("x has a type that Pleach does not"),
                "{listed}"
            );
        }
        assert!(parse("{}").unwrap_err().contains("no declarations"));
    }
}
