//! Writing a `.pleach` file. docs/internals/file-format.md describes it.

use std::io::{self, BufWriter, Write};

use pleach_base::message;
use pleach_core::{AnyDiagram, BigInt, Encoding, Error, Listed, NodeId, Snapshot, Var};
use pleach_logic::dnnf::{Gate, for_each_gate};
use pleach_names::{Label, Names, Values};

use super::load::{CHECKSUM, DIAGRAMS_VERSION, DNNF_VERSION, MAGIC, MTDDS_VERSION};
use super::notes::untyped;
use super::{Archive, DnnfArchive, sorted};
use crate::WriteError;

/// Adds what passes to a checksum.
struct Summing<W>(W, crc::Digest<'static, u64, crc::Table<16>>);

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Writer<W: Write>(BufWriter<Summing<W>>);

impl<W: Write> Writer<W> {
    /// Writes all that comes before the diagrams or the decision-DNNF.
    fn start(
        output: W,
        version: usize,
        names: &Names,
        vars: &[Var],
        encoding: Option<Encoding>,
    ) -> Result<Self, WriteError> {
        names.check().map_err(|doubt| Error::Unsettled(doubt.into()))?;
        let (labels, (weights, notes)) = (names.labels(), untyped(names));
        let entry = |(&(place, number), &weight): (&(usize, i64), &f64)| {
            Some((vars.get(place)?.index(), labels[place].values.slot(number)?, weight))
        };
        let mut tables = Vec::new();
        for (name, weights) in &weights {
            let Some(entries) = weights.entries.iter().map(entry).collect::<Option<Vec<_>>>()
            else {
                let cause = message!("the weights {name:?} are for a value that no label has");
                return Err(WriteError::Refused(cause));
            };
            tables.push((name, entries));
        }

        let mut writer = Self(BufWriter::new(Summing(output, CHECKSUM.digest())));
        writer.0.write_all(MAGIC)?;
        writer.number(version)?;
        let code = |encoding| if encoding == Encoding::OneHot { 1 } else { 2 };
        writer.number(encoding.map_or(0, code))?;
        writer.list(sorted(vars).into_iter(), |writer, var| writer.number(var.size() as usize))?;
        vars.iter().zip(labels).try_for_each(|(&var, label)| writer.label(var, label))?;
        writer.list(tables.into_iter(), |writer, (name, entries)| {
            writer.text(name)?;
            writer.list(entries.into_iter(), |writer, (index, slot, weight)| {
                writer.number(index)?;
                writer.number(slot as usize)?;
                writer.0.write_all(&weight.to_le_bytes())
            })
        })?;
        writer.list(notes.iter(), |writer, (key, text)| {
            writer.text(key).and_then(|()| writer.text(text))
        })?;
        Ok(writer)
    }

    fn finish(self) -> Result<(), WriteError> {
        let Summing(mut output, sum) = self.0.into_inner().map_err(io::Error::from)?;
        output.write_all(&sum.finalize().to_le_bytes())?;
        Ok(output.flush()?)
    }

    /// A wire's gate is told by how far it is before `place`.
    fn gate(&mut self, gate: &Gate, place: usize) -> io::Result<()> {
        self.number(1 + usize::from(gate.is_sum))?;
        self.list(gate.wires.iter(), |writer, wire| {
            writer.number(place - wire.from)?;
            writer.list(wire.literals.iter(), |writer, &literal| {
                writer.number(2 * (literal.unsigned_abs() as usize - 1) + usize::from(literal > 0))
            })
        })
    }

    fn number(&mut self, number: usize) -> io::Result<()> {
        leb128::write::unsigned(&mut self.0, number as u64).map(drop)
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.number(text.len())?;
        self.0.write_all(text.as_bytes())
    }

    fn list<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.number(items.len())?;
        items.into_iter().try_for_each(|item| write(self, item))
    }

    /// Nodes go from the last of the snapshot to the first, so a child is told by how far back it is.
    fn level(&mut self, snapshot: &Snapshot, position: usize) -> io::Result<()> {
        self.list(snapshot.level(position).rev(), |writer, node| {
            writer.number(snapshot.runs(node).count())?;
            let mut end = 0;
            snapshot.runs(node).try_for_each(|(values, child)| {
                writer.number((values.start - std::mem::replace(&mut end, values.end)) as usize)?;
                writer.number(values.len())?;
                writer.number(if child == NodeId::TRUE { 0 } else { child.index() - node.index() })
            })
        })
    }

    fn integer(&mut self, integer: &BigInt) -> io::Result<()> {
        let bytes = integer.to_signed_bytes_le();
        self.number(bytes.len()).and_then(|()| self.0.write_all(&bytes))
    }

    /// A node's child is told by how far it is before `place`.
    fn listed(&mut self, item: Listed<'_>, place: usize) -> io::Result<()> {
        match item {
            Listed::Leaf(number) => match number.to_fraction().filter(|_| number.is_exact()) {
                Some(whole) if whole.is_integer() => {
                    self.number(0).and_then(|()| self.integer(whole.numer()))
                }
                Some(fraction) => {
                    self.number(1)?;
                    self.integer(fraction.numer()).and_then(|()| self.integer(fraction.denom()))
                }
                None => {
                    self.number(2).and_then(|()| self.0.write_all(&number.to_f64().to_le_bytes()))
                }
            },
            Listed::Node(var, runs) => {
                self.number(3)?;
                self.number(var.index())?;
                self.list(runs.iter(), |writer, &(end, child)| {
                    writer.number(end as usize).and_then(|()| writer.number(place - child as usize))
                })
            }
        }
    }

    fn label(&mut self, var: Var, Label { name, aliases, values, .. }: &Label) -> io::Result<()> {
        self.number(var.index())?;
        self.text(name)?;
        self.list(aliases.iter(), |writer, alias| writer.text(alias))?;
        match values {
            Values::Boolean => self.number(0),
            Values::Range(first, _) => {
                self.number(1).and_then(|()| self.0.write_all(&first.to_le_bytes()))
            }
            Values::Listed(_) | Values::Named(_) => {
                self.number(2)?;
                self.list(0..var.size(), |writer, slot| writer.text(&values.text(slot)))
            }
        }
    }
}

