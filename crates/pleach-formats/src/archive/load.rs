//! Reading a `.pleach` file. Nothing is allocated for a size that the file only claims.

use std::io::{self, Read};

use pleach_base::{Buffer, Charge};
use pleach_core::{
    AnyDiagram, BddKind, BigInt, DiagramBuilder, Encoding, Error, Kind, Listed, Listing, MAX_VARS,
    Manager, MddKind, Mtdd, NodeId, Number, Var, ZddKind,
};
use pleach_logic::dnnf::{Gate, GateReader, Wire};
use pleach_names::{Label, Names, Values, Weights};

use super::notes::typed;
use super::{Archive, DnnfArchive, sizes, sorted};
use crate::{Input, Lines, ReadError};

pub(crate) const MAGIC: &[u8] = b"\x89PLEACH\n";
/// A file has the first version that can hold what it has.
pub(super) const DIAGRAMS_VERSION: usize = 1;
pub(super) const DNNF_VERSION: usize = 2;
pub(super) const MTDDS_VERSION: usize = 3;
pub(super) static CHECKSUM: crc::Crc<u64, crc::Table<16>> =
    crc::Crc::<u64, crc::Table<16>>::new(&crc::CRC_64_XZ);

/// What an item of a list takes, beside any text.
const ITEM_BYTES: usize = 128;

/// What a `.pleach` file holds.
#[derive(Clone)]
pub enum Saved {
    /// In versions 1 and 3.
    Diagrams(Archive),
    /// In version 2.
    Dnnf(DnnfArchive),
}

enum Fault {
    Io(io::Error),
    Damaged,
    Engine(Error),
    Foreign(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if error.is_limit() { Self::Engine(error) } else { Self::Damaged }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

type Result<T, E = Fault> = std::result::Result<T, E>;

/// Hands out the bytes of a stream, and sums those that it has handed out.
struct Summing<R> {
    input: R,
    buffer: Vec<u8>,
    used: usize,
    before: u64,
    sum: crc::Digest<'static, u64, crc::Table<16>>,
}

impl<R: Read> Summing<R> {
    fn sum(&self) -> u64 {
        let mut sum = self.sum.clone();
        sum.update(&self.buffer[..self.used]);
        sum.finalize()
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.sum.update(&self.buffer);
        self.before += std::mem::take(&mut self.used) as u64;
        self.buffer.clear();
        self.input.by_ref().take(1 << 16).read_to_end(&mut self.buffer).map(drop)
    }
}

impl<R: Read> Read for Summing<R> {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.used == self.buffer.len() {
            self.refill()?;
        }
        (&self.buffer[self.used..]).read(bytes).inspect(|read| self.used += read)
    }
}

/// A file has numbers with gaps between them as their texts.
fn values_of(texts: Vec<String>) -> Values {
    let number =
        |text: &String| text.parse().ok().filter(|number: &i64| number.to_string() == *text);
    match texts.iter().map(number).collect::<Option<Vec<i64>>>() {
        Some(numbers) if numbers.is_sorted_by(|a, b| a < b) => Values::of_numbers(numbers),
        _ => Values::of_names(texts),
    }
}

struct Reader<R> {
    bytes: Summing<R>,
    charge: Charge,
}

impl<R: Read> Reader<R> {
    #[inline]
    fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        match leb128::read::unsigned(&mut self.bytes) {
            Ok(number) => number.try_into().map_err(|_| Fault::Damaged),
            Err(leb128::read::Error::IoError(error)) => Err(error.into()),
            Err(_) => Err(Fault::Damaged),
        }
    }

    /// The one of `items` whose place is the next number.
    fn one_of<T: Copy>(&mut self, items: &[T]) -> Result<T> {
        items.get(self.number::<usize>()?).copied().ok_or(Fault::Damaged)
    }

    fn word(&mut self) -> Result<[u8; 8]> {
        let mut word = [0; 8];
        self.bytes.read_exact(&mut word)?;
        Ok(word)
    }

