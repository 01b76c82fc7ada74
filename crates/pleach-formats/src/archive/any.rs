//! The nodes that the diagrams of an archive share.

use pleach_core::{BddKind, Diagram, Kind, MddKind, Result, SharedNodes, ZddKind};

impl super::Archive {
    /// The nodes that its diagrams have together. Those of different kinds share none, but for the terminal.
    pub fn shared_nodes(&self) -> Result<SharedNodes> {
        let mut all = self.shared_nodes_of::<BddKind>()?;
        for own in [self.shared_nodes_of::<ZddKind>()?, self.shared_nodes_of::<MddKind>()?] {
            all.with_complement_edges += own.with_complement_edges - 1;
            for (width, more) in all.widths.iter_mut().zip(own.widths) {
                *width += more;
            }
        }
        Ok(all)
    }

    fn shared_nodes_of<K: Kind>(&self) -> Result<SharedNodes> {
        Diagram::shared_nodes(
            self.manager(),
            self.roots().iter().filter_map(|(_, root)| root.as_kind::<K>()),
        )
    }
}
