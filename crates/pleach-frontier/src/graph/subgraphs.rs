//! Building a family on a graph.

use pleach_base::Map;
use pleach_core::{
    AnyDiagram, BigUint, Charge, Diagram, DiagramKind, Intersection, Kind, Limits, Manager, Result,
    Snapshot, Spec, Var, require,
};

use super::reduced::Reduced;
use super::rules::SpecUser;
use super::spec::{EdgeSpec, Packed, Rule};
use super::{Family, Graph};
use crate::order::{EdgeList, Growth, Order};

/// About the most bytes that setting up a walk takes for each vertex and each edge.
const TABLE_BYTES: usize = 200;

/// About what that takes in time.
const TABLE_STEPS: usize = 100;

/// The result of [`Graph::compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledGraph<K: Kind> {
    /// The family's solutions.
    pub diagram: Diagram<K>,
    /// The manager's variable for each edge, or for each vertex, in the graph's order.
    pub variables: Vec<Var>,
}

struct Builder<'a>(&'a Manager, DiagramKind);

impl SpecUser for Builder<'_> {
    type Output = AnyDiagram;

    fn run_any(self, spec: impl Spec + 'static) -> Result<AnyDiagram> {
        AnyDiagram::build(self.0, &spec, self.1)
    }

    fn run_small<R: Rule, S: Packed + Copy>(self, spec: EdgeSpec<R, S>) -> Result<AnyDiagram> {
        AnyDiagram::build_periodic(self.0, &spec, self.1)
    }
}

/// The variable of each edge or vertex, where `vars` has one for each in `order`.
pub(super) fn by_place(order: &[usize], vars: &[Var]) -> Vec<Var> {
    let mut variables = vars.to_vec();
    for (&place, &var) in order.iter().zip(vars) {
        variables[place] = var;
    }
    variables
}

impl Graph {
    /// Charges the tables that are made before a walk starts. Their work is reported first, so that on a huge graph a rival
    /// which needs none has its turns before they are made.
    pub(super) fn charge(&self, limits: &Limits) -> Result<Charge> {
        let items = self.vertices + self.edges.len();
        limits.spend(items * TABLE_STEPS)?;
        limits.memory().reserve(items * TABLE_BYTES)
    }

    /// Every edge, by its place in [`edges`](Self::edges), in an order that keeps the frontier narrow.
    /// The manager lends only its limits.
    pub fn edge_order(&self, manager: &Manager) -> Result<Vec<usize>> {
        self.narrow_order(manager.limits(), false)
    }

    /// The same, and if it `is_hasty` by no beam search.
    pub(super) fn narrow_order(&self, limits: &Limits, is_hasty: bool) -> Result<Vec<usize>> {
        let (_charge, vertices, edges) = (self.charge(limits)?, self.vertices, &self.edges);
        EdgeList { growth: Growth::OF_PATHS, vertices, edges, is_hasty }.by_frontier(limits)
    }

    /// Declares a variable for each edge in `manager`, below any others, and builds the diagram of
    /// `family`. They stay declared if a limit stops the call, so try again in a new manager.
    pub fn compile<K: Kind>(
        &self,
        manager: &Manager,
        family: &Family,
        order: Order,
    ) -> Result<CompiledGraph<K>> {
        let variables = self.declare(manager, family, order)?;
        Ok(CompiledGraph { diagram: self.build(manager, family, &variables)?, variables })
    }

    /// Declares the variables as [`compile`](Self::compile) does, and returns that of each edge.
    #[doc(hidden)]
    pub fn declare(&self, manager: &Manager, family: &Family, order: Order) -> Result<Vec<Var>> {
        let charge = self.charge(manager.limits())?;
        let edges = Reduced::new(self, family)?.order(manager, order)?;
        drop(charge);
        Ok(by_place(&edges, &manager.add_vars(&vec![2; edges.len()])?))
    }

    /// `family` as a spec for a search, and the variable that it has declared for each edge.
    #[doc(hidden)]
    pub fn search_spec(
        &self,
        manager: &Manager,
        family: &Family,
    ) -> Result<(impl Spec + use<>, Vec<Var>)> {
        let (_charge, reduced) = (self.charge(manager.limits())?, Reduced::new(self, family)?);
        let edges = reduced.narrow_order(manager, true)?;
        let vars = manager.add_vars(&vec![2; edges.len()])?;
        Ok((reduced.general(&edges, vars.clone())?, by_place(&edges, &vars)))
    }

    /// The diagram of `family` over variables that are declared already, one for each edge. With
    /// those of an earlier [`compile`](Self::compile), the two diagrams can be combined.
    pub fn build<K: Kind>(
        &self,
        manager: &Manager,
        family: &Family,
        variables: &[Var],
    ) -> Result<Diagram<K>> {
        self.build_as(K::VALUE, manager, family, variables).map(AnyDiagram::into_kind)
    }

    /// This is not generic, so the specs are compiled once, and not again in each crate that calls.
    #[doc(hidden)]
    pub fn build_as(
        &self,
        kind: DiagramKind,
        manager: &Manager,
        family: &Family,
        variables: &[Var],
    ) -> Result<AnyDiagram> {
        let levels = Map::from_iter(manager.variables().into_iter().zip(0..));
        let level = |var: Var| levels.get(&var).copied().unwrap_or(0);
        let (edges, vars) = self.in_order(variables, level)?;
        let _charge = self.charge(manager.limits())?;
        Reduced::new(self, family)?.run(&edges, vars, manager.limits(), Builder(manager, kind))
    }

    /// `family` as a spec over a variable for each edge, to combine with other specs. It takes them
    /// in the order of their declaration.
    pub fn spec(&self, family: &Family, variables: &[Var]) -> Result<impl Spec + Send + use<>> {
        let (edges, vars) = self.in_order(variables, Var::index)?;
        Reduced::new(self, family)?.general(&edges, vars)
    }

    /// The number of the sets that `filter` accepts too, by one walk of both.
    #[doc(hidden)]
    pub fn count_filtered(
        &self,
        manager: &Manager,
        family: &Family,
        variables: &[Var],
        filter: Snapshot,
    ) -> Result<BigUint> {
        manager.count(&Intersection::new(self.spec(family, variables)?, filter)?)
    }

    /// The diagram of those sets.
    #[doc(hidden)]
    pub fn build_filtered(
        &self,
        kind: DiagramKind,
        manager: &Manager,
        family: &Family,
        variables: &[Var],
        filter: Snapshot,
    ) -> Result<AnyDiagram> {
        AnyDiagram::build(manager, &Intersection::new(self.spec(family, variables)?, filter)?, kind)
    }

    fn in_order(
        &self,
        variables: &[Var],
        place: impl Fn(Var) -> usize,
    ) -> Result<(Vec<usize>, Vec<Var>)> {
        let (given, wanted) = (variables.len(), self.edges.len());
        require!(given == wanted, "{given} variables were given for {wanted} edges");
        require!(variables.iter().all(|var| var.size() == 2), "an edge's variable has two values");
        let mut edges = Vec::from_iter(0..wanted);
        edges.sort_by_key(|&edge| place(variables[edge]));
        let vars = edges.iter().map(|&edge| variables[edge]).collect();
        Ok((edges, vars))
    }
}
