//! Writing a `.pleach` file. docs/files.md describes it.

use std::io::{self, BufWriter, Write};

use pleach_core::{Encoding, NodeId, Snapshot};
use pleach_logic::dnnf::{Gate, for_each_gate};

use super::load::{CHECKSUM, CIRCUIT_VERSION, DIAGRAMS_VERSION, MAGIC};
use super::{AnyDiagram, Archive, DnnfArchive, Values};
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
    /// Writes all that comes before the diagrams or the circuit.
    fn start(output: W, version: usize, archive: &Archive) -> Result<Self, WriteError> {
        archive.variable_names()?;
        let labelled = archive.labelled();
        let is_stray = |&(var, value, _): &(pleach_core::Var, u32, f64)| {
            labelled.get(var.index()) != Some(&var) || value >= var.size()
        };
        if let Some((name, _)) =
            archive.weights.iter().find(|(_, weights)| weights.0.iter().any(is_stray))
        {
            return Err(WriteError::Refused(format!(
                "the weights {name:?} are for a value that no label has"
            )));
        }
        let mut writer = Self(BufWriter::new(Summing(output, CHECKSUM.digest())));
        writer.0.write_all(MAGIC)?;
        writer.number(version)?;
        writer.names(archive)?;
        Ok(writer)
    }

    fn finish(self) -> Result<(), WriteError> {
        let Summing(mut output, sum) =
            self.0.into_inner().map_err(io::IntoInnerError::into_error)?;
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

    fn texts(&mut self, texts: &[String]) -> io::Result<()> {
        self.list(texts.iter(), |writer, text| writer.text(text))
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

    fn names(&mut self, archive: &Archive) -> io::Result<()> {
        self.number(
            archive.encoding.map_or(0, |encoding| if encoding == Encoding::OneHot { 1 } else { 2 }),
        )?;
        self.list(archive.labelled().into_iter(), |writer, var| {
            writer.number(var.size() as usize)
        })?;
        for label in &archive.labels {
            self.number(label.var.index())?;
            self.text(&label.name)?;
            self.texts(&label.aliases)?;
            match &label.values {
                Values::Boolean => self.number(0),
                Values::From(first) => {
                    self.number(1).and_then(|()| self.0.write_all(&first.to_le_bytes()))
                }
                Values::Named(names) => self.number(2).and_then(|()| self.texts(names)),
            }?;
        }
        self.list(archive.weights.iter(), |writer, (name, weights)| {
            writer.text(name)?;
            writer.list(weights.0.iter(), |writer, &(var, value, number)| {
                writer.number(var.index())?;
                writer.number(value as usize)?;
                writer.0.write_all(&number.to_le_bytes())
            })
        })?;
        self.list(archive.notes.iter(), |writer, (key, text)| {
            writer.text(key).and_then(|()| writer.text(text))
        })
    }
}

impl Archive {
    /// Writes a `.pleach` file, which every later release opens.
    pub fn save(&self, output: impl Write) -> Result<(), WriteError> {
        let order = self.manager.variables();
        let mut writer = Writer::start(output, DIAGRAMS_VERSION, self)?;
        writer.list(order.iter(), |writer, var| writer.number(var.index()))?;
        writer.number(self.roots.len())?;
        for (name, root) in &self.roots {
            let snapshot = root.snapshot()?;
            if snapshot.variables() != order {
                return Err(WriteError::Refused(
                    "the variables changed while the file was written".into(),
                ));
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
        writer.finish()
    }
}

impl DnnfArchive {
    /// Writes a `.pleach` file of version 2, which release 0.1 does not open, and every later one does.
    pub fn save(&self, output: impl Write) -> Result<(), WriteError> {
        let (mut writer, mut place) = (Writer::start(output, CIRCUIT_VERSION, self.names())?, 0);
        for_each_gate(self.dnnf(), |gate| {
            writer.gate(gate, place)?;
            place += 1;
            Ok::<(), WriteError>(())
        })?;
        writer.number(0)?;
        writer.finish()
    }
}
