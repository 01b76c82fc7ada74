//! What the variables of an archive's manager are called, which in an encoded archive are bits.

use pleach_base::Map;
use pleach_core::{Drawn, Encoding, Error, Picture, Result, Var, require};
use pleach_names::{Label, Names, Values};

use super::{Archive, sorted};

impl Archive {
    /// Each variable of the manager and its label, in the user's order. A bit is named `x=value` in the one-hot encoding,
    /// and `x.place` in the binary one.
    fn variable_labels(&self) -> Result<Vec<(Var, Label)>> {
        let declared = sorted(&self.manager.variables());
        let width = |var: Var| self.encoding.map_or(1, |encoding| encoding.bits(var.size()));
        let start =
            |next: &mut usize, var: Var| Some((var, std::mem::replace(next, *next + width(var))));
        let firsts: Map<Var, usize> = sorted(&self.vars).into_iter().scan(0, start).collect();
        let wanted: usize = self.vars.iter().map(|&var| width(var)).sum();
        require!(wanted == declared.len(), "variables were declared after the archive was made");
        let mut labels = Vec::new();
        for (label, &var) in self.names.labels().iter().zip(&*self.vars) {
            let (name, count) = (&label.name, width(var));
            labels.extend((0..count).map(|bit| {
                let of_bit = |name: String| Label::new(name, Values::Boolean);
                let label = match self.encoding {
                    None => label.clone(),
                    Some(Encoding::OneHot) => {
                        of_bit(format!("{name}={}", label.values.text(bit as u32)))
                    }
                    Some(_) => of_bit(format!("{name}.{}", count - 1 - bit)),
                };
                (declared[firsts[&var] + bit], label)
            }));
        }
        Ok(labels)
    }

    /// The same, unless the names are in doubt.
    pub(crate) fn labels_to_show(&self) -> Result<Vec<(Var, Label)>> {
        self.names.check().map_err(|doubt| Error::Unsettled(doubt.into()))?;
        self.variable_labels()
    }

    /// Gives the names to the manager too, so that every diagram in it has them.
    #[doc(hidden)]
    pub fn name_manager(&self) -> Result<()> {
        if self.encoding.is_none() {
            self.manager.set_names(&self.vars, self.names.clone());
        } else {
            let (bits, labels): (Vec<_>, Vec<_>) = self.variable_labels()?.into_iter().unzip();
            let mut names = Names::from_iter(labels);
            names.doubt.clone_from(&self.names.doubt);
            self.manager.set_names(&bits, names.into());
        }
        Ok(())
    }

    /// A picture of all its diagrams. If there are several, each has its name at its root.
    pub fn picture(&self) -> Result<Picture> {
        let mut picture = Picture::new().labelled(self.labels_to_show()?);
        let sets = self.roots.iter().map(|(name, root)| (name, Drawn::from(root.clone())));
        let numeric = self.mtdds.iter().map(|(name, root)| (name, root.clone().into()));
        for (number, (name, root)) in (1..).zip(sets.chain(numeric)) {
            picture = match (self.roots.len() + self.mtdds.len(), &**name) {
                (1, _) => picture.root("", &root),
                (_, "") => picture.root(format!("#{number}"), &root),
                _ => picture.root(name, &root),
            };
        }
        Ok(picture)
    }

    /// [`Picture::to_svg`] of its [`picture`](Self::picture).
    pub fn to_svg(&self) -> Result<String> {
        self.picture()?.to_svg()
    }

    /// [`Picture::to_dot`] of its [`picture`](Self::picture).
    pub fn to_dot(&self) -> Result<String> {
        self.picture()?.to_dot()
    }
}
