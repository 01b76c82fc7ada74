//! XML as a stream of tags and text, each with its line.

use pleach_base::Map;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::error::mismatch;
use crate::{Lines, Result};

/// Deeper elements are refused, as a reader may recurse, or look at all elements around one. That is far past any real file.
const DEEPEST: usize = 1000;

/// About what an [`Element`] takes, with its table of attributes and what a reader makes of it.
const ELEMENT_BYTES: usize = 800;

/// The start of an element.
pub(crate) struct Tag {
    /// Without its namespace.
    pub(crate) name: String,
    pub(crate) attributes: Map<String, String>,
    pub(crate) line: u64,
}

impl Tag {
    fn of(start: &BytesStart<'_>, line: u64) -> Result<Self, quick_xml::Error> {
        let mut attributes = Map::default();
        for attribute in start.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0)?.into_owned();
            attributes.insert(attribute.key.as_ref().to_owned(), value);
        }
        Ok(Self { name: start.local_name().as_ref().to_owned(), attributes, line })
    }

    pub(crate) fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }
}

/// An element with all that is in it.
pub(crate) struct Element {
    pub(crate) tag: Tag,
    pub(crate) children: Vec<Element>,
    /// That outside its children.
    pub(crate) text: String,
}

impl Element {
    /// The outermost element of a file, which has one of these names.
    pub(crate) fn read(input: &mut Lines<'_>, roots: &'static [&'static str]) -> Result<Self> {
        input.heed_xml_declaration()?;
        let text = input.whole_text()?;
        let (mut xml, mut open, mut root) = (Xml::new(&text, roots), Vec::<Self>::new(), None);
        let mut bytes = 2 * text.len();
        while let Some(token) = xml.next(input)? {
            match token {
                Token::Start(tag) if root.is_some() => {
                    return Err(input.fault_on(tag.line, "a second document follows the first"));
                }
                Token::Start(tag) => {
                    bytes += ELEMENT_BYTES;
                    input.check_size(bytes)?;
                    open.push(Self { tag, children: Vec::new(), text: String::new() });
                }
                Token::Text(part) => match open.last_mut() {
                    Some(element) if !element.text.is_empty() => element.text += &part,
                    Some(element) => element.text += part.trim_start(),
                    None => {}
                },
                Token::End => match (open.pop(), open.last_mut()) {
                    (ended, Some(parent)) => parent.children.extend(ended),
                    (ended, None) => root = ended,
                },
            }
        }
        root.ok_or_else(|| input.fault(format!("expected <{}>, but the file ends", roots[0])))
    }

    pub(crate) fn name(&self) -> &str {
        &self.tag.name
    }

    /// Its children, without those of these names.
    pub(crate) fn children_except(&self, names: &[&str]) -> Vec<&Self> {
        self.children.iter().filter(|child| !names.contains(&child.name())).collect()
    }
}

pub(crate) enum Token<'a> {
    Start(Tag),
    /// An empty element has one too.
    End,
    /// One text may come in several parts.
    Text(std::borrow::Cow<'a, str>),
}

pub(crate) struct Xml<'a> {
    text: &'a str,
    reader: quick_xml::Reader<&'a [u8]>,
    /// The outermost element must have one of these names. The first is the usual one.
    roots: &'static [&'static str],
    depth: usize,
    /// The line at so many bytes.
    line: u64,
    counted: usize,
}

impl<'a> Xml<'a> {
    pub(crate) fn new(text: &'a str, roots: &'static [&'static str]) -> Self {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { text, reader, roots, depth: 0, line: 1, counted: 0 }
    }

    /// There is none at the end of the file, where every element has ended. `input` makes the errors.
    pub(crate) fn next(&mut self, input: &Lines<'_>) -> Result<Option<Token<'a>>> {
        loop {
            let start = self.reader.buffer_position() as usize;
            let passed = &self.text.as_bytes()[std::mem::replace(&mut self.counted, start)..start];
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
            let (line, root) = (self.line, self.roots[0]);
            let fault = |cause: String| input.fault_on(line, cause);
            return Ok(Some(
                match self.reader.read_event().map_err(|error| fault(error.to_string()))? {
                    Event::Start(_) if self.depth > DEEPEST => {
                        return Err(fault(format!("the elements are nested over {DEEPEST} deep")));
                    }
                    Event::Start(start) => {
                        let tag =
                            Tag::of(&start, line).map_err(|error| fault(error.to_string()))?;
                        if self.depth == 0 && !self.roots.contains(&&*tag.name) {
                            return Err(fault(mismatch(&format!("<{root}>"), &tag.name)));
                        }
                        self.depth += 1;
                        Token::Start(tag)
                    }
                    Event::End(_) => {
                        self.depth -= 1;
                        Token::End
                    }
                    Event::Text(part) => Token::Text(part.into_inner()),
                    Event::CData(part) => Token::Text(part.into_inner()),
                    Event::GeneralRef(name) => {
                        let written = format!("&{};", &*name);
                        let text = quick_xml::escape::unescape(&written)
                            .map_err(|error| fault(error.to_string()))?;
                        Token::Text(text.into_owned().into())
                    }
                    Event::Eof if self.depth > 0 => {
                        return Err(input.fault(format!(
                            "expected </{root}>, but the file ends: is it cut off?"
                        )));
                    }
                    Event::Eof => return Ok(None),
                    _ => continue,
                },
            ));
        }
    }

    /// The next child of the present element, unless that ends first. The child is then the present one.
    pub(crate) fn child(&mut self, input: &Lines<'_>) -> Result<Option<Tag>> {
        loop {
            match self.next(input)? {
                Some(Token::Start(tag)) => return Ok(Some(tag)),
                Some(Token::Text(_)) => {}
                Some(Token::End) | None => return Ok(None),
            }
        }
    }

    /// Goes to the end of the present element. Returns its text, with that of each descendant whose name and whose parents' pass.
    pub(crate) fn text(&mut self, input: &Lines<'_>, passes: fn(&str) -> bool) -> Result<String> {
        let (depth, mut text, mut hidden_from) = (self.depth, String::new(), usize::MAX);
        while self.depth >= depth {
            match self.next(input)? {
                Some(Token::Start(tag)) if !passes(&tag.name) => {
                    hidden_from = hidden_from.min(self.depth)
                }
                Some(Token::End) if self.depth < hidden_from => hidden_from = usize::MAX,
                Some(Token::Text(part)) if hidden_from == usize::MAX => text += &part,
                _ => {}
            }
        }
        Ok(text.trim().into())
    }

    /// Goes to the end of the present element.
    pub(crate) fn skip(&mut self, input: &Lines<'_>) -> Result<()> {
        self.text(input, |_| false).map(drop)
    }
}
