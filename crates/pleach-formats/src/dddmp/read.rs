//! Reading the nodes, as text or binary.

use std::io::{self, Read};

use pleach_base::Buffer;
use pleach_core::{BddKind, DiagramBuilder, Error, Kind, Manager, NodeId, Var, ZddKind, require};
use pleach_names::{Label, Names, Values};

use super::header::Header;
use crate::error::mismatch;
use crate::{Archive, Input, Lines, ReadError};

#[derive(Clone, Copy)]
enum Node {
    Terminal(bool),
    /// The variable's place in the support, and the edges for 0 and 1.
    Decision(usize, [i64; 2]),
}

struct Nodes {
    list: Buffer<Node>,
    /// Whether the terminals are those of OxiDD's ZDDs.
    is_zdd: bool,
    support: usize,
}

impl Nodes {
    /// The place in the support of the node that an edge leads to.
    fn place(&self, edge: i64) -> Result<usize, Error> {
        let node = (edge.unsigned_abs() as usize).checked_sub(1).and_then(|id| self.list.get(id));
        let is_sound = node.is_some() && (edge > 0 || !self.is_zdd);
        require!(is_sound, "the edge {edge} leads to no earlier node");
        Ok(if let Some(&Node::Decision(place, _)) = node { place } else { self.support })
    }

    fn add(&mut self, node: Node) -> Result<(), Error> {
        if let Node::Decision(place, [low, high]) = node {
            let below = self.place(low)?.min(self.place(high)?);
            require!(place < below, "the node's variable is not above its children's");
        }
        self.list.push(node)
    }

    /// A line is the node's number, perhaps a word on its variable, then its variable and two edges.
    fn add_line(&mut self, line: &str) -> Result<(), Error> {
        let id = self.list.len() + 1;
        let unexpected = || Error::InvalidArgument(mismatch(&format!("node {id}"), line));
        let mut words = line.split_whitespace();
        let mut edge = || words.next_back()?.parse::<i64>().ok();
        let edges = [edge().ok_or_else(unexpected)?, edge().ok_or_else(unexpected)?];
        let var = words.next_back().filter(|_| words.next().map(str::parse) == Some(Ok(id)));
        let node = match (var.ok_or_else(unexpected)?, edges) {
            ("T" | "1" | "B", [0, 0]) => Node::Terminal(true),
            ("F" | "0" | "E", [0, 0]) => Node::Terminal(false),
            (var, _) => Node::Decision(var.parse().map_err(|_| unexpected())?, edges),
        };
        self.is_zdd |= matches!(var, Some("B" | "E"));
        self.add(node)
    }

    /// A first byte says how the variable and each edge are given: as the terminal, as a number, as a
    /// distance, or as a distance of 1.
    fn add_coded(&mut self, bytes: &mut impl Read) -> io::Result<Result<(), Error>> {
        let (code, id) = (byte(bytes)?, self.list.len() as i64 + 1);
        let mut field = |shift: u8| {
            let form = code >> shift & 3;
            io::Result::Ok((form, if matches!(form, 1 | 2) { number(bytes)? } else { 1 }))
        };
        let (var_code, var) = field(5)?;
        if var_code == 0 {
            return Ok(self.add(Node::Terminal(true)));
        }
        let [high, low] = [field(3)?, field(0)?]
            .map(|(code, number)| if code < 2 { number } else { (id - number).max(0) });
        Ok(self.place(low).and_then(|below| {
            let place = match var_code {
                1 => var as usize,
                _ => below.min(self.place(high)?).wrapping_sub(var as usize),
            };
            self.add(Node::Decision(place, [if code & 4 == 0 { low } else { -low }, high]))
        }))
    }