impl Archive {
    /// Writes a `.pleach` file, which every later release opens.
    pub fn save(&self, mut output: impl Write) -> Result<(), WriteError> {
        self.save_to(&mut output)
    }

    fn save_to(&self, output: &mut dyn Write) -> Result<(), WriteError> {
        let order = self.manager.variables();
        self.labels_to_show()?;
        let version = if self.mtdds.is_empty() { DIAGRAMS_VERSION } else { MTDDS_VERSION };
        let mut writer = Writer::start(output, version, &self.names, &self.vars, self.encoding)?;
        writer.list(order.iter(), |writer, var| writer.number(var.index()))?;
        writer.number(self.roots.len())?;
        for (name, root) in &self.roots {
            let snapshot = root.snapshot()?;
            if snapshot.variables() != order {
                let cause = "the variables changed while the file was written";
                return Err(WriteError::Refused(cause.into()));
            }
            writer.text(name)?;
            writer.number(match root {
                AnyDiagram::Bdd(_) => 0,
                AnyDiagram::Zdd(_) => 1,
                AnyDiagram::Mdd(_) => 2,
            })?;
            for position in (0..order.len()).rev() {
                self.manager.limits().check()?;
                writer.level(&snapshot, position)?;
            }
            writer.number(snapshot.root().index())?;
        }
        if version == MTDDS_VERSION {
            writer.number(self.mtdds.len())?;
        }
        for (name, diagram) in &self.mtdds {
            writer.text(name)?;
            let listing = diagram.listing()?;
            writer.list(listing.items().enumerate(), |writer, (place, item)| {
                writer.listed(item, place)
            })?;
        }
        writer.finish()
    }
}

impl DnnfArchive {
    /// Writes a `.pleach` file of version 2, which release 0.1 does not open, and every later one does.
    pub fn save(&self, mut output: impl Write) -> Result<(), WriteError> {
        self.save_to(&mut output)
    }

    fn save_to(&self, output: &mut dyn Write) -> Result<(), WriteError> {
        let vars = Var::list(vec![2; self.dnnf().variable_count()]);
        let mut writer = Writer::start(output, DNNF_VERSION, self.names(), &vars, None)?;
        let mut place = 0;
        for_each_gate(self.dnnf(), |gate| {
            writer.gate(gate, place)?;
            place += 1;
            Ok::<(), WriteError>(())
        })?;
        writer.number(0)?;
        writer.finish()
    }
}
