//! An expression whose names have been found in a table.

use std::collections::BTreeSet;

use pleach_base::Map;
use pleach_core::{Manager, Mdd, Result, Snapshot, Translation, Var, require};
use pleach_names::{Label, Names};

use super::{Expression, ExpressionError, Item};

/// The assignments that satisfy an expression. It has no manager, so engines that race can each make their own diagram of it.
pub struct Condition {
    snapshot: Snapshot,
    /// By the index of a variable of the snapshot: the place of its label, and that.
    labels: Vec<(usize, Label)>,
}

impl Condition {
    /// It has a variable only for the labels that the expression names, in their order. `limits` lends its limits.
    pub fn new(
        expression: &Expression,
        names: &Names,
        limits: &Manager,
    ) -> Result<Self, ExpressionError> {
        let words = expression.items.iter().flat_map(|item| match item {
            Item::Boolean(name) | Item::Among(name, _) => vec![name],
            Item::Compared(name, _, right) => vec![name, right],
            _ => Vec::new(),
        });
        let known = words.filter(|word| names.knows(&word.text));
        let places = BTreeSet::from_iter(known.filter_map(|word| names.find(&word.text).ok()));
        let labels =
            Vec::from_iter(places.iter().map(|&place| (place, names.labels()[place].clone())));
        // One that has too many values, or none, fails only where it is used.
        let sizes =
            labels.iter().map(|(_, label)| label.widened().values.slot_count().unwrap_or(1).max(1));
        let manager = limits.sibling();
        let vars = manager.add_vars(&Vec::from_iter(sizes))?;
        let find = |name: &str| {
            let place = names.find(name)?;
            let index = labels.partition_point(|(other, _)| *other < place);
            let (var, label) = (vars[index], labels[index].1.widened());
            let (quoted, size, most) = (crate::excerpt(&label.name), label.values.size(), u32::MAX);
            let fits = size == var.size().into();
            require!(fits, "{quoted} has {size} values, and an expression takes 1 to {most}");
            Ok((var, label))
        };
        let built = expression.build_with(&manager, &find)?;
        Ok(Self { snapshot: built.snapshot_over(&built.support()?)?, labels })
    }

    /// Its diagram in a manager that has `vars` for the same places, with the values of `labels`.
    pub fn diagram(&self, manager: &Manager, vars: &[Var], labels: &[Label]) -> Result<Mdd> {
        self.snapshot.translated(manager, &|var| {
            let (place, label) = &self.labels[var.index()];
            Translation {
                var: vars[*place],
                values: labels[*place].values.slots_in(&label.widened().values),
            }
        })
    }

    /// Its diagram in a new manager, and the place for each variable that it depends on.
    pub fn alone(&self, limits: &Manager) -> Result<(Mdd, Vec<(Var, usize)>)> {
        let (manager, mut places, mut translations) =
            (limits.sibling(), Vec::new(), Map::default());
        for &level in self.snapshot.variables() {
            let (place, label) = &self.labels[level.index()];
            let var = manager.add_vars(&[label.values.slot_count()?])?[0];
            translations.insert(
                level,
                Translation { var, values: label.values.slots_in(&label.widened().values) },
            );
            places.push((var, *place));
        }
        let diagram = self.snapshot.translated(&manager, &|level| translations[&level].clone())?;
        Ok((diagram.within(&manager.limits().budget()), places))
    }
}
