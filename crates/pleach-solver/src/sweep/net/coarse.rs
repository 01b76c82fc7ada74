//! Helpers whose exact value nothing needs, such as a count that is only compared with 2. Each keeps one value for every run of
//! values that its readers treat alike, so the sum that defines it need not be remembered exactly.

use pleach_base::{Ranges, Span};
use pleach_core::Result;

use super::{Argument, Image, Net, Relation, Role, Sum, Values};

impl Relation {
    /// The functions by which it reads a variable.
    fn images_mut(&mut self, var: usize) -> Vec<&mut Image> {
        let args: &mut [Argument] = match self {
            Self::Sum(sum) => {
                let place = sum.terms.binary_search_by_key(&var, |term| term.var);
                return Vec::from_iter(place.map(|place| &mut sum.terms[place].image));
            }
            Self::Placement(_) | Self::Share { .. } => &mut [],
            Self::Operation(_, args) => args,
            Self::Maximum(args)
            | Self::Element(args)
            | Self::Distinct(args)
            | Self::Circuit(args)
            | Self::Table(args, _)
            | Self::Word(args, _)
            | Self::Spec(args, _) => args,
        };
        args.iter_mut().filter(|arg| arg.var == Some(var)).map(|arg| &mut arg.image).collect()
    }
}

impl Net {
    /// Coarsens a helper that the relation at `definer` defines, and that those at `readers` read only through tables.
    fn coarsen(&mut self, var: usize, definer: usize, readers: &[usize]) -> Result<()> {
        let Some(derived) = self.solve_for(&self.relations[definer], var) else { return Ok(()) };
        let (values, mut images) = (self.values(var).clone(), Vec::new());
        for &reader in readers {
            images.extend(
                self.relations[reader].images_mut(var).into_iter().map(|image| image.clone()),
            );
        }
        self.limits.spend(values.size() as usize * images.len())?;
        let choices = Vec::from_iter(values.iter());
        let runs = Vec::from_iter(
            choices.chunk_by(|&a, &b| images.iter().all(|image| image.at(a) == image.at(b))),
        );
        if runs.len() == choices.len() || runs.len() == 1 {
            return Ok(());
        }
        let kept = Values::new(&Ranges::of(runs.iter().map(|run| run[0].value)))?;
        for &reader in readers {
            for image in self.relations[reader].images_mut(var) {
                *image = Image::listed(&kept, runs.iter().map(|run| image.at(run[0]).into()))?;
            }
        }
        // The run is one more term, with a factor that sets the runs apart.
        let (reach, mut allowed) = (self.reach(&derived.terms), Vec::new());
        let gap = reach.size() as i128;
        for (place, run) in (0..).zip(&runs) {
            let sums = run
                .iter()
                .filter_map(|choice| derived.sums_for(Span::of(choice.value)).meet(reach));
            allowed.extend(sums.map(|sums| sums.plus(Span::of(place * gap))));
        }
        let run = Argument::of(var, Image::listed(&kept, 0..)?);
        self.variables[var].values = kept;
        let others =
            derived.terms.iter().map(|term| (1, Argument::of(term.var, term.image.clone())));
        let sum =
            self.sum(&Vec::from_iter(others.chain([(gap, run)])), &allowed.into_iter().collect())?;
        self.relations[definer] = Relation::Sum(Sum { verdict: Some(var), ..sum });
        Ok(())
    }

    pub(super) fn coarsen_helpers(&mut self) -> Result<()> {
        let mut places = vec![Vec::new(); self.variables.len()];
        for (place, relation) in self.relations.iter().enumerate() {
            relation.scope().into_iter().for_each(|var| places[var].push(place));
        }
        for (var, places) in places.into_iter().enumerate() {
            let variable = &self.variables[var];
            if !matches!(variable.role, Role::Helper)
                || variable.cost.is_some()
                || variable.values.size() <= 2
            {
                continue;
            }
            let is_tabled = |&place: &usize| {
                self.relations[place].images_mut(var).iter().all(|image| image.slope().is_none())
            };
            let (readers, others): (Vec<usize>, Vec<usize>) =
                places.into_iter().partition(is_tabled);
            if let ([definer], [_, ..]) = (&others[..], &readers[..])
                && !self.derived.iter().any(|derived| derived.reads(var))
            {
                self.coarsen(var, *definer, &readers)?;
            }
        }
        Ok(())
    }
}
