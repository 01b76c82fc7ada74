//! The system that a netlist's latches make if all step together: its reachable states, and its shortest runs.

use pleach_core::{Bdd, Manager, Result, Var};
use pleach_frontier::Order;

use super::build::Builder;
use super::{Gates, Latch, Netlist, Wire};
use crate::transitions::{Reached, Transitions};

struct Machine {
    /// Those of the netlist.
    vars: Vec<Var>,
    initial: Bdd,
    transitions: Transitions,
    constraint: Bdd,
    /// The next value of each latch.
    nexts: Vec<Bdd>,
    /// The wire that was asked for.
    wanted: Bdd,
}

impl Netlist {
    /// A state in which no input meets the constraint is in no run. `manager` is new, and gets the variables in turn, and then a
    /// copy of each latch. It is left reordering by itself.
    fn machine(&self, manager: &Manager, order: Order, wanted: Wire) -> Result<Machine> {
        let mut gates = Gates::new(self.names.len() + self.latches.len());
        let wires = Vec::from_iter((0..self.names.len()).map(|number| gates.variable(number)));
        let moved = gates.absorb(&self.gates, &wires);
        let mut roots = Vec::from_iter(self.latches.iter().map(|latch| moved(latch.next)));
        roots.extend([self.constraint, wanted].map(&moved));
        let vars = gates.declare(manager, &roots, order)?;
        let (present, copies) = vars.split_at(self.names.len());
        let (inputs, latches) = present.split_at(self.input_count());
        let pairs = Vec::from_iter(latches.iter().copied().zip(copies.iter().copied()));
        let copy_of = |var: Var| Some(copies[var.index().checked_sub(inputs.len())?]);
        let with_copy = |var: Var| [Some(var), copy_of(var)];
        let arranged = manager.variables().into_iter().filter(|var| var.index() < present.len());
        manager.reorder(&Vec::from_iter(arranged.flat_map(with_copy).flatten()))?;
        for &(latch, copy) in &pairs {
            manager.keep_together(&[latch, copy])?;
        }

        let mut builder = Builder::new(&gates, manager, &vars, &roots);
        let constraint = builder.build(moved(self.constraint))?;
        let allowed = constraint.exists(inputs)?;
        let (mut parts, mut nexts) = (vec![constraint.clone()], Vec::new());
        if !allowed.is_true() {
            parts.push(allowed.rename(&pairs)?);
        }
        for (&root, &copy) in roots.iter().zip(copies) {
            parts.push(nexts.push_mut(builder.build(root)?).iff(&Bdd::literal(manager, copy, 1)?)?);
        }
        let start = |(at, latch): (usize, &Latch)| Some((vars[at], latch.start.value()?.into()));
        let starts = self.numbered_latches().filter_map(start);
        let initial = Bdd::cube(manager, &Vec::from_iter(starts))?.and(&allowed)?;
        let (wanted, transitions) =
            (builder.build(moved(wanted))?, Transitions::new(manager, parts, &pairs, inputs)?);
        Ok(Machine { vars: present.into(), initial, transitions, constraint, nexts, wanted })
    }

    /// The states that the latches reach. `manager` is new, and gets the variables in turn, and then a copy of each latch.
    pub fn reach(&self, manager: &Manager, order: Order) -> Result<Reached> {
        let Machine { initial, transitions, .. } = self.machine(manager, order, Wire::TRUE)?;
        let reached = transitions.reach(&initial);
        manager.set_auto_reorder(false);
        reached
    }

    /// A shortest run to a moment at which `wire` is 1 and a condition holds, if there is any. It has the values of all variables
    /// at each moment. `manager` is new, and `condition` gets its variable for each of the netlist's.
    pub fn trace(
        &self,
        manager: &Manager,
        order: Order,
        wire: Wire,
        condition: impl FnOnce(&[Var]) -> Result<Bdd>,
    ) -> Result<Option<Vec<Vec<u32>>>> {
        let Machine { vars, initial, transitions, constraint, nexts, wanted } =
            self.machine(manager, order, wire)?;
        let target = wanted.and(&constraint)?.and(&condition(&vars)?)?;
        // Each has the states that need just so many steps.
        let (mut rings, mut reached) = (vec![initial.clone()], initial);
        let mut run = loop {
            let ring = &rings[rings.len() - 1];
            if let Some(last) = ring.and(&target)?.solution() {
                break vec![last];
            } else if ring.is_empty() {
                return Ok(None);
            }
            manager.limits().report("tracing", rings.len(), 0);
            let next = transitions.image(ring)?.and(&reached.not()?)?;
            reached = reached.or(rings.push_mut(next))?;
        };
        for ring in rings.iter().rev().skip(1) {
            let mut moments = ring.and(&constraint)?;
            for (next, &value) in nexts.iter().zip(&run[run.len() - 1][self.input_count()..]) {
                moments = moments.and(&if value == 1 { next.clone() } else { next.not()? })?;
            }
            run.push(moments.solution().expect("a nearer state leads to it"));
        }
        Ok(Some(run.into_iter().rev().map(|values| values[..vars.len()].into()).collect()))
    }
}