    fn byte_list(&mut self) -> Result<Vec<u8>> {
        let (mut left, mut bytes) = (self.number::<usize>()?, Vec::new());
        while left > 0 {
            let (start, more) = (bytes.len(), left.min(1 << 12));
            self.charge.add(2 * more)?;
            bytes.resize(start + more, 0);
            self.bytes.read_exact(&mut bytes[start..])?;
            left -= more;
        }
        Ok(bytes)
    }

    fn text(&mut self) -> Result<String> {
        String::from_utf8(self.byte_list()?).map_err(|_| Fault::Damaged)
    }

    fn list<T, C: FromIterator<T>>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let len: usize = self.number()?;
        let item = |_| {
            self.charge.add(ITEM_BYTES.min(4 * size_of::<T>()))?;
            read(self)
        };
        (0..len).map(item).collect()
    }

    /// A variable and its label.
    fn label(&mut self, vars: &[Var]) -> Result<(Var, Label)> {
        self.charge.add(ITEM_BYTES)?;
        let var = self.one_of(vars)?;
        let (name, aliases) = (self.text()?, self.list(Self::text)?);
        let values = match self.number()? {
            0u8 => Values::Boolean,
            1 => {
                let first = i64::from_le_bytes(self.word()?);
                let last = first.checked_add(i64::from(var.size()) - 1);
                Values::Range(first, last.ok_or(Fault::Damaged)?)
            }
            2 => values_of(self.list(Self::text)?),
            _ => return Err(Fault::Damaged),
        };
        Ok((var, Label::new(name, values).with_aliases(aliases)))
    }

    /// `places` has the place of each variable's label.
    fn weights(&mut self, labels: &[Label], places: &[usize]) -> Result<Weights> {
        self.list(|reader| {
            let place = reader.one_of(places)?;
            let (values, slot) = (&labels[place].values, reader.number::<u32>()?);
            if u128::from(slot) >= values.size() {
                return Err(Fault::Damaged);
            }
            Ok(((place, values.number(slot)), f64::from_le_bytes(reader.word()?)))
        })
    }

    fn diagram<K: Kind>(&mut self, manager: &Manager) -> Result<AnyDiagram> {
        let mut builder = DiagramBuilder::<K>::new(manager);
        let (mut made, mut runs) = (Buffer::new(manager.limits().memory()), Vec::new());
        for var in manager.variables().into_iter().rev() {
            manager.limits().check()?;
            for _ in 0..self.number::<usize>()? {
                let mut end = 0u32;
                for _ in 0..self.number::<u32>()? {
                    let start = end.checked_add(self.number()?).ok_or(Fault::Damaged)?;
                    end = start.checked_add(self.number()?).ok_or(Fault::Damaged)?;
                    if start == end || end > var.size() {
                        return Err(Fault::Damaged);
                    }
                    let child = match self.number::<usize>()? {
                        0 => NodeId::TRUE,
                        back => made[made.len().checked_sub(back).ok_or(Fault::Damaged)?],
                    };
                    runs.push((start..end, child));
                }
                made.push(builder.node_with_runs(var, runs.drain(..))?)?;
            }
        }
        let root = self.one_of(&[Some(NodeId::FALSE), Some(NodeId::TRUE), made.last().copied()])?;
        Ok(builder.finish(root.ok_or(Fault::Damaged)?)?.into())
    }

    fn integer(&mut self) -> Result<BigInt> {
        Ok(BigInt::from_signed_bytes_le(&self.byte_list()?))
    }

    /// `vars` are those of `manager`, by index.
    fn mtdd(&mut self, manager: &Manager, vars: &[Var]) -> Result<Mtdd> {
        let (mut listing, held) = (Listing::new(manager.limits().memory()), self.charge.bytes());
        for place in 0..self.number::<u32>()? {
            manager.limits().check()?;
            match self.number()? {
                0u8 => listing.push(Listed::Leaf(&self.integer()?.into())),
                1 => {
                    listing.push(Listed::Leaf(&Number::fraction(self.integer()?, self.integer()?)?))
                }
                2 => listing.push(Listed::Leaf(&f64::from_le_bytes(self.word()?).into())),
                3 => {
                    let var = self.one_of(vars)?;
                    let runs: Vec<(u32, u32)> = self.list(|reader| {
                        Ok((
                            reader.number()?,
                            place.checked_sub(reader.number()?).ok_or(Fault::Damaged)?,
                        ))
                    })?;
                    listing.push(Listed::Node(var, &runs))
                }
                _ => return Err(Fault::Damaged),
            }?;
            self.charge.set(held)?;
        }
        Ok(listing.diagram(manager)?)
    }

    fn version(&mut self) -> Result<usize> {
        let mut magic = Vec::new();
        self.bytes.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
        if !MAGIC.starts_with(&magic) {
            return Err(Fault::Foreign("this is not a .pleach file".into()));
        }
        let version: usize = self.number()?;
        if !(DIAGRAMS_VERSION..=MTDDS_VERSION).contains(&version) {
            return Err(Fault::Foreign(format!(
                "the file has version {version}, and this release reads up to {MTDDS_VERSION}"
            )));
        }
        Ok(version)
    }

    /// All but the diagrams or the decision-DNNF.
    fn names(&mut self, limits: &Manager) -> Result<Archive> {
        let encoding = self.one_of(&[None, Some(Encoding::OneHot), Some(Encoding::Binary)])?;
        let labelled = limits.sibling();
        let vars = labelled.add_vars(&self.list::<_, Vec<u32>>(Self::number)?)?;
        let (vars, names): (Vec<Var>, Vec<Label>) =
            vars.iter().map(|_| self.label(&vars)).collect::<Result<_>>()?;
        let mut archive =
            Archive { encoding, ..Archive::named(&labelled, &vars, Names::from_iter(names))? };
        let mut places = Vec::from_iter(0..vars.len());
        places.sort_by_key(|&place| vars[place]);
        let mut names = std::mem::take(archive.names_mut());
        names.attributes =
            self.list(|reader| Ok((reader.text()?, reader.weights(names.labels(), &places)?)))?;
        names.notes = self.list(|reader| Ok((reader.text()?, reader.text()?)))?;
        *archive.names_mut() = typed(names);
        Ok(archive)
    }

    fn diagrams(&mut self, limits: &Manager, version: usize) -> Result<Archive> {
        let mut archive = self.names(limits)?;
        let (encoding, vars) = (archive.encoding, sorted(&archive.vars));
        let order: Vec<usize> = self.list(Self::number)?;
        let bits = encoding.map(|encoding| vars.iter().map(|var| encoding.bits(var.size())).sum());
        if order.len() != bits.unwrap_or(vars.len()) || order.len() > MAX_VARS {
            return Err(Fault::Damaged);
        }
        archive.manager = limits.sibling();
        let sizes = bits.map_or_else(|| sizes(&vars), |bits| vec![2; bits]);
        let declared = archive.manager.add_vars(&sizes)?;
        let order: Option<Vec<Var>> =
            order.into_iter().map(|index| declared.get(index).copied()).collect();
        archive.manager.reorder(&order.ok_or(Fault::Damaged)?)?;
        for _ in 0..self.number::<usize>()? {
            self.charge.add(ITEM_BYTES)?;
            let name = self.text()?;
            let diagram = match self.number()? {
                0u8 => self.diagram::<BddKind>(&archive.manager),
                1 => self.diagram::<ZddKind>(&archive.manager),
                2 => self.diagram::<MddKind>(&archive.manager),
                _ => Err(Fault::Damaged),
            };
            archive.add_root(name, diagram?)?;
        }
        for _ in 0..if version == MTDDS_VERSION { self.number::<usize>()? } else { 0 } {
            self.charge.add(ITEM_BYTES)?;
            let (name, diagram) = (self.text()?, self.mtdd(&archive.manager, &declared)?);
            archive.add_mtdd(name, diagram)?;
        }
        Ok(archive)
    }

    fn wire(&mut self, place: usize) -> Result<Wire> {
        let from = place.checked_sub(self.number()?).ok_or(Fault::Damaged)?;
        let literal = |reader: &mut Self| {
            let code: i32 = reader.number()?;
            Ok((code / 2 + 1) * if code % 2 == 1 { 1 } else { -1 })
        };
        Ok(Wire { from, literals: self.list(literal)? })
    }

    fn dnnf(&mut self, limits: &Manager) -> Result<DnnfArchive> {
        let (names, mut gates) = (self.names(limits)?, GateReader::new(limits.limits()));
        let held = self.charge.bytes();
        for place in 0.. {
            let is_sum = match self.number()? {
                0u8 => break,
                kind @ (1 | 2) => kind == 2,
                _ => return Err(Fault::Damaged),
            };
            gates.add(&Gate { is_sum, wires: self.list(|reader| reader.wire(place))? })?;
            self.charge.set(held)?;
        }
        Ok(DnnfArchive::new(names.names, gates.finish(names.vars.len())?)?)
    }

    fn end(&mut self) -> Result<()> {
        let sum = self.bytes.sum();
        let is_whole = u64::from_le_bytes(self.word()?) == sum && self.bytes.read(&mut [0])? == 0;
        if is_whole { Ok(()) } else { Err(Fault::Damaged) }
    }
}

