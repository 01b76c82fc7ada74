//! Gaussian elimination of the variables that are only in XORs. Resolution would need exponentially many clauses for that.

use pleach_base::bits::has;
use pleach_base::{Map, members};
use pleach_core::Result;
use pleach_sat::Lit;

use super::{Reduced, Role};
use crate::cnf::Fate;
use crate::pace::Pace;
use crate::parity::{System, add_xor, systems};

/// A bit for each variable of a system, and then one that is set if their sum is odd.
type Row = Vec<u64>;

fn rows_of(System { vars, xors }: &System) -> Vec<Row> {
    let columns = Map::<u32, usize>::from_iter(vars.iter().copied().zip(0..));
    let mut rows = vec![vec![0; vars.len() / 64 + 1]; xors.len()];
    for (row, xor) in rows.iter_mut().zip(xors) {
        let set = xor.vars.iter().map(|var| columns[var]).chain(xor.is_odd.then_some(vars.len()));
        set.for_each(|column| row[column / 64] |= 1 << (column % 64));
    }
    rows
}

impl Reduced {
    /// The rows that are left of a system once those that define its own variables have gone. It changes the roles to match.
    fn rest_of(
        &mut self,
        system: &System,
        is_shared: &[bool],
        pace: &mut Pace<'_>,
    ) -> Result<Vec<Row>> {
        let (mut rows, vars) =
            (rows_of(system), Vec::from_iter(system.vars.iter().map(|&var| var as usize)));
        let mut own = Vec::from_iter((0..vars.len()).filter(|&column| !is_shared[vars[column]]));
        own.sort_by_key(|&column| self.roles[vars[column]]);
        for column in own {
            let (role, roles) = (self.roles[vars[column]], &self.roles);
            let is_defining = |row: &Row| {
                members(row)
                    .all(|other| vars.get(other).is_none_or(|&var| roles[var] != Role::Hidden))
            };
            let may_go = |row: &&Row| {
                has(row, column)
                    && (role < Role::Counted || role == Role::Counted && is_defining(row))
            };
            let size = |row: &Row| row.iter().map(|bits| bits.count_ones()).sum::<u32>();
            let shortest = rows
                .iter()
                .enumerate()
                .filter(|(_, row)| may_go(row))
                .min_by_key(|(_, row)| size(row));
            pace.spend(rows.len() as u64)?;
            let Some((place, _)) = shortest else { continue };
            let pivot = rows.swap_remove(place);
            for row in rows.iter_mut().filter(|row| has(row, column)) {
                row.iter_mut().zip(&pivot).for_each(|(bits, other)| *bits ^= other);
                pace.spend(pivot.len() as u64)?;
            }
            for &var in members(&pivot)
                .filter_map(|other| vars.get(other))
                .filter(|_| role == Role::Counted)
            {
                self.roles[var] = self.roles[var].max(Role::Counted);
            }
            self.roles[vars[column]] = Role::Eliminated;
        }
        rows.retain(|row| members(row).next().is_some());
        Ok(rows)
    }

    /// Replaces each system by what is left of it, if that is shorter. Returns whether any was.
    pub(super) fn eliminate_in_xors(&mut self, pace: &mut Pace<'_>) -> Result<bool> {
        let systems = systems(&self.clauses);
        let (mut is_spelt, mut is_shared) =
            (vec![false; self.clauses.len()], vec![false; self.roles.len()]);
        let places = |system: &System| {
            Vec::from_iter(system.xors.iter().flat_map(|xor| xor.clauses.clone()))
        };
        systems.iter().flat_map(places).for_each(|place| is_spelt[place] = true);
        for (clause, _) in self.clauses.iter().zip(&is_spelt).filter(|(_, is_spelt)| !**is_spelt) {
            for literal in clause {
                is_shared[literal.var()] = true;
            }
        }
        let (mut added, mut variables) = (Vec::new(), self.roles.len());
        for system in &systems {
            let roles = Vec::from_iter(system.vars.iter().map(|&var| self.roles[var as usize]));
            let rows = self.rest_of(system, &is_shared, pace)?;
            let length: usize = system.xors.iter().map(|xor| xor.vars.len()).sum();
            if 2 * rows.iter().map(|row| members(row).count()).sum::<usize>() > length {
                system
                    .vars
                    .iter()
                    .zip(roles)
                    .for_each(|(&var, role)| self.roles[var as usize] = role);
                for place in places(system) {
                    is_spelt[place] = false;
                }
                continue;
            }
            for row in rows {
                let vars = members(&row).filter_map(|column| system.vars.get(column));
                let literal = |(place, &var): (usize, &u32)| {
                    Lit::new(var as usize, place > 0 || has(&row, system.vars.len()))
                };
                add_xor(vars.enumerate().map(literal).collect(), &mut variables, &mut added);
            }
        }
        let mut is_gone = is_spelt.iter();
        self.clauses.retain(|_| is_gone.next() == Some(&false));
        self.clauses.append(&mut added);
        self.fates.resize(variables, Fate::Kept);
        self.roles.resize(variables, Role::Hidden);
        Ok(is_spelt.contains(&true))
    }
}
