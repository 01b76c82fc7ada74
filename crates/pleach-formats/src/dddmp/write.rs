//! Writing version 2.0 as text, with complemented edges as CUDD needs them.

use std::fmt::Display;
use std::io::{BufWriter, Write};

use pleach_base::{Map, Set, message};
use pleach_core::{DiagramKind, NodeId};

use crate::archive::check_count_needs_no_numbers;
use crate::{Archive, WriteError, excerpt};

const TRUE: i64 = 1;

/// A node, its entry in the table, and the room for both to grow.
const NODE_BYTES: usize = 160;

/// Readers split names at white space, and some stumble on quotes or take a word for a key.
fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), WriteError> {
    let mut met = Set::default();
    for name in names {
        let is_odd = |c: char| c.is_whitespace() || c.is_control() || c == '"';
        let cause = match name {
            _ if name.is_empty() || name.contains(is_odd) => "is empty, or has a space or a quote",
            _ if name.starts_with(['.', '#']) || name.len() >= 500 => {
                "is too long, or starts with . or #"
            }
            _ if !met.insert(name) => "comes twice",
            _ => continue,
        };
        let cause = message!("a DDDMP file cannot hold the name {}, which {cause}", excerpt(name));
        return Err(WriteError::Refused(cause));
    }
    Ok(())
}

fn line(
    output: &mut impl Write,
    key: &str,
    items: impl IntoIterator<Item = impl Display>,
) -> std::io::Result<()> {
    write!(output, "{key}")?;
    items.into_iter().try_for_each(|item| write!(output, " {item}"))?;
    writeln!(output)
}

impl Archive {
    /// Writes the diagrams as BDDs in a DDDMP file, which CUDD and OxiDD load. Nothing is written if a
    /// variable is not Boolean, a name does not fit the format, or the count has a multiplier.
    pub fn write_dddmp(&self, mut output: impl Write) -> Result<(), WriteError> {
        self.write_dddmp_to(&mut output)
    }

    fn write_dddmp_to(&self, output: &mut dyn Write) -> Result<(), WriteError> {
        if !self.mtdds().is_empty() {
            return Err(WriteError::Refused(
                "a DDDMP file is written with no numeric leaves: save a .pleach file".into(),
            ));
        }
        let names = self.labels_to_show()?.into_iter().map(|(var, label)| (var, label.name));
        let (names, order) = (Vec::from_iter(names), self.manager().variables());
        if order.iter().any(|var| var.size() != 2) {
            return Err(WriteError::Refused("a DDDMP file holds only Boolean variables".into()));
        }
        check_count_needs_no_numbers(self.names(), "a DDDMP file")?;
        let root_names = self.roots().iter().map(|root| root.0.as_str());
        let has_root_names = root_names.clone().any(|name| !name.is_empty());
        check_names(names.iter().map(|name| name.1.as_str()))?;
        check_names(root_names.clone().filter(|_| has_root_names))?;

        // The edge for 1 is never complemented, so a node and its complement are one.
        let (mut nodes, mut known, mut roots) = (Vec::new(), Map::default(), Vec::new());
        let limits = self.manager().limits();
        let mut charge = limits.memory().charge();
        for (_, root) in self.roots() {
            let bdd = root.convert(DiagramKind::Bdd, &order)?.within(&limits.budget());
            let snapshot = bdd.snapshot_over(&order)?;
            drop(bdd);
            charge.set((nodes.len() + snapshot.node_count()) * NODE_BYTES)?;
            let mut edges = vec![-TRUE; snapshot.node_count() + 2];
            edges[NodeId::TRUE.index()] = TRUE;
            for level in (0..order.len()).rev() {
                limits.check()?;
                for node in snapshot.level(level) {
                    let mut children = [-TRUE; 2];
                    for (value, child) in snapshot.edges(node) {
                        children[value as usize] = edges[child.index()];
                    }
                    let sign = children[1].signum();
                    let plain = (level, children.map(|edge| edge * sign));
                    let number = known.entry(plain).or_insert_with(|| {
                        nodes.push(plain);
                        nodes.len() as i64 + TRUE
                    });
                    edges[node.index()] = sign * *number;
                }
            }
            roots.push(edges[snapshot.root().index()]);
        }

        // A variable's id is its place in the user's order.
        let ids: Map<_, usize> = names.iter().zip(0..).map(|(name, id)| (name.0, id)).collect();
        let mut levels = Vec::from_iter(Set::from_iter(nodes.iter().map(|node| node.0)));
        levels.sort_unstable();
        let mut support = Vec::from_iter(levels.iter().map(|&level| (ids[&order[level]], level)));
        support.sort_unstable();
        let output = &mut BufWriter::new(output);
        writeln!(output, ".ver DDDMP-2.0\n.mode A\n.varinfo 0\n.nnodes {}", nodes.len() + 1)?;
        writeln!(output, ".nvars {}\n.nsuppvars {}", order.len(), support.len())?;
        line(output, ".suppvarnames", support.iter().map(|&(id, _)| &names[id].1))?;
        line(output, ".orderedvarnames", order.iter().map(|var| &names[ids[var]].1))?;
        line(output, ".ids", support.iter().map(|var| var.0))?;
        line(output, ".permids", support.iter().map(|var| var.1))?;
        line(output, ".auxids", support.iter().map(|var| var.0))?;
        writeln!(output, ".nroots {}", roots.len())?;
        line(output, ".rootids", roots)?;
        if has_root_names {
            line(output, ".rootnames", root_names)?;
        }
        writeln!(output, ".nodes\n1 T 1 0 0")?;
        for (number, (level, [low, high])) in (2..).zip(nodes) {
            let place = levels.partition_point(|&above| above < level);
            writeln!(output, "{number} {} {place} {high} {low}", ids[&order[level]])?;
        }
        writeln!(output, ".end")?;
        Ok(output.flush()?)
    }
}
