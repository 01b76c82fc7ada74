//! Place/transition nets in PNML. The `elements` of a net become a system, with a variable for each place.

mod elements;

use elements::{Elements, Node};
use pleach_base::{Map, excerpt};
use pleach_states::{System, Update};

use crate::xml::Xml;
use crate::{Input, Lines, ReadError, Result, VertexNames};

/// A net of a file.
#[derive(Clone, Debug)]
pub struct PetriNet {
    /// Its places and transitions.
    pub system: System,
    /// For each place: its id or its name, whichever the system does not have.
    pub aliases: Vec<Vec<String>>,
}

/// What an id stands for.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    Place(usize),
    Transition(usize),
    Reference(&'a str),
}

struct Ids<'a>(Map<&'a str, Meaning<'a>>);

impl<'a> Ids<'a> {
    fn of(net: &'a Elements, input: &Lines<'_>) -> Result<Self> {
        let places = net
            .places
            .iter()
            .enumerate()
            .map(|(number, (place, _))| (place, Meaning::Place(number)));
        let transitions = net
            .transitions
            .iter()
            .enumerate()
            .map(|(number, transition)| (transition, Meaning::Transition(number)));
        let references =
            net.references.iter().map(|(reference, id)| (reference, Meaning::Reference(id)));
        let mut ids = Map::default();
        for (node, meaning) in places.chain(transitions).chain(references) {
            if ids.insert(&*node.id, meaning).is_some() {
                return Err(input
                    .fault_on(node.line, format!("the id {} is used twice", excerpt(&node.id))));
            }
        }
        Ok(Self(ids))
    }

    /// The place or the transition that an id leads to, through any references. Those then lead there at once.
    fn find(&mut self, id: &'a str) -> Result<Meaning<'a>, String> {
        let mut way = vec![id];
        loop {
            let last = way[way.len() - 1];
            match self.0.get(last).copied() {
                None => {
                    return Err(format!(
                        "there is no place or transition with the id {}",
                        excerpt(last)
                    ));
                }
                Some(Meaning::Reference(_)) if way.len() > self.0.len() => {
                    return Err(format!(
                        "the references from {} go round in a circle",
                        excerpt(id)
                    ));
                }
                Some(Meaning::Reference(next)) => way.push(next),
                Some(meaning) => {
                    self.0.extend(way.into_iter().map(|id| (id, meaning)));
                    return Ok(meaning);
                }
            }
        }
    }
}

/// What each node is called, and its other text. A name serves only if it is no other node's name or id.
fn names<'a>(
    nodes: impl Iterator<Item = &'a Node> + Clone,
    input: &Lines<'_>,
) -> Result<Vec<(&'a str, Vec<String>)>> {
    let mut uses = Map::<&str, usize>::default();
    nodes
        .clone()
        .flat_map(|node| [&node.id, &node.name])
        .for_each(|text| *uses.entry(text).or_default() += 1);
    let called = |Node { id, name, line }: &'a Node| {
        let takes_name = !name.is_empty()
            && uses[&**name] == 1
            && input.options().names != Some(VertexNames::Id);
        let (own, other) = if takes_name { (name, id) } else { (id, name) };
        input.check_name(own, Some(*line))?;
        Ok((&**own, Vec::from_iter((!other.is_empty() && other != own).then(|| other.clone()))))
    };
    nodes.map(called).collect()
}

fn assemble(net: &Elements, input: &Lines<'_>) -> Result<PetriNet> {
    let (mut ids, mut updates) = (Ids::of(net, input)?, vec![Vec::new(); net.transitions.len()]);
    let mut taken = Map::<_, i64>::default();
    for arc in &net.arcs {
        let fault = |cause: String| input.fault_on(arc.line, cause);
        match (ids.find(&arc.source).map_err(fault)?, ids.find(&arc.target).map_err(fault)?) {
            (Meaning::Transition(transition), Meaning::Place(place)) => {
                updates[transition].push(Update::give(place, arc.weight))
            }
            // Two arcs from one place need the tokens of both.
            (Meaning::Place(place), Meaning::Transition(transition)) => {
                let total = taken.entry((transition, place)).or_default();
                *total = total
                    .checked_add(arc.weight)
                    .ok_or_else(|| fault("the weights of parallel arcs pass 64 bits".into()))?;
            }
            _ => return Err(fault("an arc must join a place and a transition".into())),
        }
    }
    taken.into_iter().for_each(|((transition, place), tokens)| {
        updates[transition].push(Update::take(place, tokens))
    });

    let (mut system, mut aliases) = (System::new(), Vec::new());
    for ((name, others), (place, tokens)) in
        names(net.places.iter().map(|place| &place.0), input)?.into_iter().zip(&net.places)
    {
        system
            .add_variable(name, *tokens)
            .map_err(|error| input.engine_fault(Some(place.line), error))?;
        aliases.push(others);
    }
    for (((name, _), updates), transition) in
        names(net.transitions.iter(), input)?.into_iter().zip(updates).zip(&net.transitions)
    {
        system
            .add_event(name, updates)
            .map_err(|error| input.engine_fault(Some(transition.line), error))?;
    }
    // A unit is only a hint, so one that was not kept up to date does no harm.
    for unit in &net.units {
        let place =
            |id| if let Ok(Meaning::Place(place)) = ids.find(id) { Some(place) } else { None };
        system
            .add_unit(&Vec::from_iter(unit.split_whitespace().filter_map(place)))
            .map_err(|error| input.engine_fault(None, error))?;
    }
    Ok(PetriNet { system, aliases })
}

/// Each net of a file, after its id. There is at least one.
pub fn read_pnml(input: Input<'_>) -> Result<Vec<(String, PetriNet)>, ReadError> {
    let mut input = Lines::new(input);
    input.heed_xml_declaration()?;
    let text = input.whole_text()?;
    let (mut xml, mut nets, mut bytes) = (Xml::new(&text, &["pnml"]), Vec::new(), text.len());
    while xml.child(&input)?.is_some() {
        while let Some(tag) = xml.child(&input)? {
            if tag.name == "net" {
                let net = elements::read_net(&tag, &mut xml, &input, &mut bytes)?;
                nets.push((tag.get("id").unwrap_or_default().into(), assemble(&net, &input)?));
            } else {
                xml.skip(&input)?;
            }
        }
    }
    if nets.is_empty() { Err(input.fault("expected <net>, but the file ends")) } else { Ok(nets) }
}