impl Archive {
    /// Reads a `.pleach` file of diagrams into a new manager, which has the limits of `limits`. A file that is
    /// cut or damaged is an error.
    pub fn load(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        load(input, limits, |reader, version| match version {
            DNNF_VERSION => Err(Fault::Foreign(format!(
                "the file has version {version}: it holds a decision-DNNF, and no diagram"
            ))),
            _ => {
                let archive = reader.diagrams(limits, version)?;
                archive.name_manager()?;
                Ok(archive)
            }
        })
    }
}

impl DnnfArchive {
    /// Reads a `.pleach` file of a decision-DNNF, under the limits of `limits`. A file that is cut or damaged
    /// is an error.
    pub fn load(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        load(input, limits, |reader, version| match version {
            DNNF_VERSION => reader.dnnf(limits),
            _ => Err(Fault::Foreign("the file holds diagrams, and no decision-DNNF".into())),
        })
    }
}

impl Saved {
    /// Reads a `.pleach` file of any version.
    pub fn load(input: Input<'_>, limits: &Manager) -> Result<Self, ReadError> {
        load(input, limits, |reader, version| match version {
            DNNF_VERSION => reader.dnnf(limits).map(Self::Dnnf),
            _ => reader.diagrams(limits, version).map(Self::Diagrams),
        })
    }
}

/// `content` reads what lies between the version and the checksum.
fn load<T>(
    input: Input<'_>,
    limits: &Manager,
    content: impl FnOnce(&mut Reader<&mut dyn Read>, usize) -> Result<T>,
) -> Result<T, ReadError> {
    let mut lines = Lines::new(input);
    let input: &mut dyn Read = lines.bytes()?;
    let bytes = Summing { input, buffer: Vec::new(), used: 0, before: 0, sum: CHECKSUM.digest() };
    let mut reader = Reader { bytes, charge: limits.limits().memory().charge() };
    let read = reader.version().and_then(|version| content(&mut reader, version));
    let read = read.and_then(|read| reader.end().map(|()| read));
    let place = reader.bytes.before + reader.bytes.used as u64;
    drop(reader);
    read.map_err(|fault| match fault {
        Fault::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            lines.fault(format!("the file ends after {place} bytes: it is cut off or damaged"))
        }
        Fault::Io(error) => lines.unreadable(&error),
        Fault::Damaged => lines.fault(format!("the file is damaged, at or before byte {place}")),
        Fault::Engine(error) => lines.too_large(error.to_string()).caused_by(error),
        Fault::Foreign(cause) => lines.fault(cause),
    })
}
