//! The places, transitions and arcs of a net, as its file has them. Editors add elements of their own. Those that could change the
//! markings are refused, and so is any that is not known here.

use pleach_base::excerpt;

use crate::error::mismatch;
use crate::xml::{Tag, Token, Xml};
use crate::{Lines, ReadError, Result};

/// About what a node or an arc takes, here and in the system.
const ITEM_BYTES: usize = 400;

/// Elements that have no bearing on the markings: drawings, notes, final markings, and the rates of a stochastic net.
const HARMLESS: [&str; 19] = [
    "arcpath",
    "comment",
    "definition",
    "description",
    "finalMarking",
    "finalmarkings",
    "graphics",
    "infiniteServer",
    "label",
    "labels",
    "name",
    "orientation",
    "rate",
    "rateparameter",
    "stategroup",
    "tagged",
    "token",
    "tokenclass",
    "toolspecific",
];

/// Elements that only a coloured net has.
const OF_COLOURS: [&str; 5] =
    ["condition", "declaration", "hlinitialMarking", "hlinscription", "type"];

/// Attributes in which some tools keep what bears on the markings.
const FOREIGN_ATTRIBUTES: [&str; 10] = [
    "capacity",
    "guard",
    "initialMarking",
    "inscription",
    "invariant",
    "marking",
    "multiplicity",
    "tokens",
    "value",
    "weight",
];

const COLOURED: &str =
    "this is a coloured net, and Pleach reads only place/transition nets: unfold it first";

pub(super) struct Node {
    pub(super) id: String,
    /// It may be empty.
    pub(super) name: String,
    pub(super) line: u64,
}

pub(super) struct Arc {
    pub(super) source: String,
    pub(super) target: String,
    pub(super) weight: i64,
    pub(super) line: u64,
}

#[derive(Default)]
pub(super) struct Elements {
    /// Each with its tokens.
    pub(super) places: Vec<(Node, i64)>,
    pub(super) transitions: Vec<Node>,
    /// Each with the id that it refers to.
    pub(super) references: Vec<(Node, String)>,
    pub(super) arcs: Vec<Arc>,
    /// The ids of each unit's places, with spaces between them.
    pub(super) units: Vec<String>,
}

struct Reader<'a, 'b> {
    xml: &'a mut Xml<'b>,
    input: &'a Lines<'a>,
    net: Elements,
    /// The priority of the transitions so far, and whether they are timed. If those differed, some would keep others from firing.
    urgency: Option<[String; 2]>,
    /// That of the tokens so far, if the file names one.
    colour: Option<String>,
}

impl Reader<'_, '_> {
    fn fault(&self, tag: &Tag, cause: impl Into<String>) -> ReadError {
        self.input.fault_on(tag.line, cause.into())
    }

    fn attribute(&self, tag: &Tag, name: &str) -> Result<String> {
        tag.get(name)
            .map(str::to_owned)
            .ok_or_else(|| self.fault(tag, format!("this {} has no {name}", tag.name)))
    }

    fn unsupported(&self, tag: &Tag, what: &str, name: &str) -> ReadError {
        self.fault(
            tag,
            format!(
                "the {what} {} is no part of a place/transition net, and is not supported",
                excerpt(name)
            ),
        )
    }

    fn check_attributes(&self, tag: &Tag) -> Result<()> {
        let foreign = FOREIGN_ATTRIBUTES.iter().find(|name| tag.get(name).is_some());
        foreign.map_or(Ok(()), |name| Err(self.unsupported(tag, "attribute", name)))
    }

    /// The text of a label, which PIPE and older editors have as a `value`.
    fn text(&mut self) -> Result<String> {
        self.xml.text(self.input, |name| matches!(name, "text" | "value"))
    }

    /// The same for a label whose text must not be missed, so that any other form of it is refused.
    fn strict_text(&mut self, tag: &Tag) -> Result<String> {
        self.check_attributes(tag)?;
        let mut text = String::new();
        loop {
            match self.xml.next(self.input)? {
                Some(Token::Text(part)) => text += &part,
                Some(Token::Start(child)) => match &*child.name {
                    "text" | "token" | "value" => {
                        text += &format!(" {} ", self.strict_text(&child)?)
                    }
                    "graphics" | "toolspecific" => self.xml.skip(self.input)?,
                    name => return Err(self.unsupported(&child, "element", name)),
                },
                Some(Token::End) | None => return Ok(text.trim().into()),
            }
        }
    }

    /// A label's number, unless it is empty. PIPE writes the colour of its tokens before each.
    fn tokens(&mut self, tag: &Tag) -> Result<Option<i64>> {
        let text = self.strict_text(tag)?;
        let digits = match text.split_once(',').filter(|_| text.starts_with(char::is_alphabetic)) {
            _ if text.is_empty() => return Ok(None),
            Some((colour, digits))
                if *self.colour.get_or_insert(colour.into()) == colour && !digits.contains(',') =>
            {
                digits.trim()
            }
            Some(_) => return Err(self.fault(tag, COLOURED)),
            None => &text,
        };
        let tokens = digits.parse().ok().filter(|&tokens| tokens >= 0);
        tokens.map(Some).ok_or_else(|| {
            self.fault(tag, mismatch("a number of tokens, from 0 and below 2^63", &text))
        })
    }

