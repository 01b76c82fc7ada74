//! Reading the nodes, as text or binary.

use std::io::{self, Read};

use pleach_base::Buffer;
use pleach_core::{BddKind, DiagramBuilder, Error, Kind, Manager, NodeId, Var, ZddKind, require};
use pleach_names::{Label, Names, Values};

use super::header::Header;
use crate::{Archive, Input, Lines, ReadError, excerpt};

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
        require!(
            node.is_some() && (edge > 0 || !self.is_zdd),
            "the edge {edge} leads to no earlier node"
        );
        Ok(if let Some(&Node::Decision(place, _)) = node { place } else { self.support })
    }

    fn add(&mut self, node: Node) -> Result<(), Error> {
        if let Node::Decision(place, [low, high]) = node {
            require!(
                place < self.place(low)?.min(self.place(high)?),
                "the node's variable is not above its children's"
            );
        }
        self.list.push(node)
    }

    /// A line is the node's number, perhaps a word on its variable, then its variable and two edges.
    fn add_line(&mut self, line: &str) -> Result<(), Error> {
        let unexpected = || {
            Error::InvalidArgument(format!(
                "expected node {}, found {}",
                self.list.len() + 1,
                excerpt(line)
            ))
        };
        let mut words = line.split_whitespace();
        let mut edge =
            || words.next_back().and_then(|word| word.parse::<i64>().ok()).ok_or_else(unexpected);
        let edges = [edge()?, edge()?];
        let var = words
            .next_back()
            .filter(|_| words.next().and_then(|id| id.parse().ok()) == Some(self.list.len() + 1));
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
            io::Result::Ok((
                code >> shift & 3,
                if matches!(code >> shift & 3, 1 | 2) { number(bytes)? } else { 1 },
            ))
        };
        let (var_code, var) = field(5)?;
        if var_code == 0 {
            return Ok(self.add(Node::Terminal(true)));
        }
        let [high, low] = [field(3)?, field(0)?]
            .map(|(code, number)| if code < 2 { number } else { (id - number).max(0) });
        Ok(self.place(low).and_then(|below| {
            let place = if var_code == 1 {
                var as usize
            } else {
                below.min(self.place(high)?).wrapping_sub(var as usize)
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
        let slot = |edge: i64, flip: usize| {
            (edge.unsigned_abs() as usize - 1, usize::from(edge < 0) ^ flip)
        };
        let mut made = Buffer::<[Option<NodeId>; 2]>::new(archive.manager().limits().memory());
        made.reset(self.list.len())?;
        let want = |made: &mut [[Option<NodeId>; 2]], (id, flip): (usize, usize)| {
            made[id][flip] = Some(NodeId::FALSE)
        };
        roots
            .iter()
            .try_for_each(|root| self.place(root.1).map(|_| want(&mut made, slot(root.1, 0))))?;
        for (id, flip) in (0..self.list.len()).rev().flat_map(|id| [(id, 0), (id, 1)]) {
            if let (Some(_), Node::Decision(_, edges)) = (made[id][flip], self.list[id]) {
                for edge in edges {
                    want(&mut made, slot(edge, flip));
                }
            }
        }
        let mut builder = DiagramBuilder::<K>::new(archive.manager());
        let get = |made: &[[Option<NodeId>; 2]], (id, flip): (usize, usize)| {
            made[id][flip].unwrap_or(NodeId::FALSE)
        };
        for (id, flip) in (0..self.list.len()).flat_map(|id| [(id, 0), (id, 1)]) {
            made[id][flip] = match (made[id][flip], self.list[id]) {
                (None, _) => None,
                (_, Node::Terminal(value)) => {
                    Some(if value == (flip == 0) { NodeId::TRUE } else { NodeId::FALSE })
                }
                (_, Node::Decision(place, edges)) => Some(builder.node(
                    support[place],
                    (0..).zip(edges.map(|edge| get(&made, slot(edge, flip)))),
                )?),
            };
        }
        let diagrams = builder
            .finish_all(&Vec::from_iter(roots.iter().map(|root| get(&made, slot(root.1, 0)))))?;
        roots
            .into_iter()
            .zip(diagrams)
            .try_for_each(|((name, _), diagram)| archive.add_root(name, diagram))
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
    match next()? {
        0 => [0x00, 0x0a, 0x0d, 0x1a]
            .get(usize::from(next()?))
            .copied()
            .ok_or_else(|| io::Error::other("an escape is unknown")),
        plain => Ok(plain),
    }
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
        let mut nodes = Nodes {
            list: Buffer::new(limits.limits().memory()),
            is_zdd: false,
            support: header.support.len(),
        };
        let failed = |input: &Lines<'_>, error: Error| {
            if error.is_limit() {
                input.too_large(error.to_string())
            } else {
                input.fault(error.to_string())
            }
        };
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
            added
                .and_then(
                    |()| if id.is_multiple_of(1024) { limits.limits().check() } else { Ok(()) },
                )
                .map_err(|error| failed(&input, error))?;
        }
        if !input.advance()? || input.line() != ".end" {
            return Err(input.fault(format!(
                "expected `.end` after {} nodes, found {}",
                header.nodes,
                excerpt(input.line())
            )));
        }
        while input.advance()? {
            if !input.line().is_empty() {
                return Err(input.fault("expected nothing after `.end`"));
            }
        }
        nodes.archive(header, limits).map_err(|error| failed(&input, error))
    }
}