    /// The roots. Only the nodes and complements that they lead to are made.
    fn build<K: Kind>(
        &self,
        archive: &mut Archive,
        support: &[Var],
        roots: Vec<(String, i64)>,
    ) -> Result<(), Error> {
        // Each node has a slot, and its complement has the next.
        let slot = |edge: i64| 2 * (edge.unsigned_abs() as usize - 1) + usize::from(edge < 0);
        let mut made = Buffer::<Option<NodeId>>::new(archive.manager().limits().memory());
        made.reset(2 * self.list.len())?;
        for &(_, root) in &roots {
            self.place(root)?;
            made[slot(root)] = Some(NodeId::FALSE);
        }
        for parent in (0..made.len()).rev() {
            if let (Some(_), Node::Decision(_, edges)) = (made[parent], self.list[parent / 2]) {
                for edge in edges {
                    made[slot(edge) ^ (parent & 1)] = Some(NodeId::FALSE);
                }
            }
        }
        let mut builder = DiagramBuilder::<K>::new(archive.manager());
        for parent in 0..made.len() {
            let flip = parent & 1;
            let child = |edge| made[slot(edge) ^ flip].unwrap_or(NodeId::FALSE);
            made[parent] = Some(match self.list[parent / 2] {
                _ if made[parent].is_none() => continue,
                Node::Terminal(value) if value == (flip == 0) => NodeId::TRUE,
                Node::Terminal(_) => NodeId::FALSE,
                Node::Decision(place, edges) => {
                    builder.node(support[place], (0..).zip(edges.map(child)))?
                }
            });
        }
        let tops = roots.iter().map(|&(_, root)| made[slot(root)].unwrap_or(NodeId::FALSE));
        let diagrams = builder.finish_all(&Vec::from_iter(tops))?;
        roots
            .into_iter()
            .zip(diagrams)
            .try_for_each(|((name, _), root)| archive.add_root(name, root))
    }

    fn archive(&self, header: Header, limits: &Manager) -> Result<Archive, Error> {
        let manager = limits.sibling();
        let vars = manager.add_vars(&vec![2; header.order.len()])?;
        let of_ids = |ids: &[usize]| Vec::from_iter(ids.iter().map(|&id| vars[id]));
        manager.reorder(&of_ids(&header.order))?;
        let label = |(number, name)| Label::numbered(number, name, Values::Boolean);
        let mut names = Names::from_iter((1..).zip(header.names).map(label));
        names.doubt = header.doubt_about_names;
        let mut archive = Archive::named(&manager, &vars, names)?;
        let build = if self.is_zdd { Self::build::<ZddKind> } else { Self::build::<BddKind> };
        build(self, &mut archive, &of_ids(&header.support), header.roots)?;
        Ok(archive)
    }
}

/// The bytes that a text editor would change are written as a 0 and a second byte.
fn byte(bytes: &mut impl Read) -> io::Result<u8> {
    let mut next = || {
        let mut byte = [0];
        bytes.read_exact(&mut byte).map(|()| byte[0])
    };
    let escaped = match next()? {
        0 => [0x00, 0x0a, 0x0d, 0x1a].get(usize::from(next()?)),
        plain => return Ok(plain),
    };
    escaped.copied().ok_or_else(|| io::Error::other("an escape is unknown"))
}

/// Seven bits in each byte, the highest first, above a bit that says whether more follow.
fn number(bytes: &mut impl Read) -> io::Result<i64> {
    let mut number = 0;
    for _ in 0..8 {
        let byte = byte(bytes)?;
        number = number << 7 | i64::from(byte >> 1);
        if byte & 1 == 0 {
            return Ok(number);
        }
    }
    Err(io::Error::other("a number is too long"))
}

impl Archive {
    /// Reads a DDDMP file of version 1.0 to 3.0, text or binary, into a new manager, which has the
    /// limits of `limits`. Variables with no name are numbered from 1.
    pub fn read_dddmp(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let header = Header::read(&mut input)?;
        let list = Buffer::new(limits.limits().memory());
        let mut nodes = Nodes { list, is_zdd: false, support: header.support.len() };
        for id in 1..=header.nodes {
            let cut = || format!("the file ends at node {id} of {}: is it cut off?", header.nodes);
            let added = if header.is_binary {
                nodes.add_coded(input.bytes()?).map_err(|error| match error.kind() {
                    io::ErrorKind::UnexpectedEof => input.fault(cut()),
                    io::ErrorKind::FileTooLarge => input.unreadable(&error),
                    _ => input.fault(format!("node {id} cannot be read: {error}")),
                })?
            } else if input.advance()? {
                nodes.add_line(input.line())
            } else {
                return Err(input.fault(cut()));
            };
            let check = |()| if id.is_multiple_of(1024) { limits.limits().check() } else { Ok(()) };
            added.and_then(check).map_err(|error| input.engine_fault(input.place(), error))?;
        }
        if !input.advance()? || input.line() != ".end" {
            return Err(input.unexpected(&format!("`.end` after {} nodes", header.nodes)));
        }
        while input.advance()? {
            if !input.line().is_empty() {
                return Err(input.fault("expected nothing after `.end`"));
            }
        }
        nodes.archive(header, limits).map_err(|error| input.engine_fault(input.place(), error))
    }
}
