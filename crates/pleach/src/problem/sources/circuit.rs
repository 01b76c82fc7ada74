//! Logic circuits, as gates and as clauses.

use std::sync::Arc;

use pleach_base::Setting::{self, IgnoreClocks, Initial, Root, Top};
use pleach_formats::{Format, Input, read_netlist};
use pleach_logic::netlist::Netlist;
use pleach_names::{Label, Names, Values};

use super::kind::Kind;
use crate::problem::error::Result;
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Forms, Lazy, ModuleForm, Source};

const SETTINGS: &[Setting] = &[Root, Top, Initial, IgnoreClocks];

pub(super) const KINDS: &[Kind] = &[
    Kind::file(Format::Aiger, "a circuit", &["aag", "aig"], SETTINGS, read)
        .or_called(&["aig", "aag"]),
    Kind::file(Format::Blif, "a circuit", &["blif"], SETTINGS, read),
    Kind::file(Format::Bench, "a circuit", &["bench"], SETTINGS, read),
];

fn read(input: Input<'_>, format: Format, options: &ProblemBuilder) -> Result<Source> {
    let netlist = read_netlist(input, format)?;
    Ok(source(Netlist { outputs: options.chosen(&netlist.outputs)?, ..netlist }))
}

pub(crate) fn source(netlist: Netlist) -> Source {
    let netlist = Arc::new(netlist);
    let (named, gates) = (Arc::clone(&netlist), Arc::clone(&netlist));
    let names = move || {
        let label = |(name, aliases): (&String, &Vec<String>)| {
            Label::new(name, Values::Boolean).with_aliases(aliases.clone())
        };
        Names::from_iter(named.names.iter().zip(&named.aliases).map(label))
    };
    let clauses = match netlist.outputs[..] {
        [(_, output)] => Some(Lazy::new(move |_| gates.gates.to_cnf(&[output.wire]))),
        _ => None,
    };
    let (variables, modules) = (netlist.names.len(), clauses.is_some().then(ModuleForm::default));
    let forms = Forms { netlist: Some(netlist), modules, clauses, ..Forms::default() };
    Source::unnamed(variables, names, forms)
}