    /// Passes over an element that is not read, if it is harmless.
    fn pass(&mut self, tag: &Tag) -> Result<()> {
        match &*tag.name {
            name if HARMLESS.contains(&name) => self.xml.skip(self.input),
            name if OF_COLOURS.contains(&name) => Err(self.fault(tag, COLOURED)),
            name => Err(self.unsupported(tag, "element", name)),
        }
    }

    /// Reads a place, a transition or a reference. `label` reads each child but the name.
    fn node(
        &mut self,
        tag: &Tag,
        mut label: impl FnMut(&mut Self, &Tag) -> Result<()>,
    ) -> Result<Node> {
        self.check_attributes(tag)?;
        let mut node = Node { id: self.attribute(tag, "id")?, name: String::new(), line: tag.line };
        while let Some(child) = self.xml.child(self.input)? {
            if child.name == "name" {
                node.name = self.text()?;
            } else {
                label(self, &child)?;
            }
        }
        Ok(node)
    }

    fn place(&mut self, tag: &Tag) -> Result<()> {
        let mut tokens = None;
        let node = self.node(tag, |reader, child| match &*child.name {
            "initialMarking" if tokens.is_some() => Err(reader.fault(child, "the place has two initial markings")),
            "initialMarking" => reader.tokens(child).map(|read| tokens = read),
            "capacity" => match reader.tokens(child)? {
                None | Some(0) => Ok(()),
                Some(_) => Err(reader.fault(child, "the capacity of a place is not supported: add a place that counts the free room")),
            },
            _ => reader.pass(child),
        })?;
        self.net.places.push((node, tokens.unwrap_or(0)));
        Ok(())
    }

    fn transition(&mut self, tag: &Tag) -> Result<()> {
        let mut urgency = [tag.get("priority").unwrap_or_default().to_owned(), String::new()];
        let node = self.node(tag, |reader, child| match &*child.name {
            "priority" => reader.text().map(|text| urgency[0] = text),
            "timed" => reader.text().map(|text| urgency[1] = text),
            _ => reader.pass(child),
        })?;
        if self.urgency.replace(urgency.clone()).is_some_and(|other| other != urgency) {
            return Err(self.fault(
                tag,
                "priorities are not supported, and nor is a mix of timed and immediate transitions",
            ));
        }
        self.net.transitions.push(node);
        Ok(())
    }

    fn check_kind(&self, arc: &Tag, kind: &str) -> Result<()> {
        if ["", "normal", "regular"].contains(&&*kind.to_lowercase()) {
            return Ok(());
        }
        Err(self.fault(
            arc,
            format!("an arc of the kind {} is not supported, only ordinary ones", excerpt(kind)),
        ))
    }

    fn arc(&mut self, tag: &Tag) -> Result<()> {
        self.check_attributes(tag)?;
        self.check_kind(tag, tag.get("type").unwrap_or_default())?;
        let (source, target, mut weight) =
            (self.attribute(tag, "source")?, self.attribute(tag, "target")?, None);
        while let Some(child) = self.xml.child(self.input)? {
            match &*child.name {
                "inscription" if weight.is_some() => {
                    return Err(self.fault(&child, "the arc has two weights"));
                }
                "inscription" => weight = self.tokens(&child)?,
                "type" | "arctype" => {
                    let text = self.text()?;
                    self.check_kind(&child, child.get("value").unwrap_or(&text))?;
                }
                _ => self.pass(&child)?,
            }
        }
        self.net.arcs.push(Arc { source, target, weight: weight.unwrap_or(1), line: tag.line });
        Ok(())
    }

    /// The `places` of the units, at any depth of a `nupn` section.
    fn units(&mut self) -> Result<()> {
        let mut depth = 1;
        while depth > 0 {
            match self.xml.child(self.input)? {
                Some(child) if child.name == "places" => {
                    self.net.units.push(self.xml.text(self.input, |_| false)?)
                }
                Some(_) => depth += 1,
                None => depth -= 1,
            }
        }
        Ok(())
    }

    /// Reads the children of the net and of all its pages.
    fn pages(&mut self, bytes: &mut usize) -> Result<()> {
        let mut depth = 1;
        while depth > 0 {
            let Some(tag) = self.xml.child(self.input)? else {
                depth -= 1;
                continue;
            };
            *bytes += ITEM_BYTES;
            self.input.check_size(*bytes)?;
            match &*tag.name {
                "page" => depth += 1,
                "place" => self.place(&tag)?,
                "transition" => self.transition(&tag)?,
                "arc" => self.arc(&tag)?,
                "referencePlace" | "referenceTransition" => {
                    let reference = (self.node(&tag, Self::pass)?, self.attribute(&tag, "ref")?);
                    self.net.references.push(reference);
                }
                "toolspecific" if tag.get("tool") == Some("nupn") => self.units()?,
                _ => self.pass(&tag)?,
            }
        }
        Ok(())
    }
}

/// Reads to the end of the net that `tag` starts. `bytes` is what the file has taken so far.
pub(super) fn read_net(
    tag: &Tag,
    xml: &mut Xml<'_>,
    input: &Lines<'_>,
    bytes: &mut usize,
) -> Result<Elements> {
    let mut reader = Reader { xml, input, net: Elements::default(), urgency: None, colour: None };
    let kind = tag.get("type").unwrap_or_default().to_lowercase();
    if ["symmetricnet", "highlevel", "hlpng"].iter().any(|mark| kind.contains(mark)) {
        return Err(reader.fault(tag, COLOURED));
    }
    reader.pages(bytes)?;
    Ok(reader.net)
}
