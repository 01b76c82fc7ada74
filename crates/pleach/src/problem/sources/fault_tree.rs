//! Fault trees, as gates whose inputs have chances.

use pleach_base::Setting::{Data, MissionTime, Root};
use pleach_formats::{FaultTrees, Format, Input};
use pleach_names::Names;

use super::circuit;
use super::kind::Kind;
use crate::problem::error::{Result, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Lazy, Source};

pub(super) const KINDS: &[Kind] =
    &[Kind::file(Format::OpenPsa, "a fault tree", &["opsa"], &[Data, MissionTime, Root], read)
        .or_called(&["opsa", "mef"])];

fn read(input: Input<'_>, _: Format, options: &ProblemBuilder) -> Result<Source> {
    if let Some(hours) = options.mission_time.filter(|hours| !(0.0..f64::INFINITY).contains(hours))
    {
        return Err(misuse!("{}: expected a number of hours, found {hours}", MissionTime));
    }
    let others = options.data.iter().map(|path| options.input(path));
    let trees = FaultTrees::read([Ok(input)].into_iter().chain(others).collect::<Result<_>>()?)?;
    let roots = match options.root.as_deref().and_then(|name| trees.gate_named(name)) {
        Some(gate) => vec![gate],
        None => options.chosen(&trees.tops())?,
    };
    let (netlist, chances) = trees.netlist(&roots, options.mission_time)?;
    let mut source = circuit::source(netlist);
    let mut names = Names::clone(source.names.get(&options.manager)?);
    names.attributes.insert(Names::PROBABILITY.into(), chances);
    names.meaning.has_chances = true;
    source.forms.modules.iter_mut().for_each(|modules| modules.is_first_choice = true);
    Ok(Source { meaning: names.meaning, names: Lazy::Ready(names.into()), ..source })
}
