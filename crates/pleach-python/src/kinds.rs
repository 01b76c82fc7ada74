//! The three kinds of diagram, and what only one of them does.

use pleach::formats::AnyDiagram;
use pyo3::prelude::*;

use crate::calls::{long, quick};
use crate::diagram::{Diagram, wrap};
use crate::errors::Result;
use crate::manager::Manager;
use crate::rows::Cubes;
use crate::variable::{slot_of, var_of, vars_of};
use crate::{Arg, Made};

/// A binary decision diagram: a Boolean function.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Bdd;

/// A zero-suppressed decision diagram: a family of sets.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Zdd;

/// A multi-valued decision diagram, over variables of any size.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Mdd;

fn of_bdd(this: &Bound<'_, Bdd>, op: impl Fn(&pleach::Bdd) -> Result<AnyDiagram> + Sync) -> Made {
    let diagram = this.as_super().get();
    diagram.derive(this.py(), &|| op(diagram.typed()?))
}

fn cubes_of(
    this: &Bound<'_, Bdd>,
    list: fn(&pleach::Bdd) -> pleach::Result<pleach::Cubes>,
) -> PyResult<Cubes> {
    let (py, diagram) = (this.py(), this.as_super().get());
    let cubes = quick(py, || Ok(list(diagram.typed()?)?))?;
    Ok(Cubes { cubes, manager: diagram.manager.clone_ref(py) })
}

#[pymethods]
impl Bdd {
    /// If-then-else: the function that equals `then` where this one is true, and `otherwise` where it is false.
    fn ite(this: &Bound<'_, Self>, then: &Diagram, otherwise: &Diagram) -> Made {
        of_bdd(this, |bdd| Ok(bdd.ite(then.typed()?, otherwise.typed()?)?.into()))
    }

    /// `(self & other).exists(variables)`, without building the conjunction.
    fn and_exists(this: &Bound<'_, Self>, other: &Diagram, variables: &Arg<'_>) -> Made {
        let vars = vars_of(this.as_super().get().dd(), variables)?;
        of_bdd(this, |bdd| Ok(bdd.and_exists(other.typed()?, &vars)?.into()))
    }

    /// The function with `other` in place of a variable.
    fn compose(this: &Bound<'_, Self>, variable: &Arg<'_>, other: &Diagram) -> Made {
        let var = var_of(this.as_super().get().dd(), variable)?;
        of_bdd(this, |bdd| Ok(bdd.compose(var, other.typed()?)?.into()))
    }

    /// The paths to the true terminal. Each is a cube: a dict that gives some variables a value, and leaves the others free.
    /// No two cubes share a solution.
    fn cubes(this: &Bound<'_, Self>) -> PyResult<Cubes> {
        cubes_of(this, pleach::Bdd::cubes)
    }

    /// Cubes that together make this function, of which none can be left out or lose a variable. They may overlap.
    fn cover(this: &Bound<'_, Self>) -> PyResult<Cubes> {
        cubes_of(this, pleach::Bdd::cover)
    }

    /// The solutions, as sets of true variables, that contain no other solution. For a fault tree, these are the minimal cut sets.
    fn minimal_solutions(this: &Bound<'_, Self>) -> Made {
        of_bdd(this, |bdd| Ok(bdd.minimal_solutions()?.into()))
    }
}

type Family = pleach::Result<pleach::Zdd>;
type Binary = fn(&pleach::Zdd, &pleach::Zdd) -> Family;

fn of_one(this: &Bound<'_, Zdd>, op: impl Fn(&pleach::Zdd) -> Family + Sync) -> Made {
    let diagram = this.as_super().get();
    diagram.derive(this.py(), &|| Ok(op(diagram.typed()?)?.into()))
}

fn of_two(this: &Bound<'_, Zdd>, other: &Diagram, op: Binary) -> Made {
    let other = other.typed()?;
    of_one(this, |zdd| op(zdd, other))
}

#[pymethods]
impl Zdd {
    /// The family of these sets of variables.
    #[staticmethod]
    fn from_sets(manager: &Bound<'_, Manager>, sets: &Arg<'_>) -> Made {
        let dd = &manager.get().dd;
        let sets = sets.try_iter()?.map(|set| vars_of(dd, &set?)).collect::<PyResult<Vec<_>>>()?;
        wrap(manager, long(manager.py(), None, || Ok(pleach::Zdd::from_sets(dd, sets)?))?)
    }

    /// The sets of `least` to `most` members.
    fn with_sizes(this: &Bound<'_, Self>, least: usize, most: usize) -> Made {
        of_one(this, |zdd| zdd.with_sizes(least..=most))
    }

    /// The sets of these variables that share a member with every set of this family.
    fn hitting_sets(this: &Bound<'_, Self>, variables: &Arg<'_>) -> Made {
        let vars = vars_of(this.as_super().get().dd(), variables)?;
        of_one(this, |zdd| zdd.hitting_sets(&vars))
    }

    /// The sets that contain no other.
    fn minimal(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::minimal)
    }

    /// The sets that no other contains.
    fn maximal(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::maximal)
    }

    /// The minimal sets that share a member with every set of this family.
    fn minimal_hitting_sets(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::minimal_hitting_sets)
    }

    /// Every union of a set of this family with one of `other`.
    fn join(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::join)
    }

    /// Every intersection of a set of this family with one of `other`.
    fn meet(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::meet)
    }

    /// The sets `s` such that, for every set `t` of `other`, `s` is disjoint from `t` and their union is in this family.
    fn quotient(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::quotient)
    }

    /// The sets of this family that are not in `other.join(self.quotient(other))`.
    fn remainder(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::remainder)
    }

    /// The sets that are within some set of `other`.
    fn subsets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::subsets_of)
    }

    /// The sets that contain some set of `other`.
    fn supersets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::supersets_of)
    }

    /// The sets that are within no set of `other`.
    fn non_subsets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::non_subsets_of)
    }

    /// The sets that contain no set of `other`.
    fn non_supersets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::non_supersets_of)
    }
}

#[pymethods]
impl Mdd {
    /// The diagram in which a variable has one of the values `least` to `most`.
    #[staticmethod]
    fn between(
        manager: &Bound<'_, Manager>,
        variable: &Arg<'_>,
        least: &Arg<'_>,
        most: &Arg<'_>,
    ) -> Made {
        let dd = &manager.get().dd;
        let var = var_of(dd, variable)?;
        let slots = slot_of(dd, var, least)?..slot_of(dd, var, most)? + 1;
        wrap(manager, quick(manager.py(), || Ok(pleach::Mdd::range(dd, var, slots.clone())?))?)
    }
}
