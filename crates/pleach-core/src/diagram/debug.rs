//! What `{:?}` says of a diagram.

use std::fmt;

use super::Diagram;
use crate::kind::Kind;

/// Of a larger support, only so many variables are named, so that the text stays about a line long.
const NAMED: usize = 8;

/// The count, the nodes and the variables that have any. That takes a pass over the diagram.
impl<K: Kind> fmt::Debug for Diagram<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for value in [false, true] {
            if self.manager.is_terminal(&self.root, value) {
                return write!(f, "{}({value})", K::NAME);
            }
        }
        let Ok(summary) = self.summary() else {
            return f.debug_struct(K::NAME).finish_non_exhaustive();
        };
        let levels = self.manager.variables().into_iter().zip(&summary.widths);
        let support: Vec<_> = levels.filter(|&(_, &width)| width > 0).map(|(var, _)| var).collect();
        let name = |&var| match self.manager.name_of(var) {
            Some(name) => name.escape_debug().to_string(),
            None => format!("#{}", var.index()),
        };
        let mut names = Vec::from_iter(support.iter().take(NAMED).map(name));
        if support.len() > NAMED {
            names.push(format!("and {} more", support.len() - NAMED));
        }
        f.debug_struct(K::NAME)
            .field("solutions", &summary.count)
            .field("nodes", &summary.nodes())
            .field("support", &format_args!("[{}]", names.join(", ")))
            .finish()
    }
}
