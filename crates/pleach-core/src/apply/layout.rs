//! Where the variables of a set or of a pairing lie among the levels.
//!
//! A list is checked and laid out the first time that a call names it. Later calls find that layout by the list's
//! contents, or at once if the list was prepared.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pleach_base::{Charge, Map, Memory, Result};

use super::Applier;
use super::codes::{LAYOUT_CODES, LAYOUTS};
use crate::kind::Kind;
use crate::var::{Order, Var, check_distinct};

/// All layouts are forgotten once the new ones fill so many bytes. A program that keeps making lists then stays small.
const MOST_NEW_BYTES: usize = 4 << 20;

/// What a layout takes beside its arrays.
const FIXED_BYTES: usize = 256;

/// What the variable of a level is to a list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Role(u8);

impl Role {
    /// A member of a set, or the first of a pair.
    const PRESENT: u8 = 1;
    /// The second of a pair.
    const NEXT: u8 = 2;
    /// It lies above its partner.
    const UPPER: u8 = 4;

    #[inline(always)]
    pub(super) fn is_listed(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(super) fn is_present(self) -> bool {
        self.0 & Self::PRESENT != 0
    }

    #[inline(always)]
    pub(super) fn is_next(self) -> bool {
        self.0 & Self::NEXT != 0
    }

    /// The level of the partner of the variable on `level`, where the two are neighbours.
    #[inline(always)]
    pub(super) fn partner(self, level: u32) -> u32 {
        if self.0 & Self::UPPER != 0 { level + 1 } else { level - 1 }
    }
}

/// A list of variables in the present order.
pub(crate) struct Layout {
    /// The first of the codes under which the cache keeps results for this list.
    pub(super) code: u32,
    /// The levels of the variables, sorted.
    pub(crate) levels: Vec<u32>,
    /// The role of each level from the first of those to the last.
    roles: Vec<Role>,
    first: u32,
    /// The level after the last.
    pub(super) end: u32,
    /// Whether the two variables of each pair are neighbours.
    pub(super) has_neighbours: bool,
    /// A variable that is not Boolean.
    many_valued: Option<Var>,
}

impl Layout {
    fn new<T: Item>(items: &[T], order: &Order, code: u32) -> Result<Self> {
        let (mut placed, mut has_neighbours) = (Vec::new(), true);
        T::check(items)?;
        for item in items {
            let (var, next) = item.vars();
            let level = order.level(var)?;
            let Some(next) = next.map(|next| order.level(next)).transpose()? else {
                placed.push((level, Role::PRESENT));
                continue;
            };
            placed.push((level, Role::PRESENT | if level < next { Role::UPPER } else { 0 }));
            placed.push((next, Role::NEXT | if next < level { Role::UPPER } else { 0 }));
            has_neighbours &= level.abs_diff(next) == 1;
        }
        placed.sort_unstable();
        placed.dedup();
        let levels = Vec::from_iter(placed.iter().map(|&(level, _)| level));
        let first = levels.first().copied().unwrap_or(0);
        let end = levels.last().map_or(0, |last| last + 1);
        let mut roles = vec![Role::default(); (end - first) as usize];
        for (level, role) in placed {
            roles[(level - first) as usize] = Role(role);
        }
        let many_valued = items.iter().map(|item| item.vars().0).find(|var| var.size() != 2);
        Ok(Self { code, levels, roles, first, end, has_neighbours, many_valued })
    }

    #[inline(always)]
    pub(super) fn role(&self, level: u32) -> Role {
        self.roles.get(level.wrapping_sub(self.first) as usize).copied().unwrap_or_default()
    }

    pub(crate) fn is_boolean(&self) -> bool {
        self.many_valued.is_none()
    }

    /// The first of the levels that is not above `level`.
    #[inline]
    pub(super) fn first_from(&self, level: u32) -> Option<u32> {
        self.levels.get(self.levels.partition_point(|&listed| listed < level)).copied()
    }
}

/// What a list is made of: variables, or pairs of them.
pub(crate) trait Item: Copy + Eq + Hash {
    fn check(items: &[Self]) -> Result<()>;

    fn vars(self) -> (Var, Option<Var>);

    fn places(layouts: &mut Layouts) -> &mut Map<Box<[Self]>, usize>;
}

impl Item for Var {
    fn check(_: &[Self]) -> Result<()> {
        Ok(())
    }

    fn vars(self) -> (Var, Option<Var>) {
        (self, None)
    }

    fn places(layouts: &mut Layouts) -> &mut Map<Box<[Self]>, usize> {
        &mut layouts.sets
    }
}

impl Item for (Var, Var) {
    fn check(pairs: &[Self]) -> Result<()> {
        pairs.iter().try_for_each(|&(present, next)| present.check_same_size(next))?;
        check_distinct(&Vec::from_iter(pairs.iter().flat_map(|&(present, next)| [present, next])))
    }

    fn vars(self) -> (Var, Option<Var>) {
        (self.0, Some(self.1))
    }

    fn places(layouts: &mut Layouts) -> &mut Map<Box<[Self]>, usize> {
        &mut layouts.pairings
    }
}

/// A list that remembers the number of its layout in one manager.
#[derive(Debug)]
pub(crate) struct Prepared<T> {
    pub(crate) items: Box<[T]>,
    /// It is 0 before the first call, and is read and written only under the store's lock.
    number: AtomicU64,
}

impl<T: Item> Prepared<T> {
    pub(crate) fn new(items: &[T]) -> Self {
        Self { items: items.into(), number: AtomicU64::new(0) }
    }

    #[inline]
    pub(crate) fn list(&self) -> List<'_, T> {
        List { items: &self.items, number: Some(&self.number) }
    }
}

/// A list as a call gives it, prepared or not.
#[derive(Clone, Copy)]
pub(crate) struct List<'a, T> {
    pub(crate) items: &'a [T],
    number: Option<&'a AtomicU64>,
}

impl<'a, T> List<'a, T> {
    #[inline]
    pub(crate) fn of(items: &'a [T]) -> Self {
        Self { items, number: None }
    }
}

/// The layouts that calls have asked for since the last reordering.
pub(crate) struct Layouts {
    all: Vec<Arc<Layout>>,
    /// The number of the first of those. No number is used twice.
    first_number: u64,
    sets: Map<Box<[Var]>, usize>,
    pairings: Map<Box<[(Var, Var)]>, usize>,
    /// The bytes of the layouts, except those of prepared lists that have outlived an earlier one.
    new_bytes: usize,
    charge: Charge,
}

impl Layouts {
    pub(super) fn new(memory: &Memory) -> Self {
        let (all, sets, pairings) = Default::default();
        Self { all, first_number: 1, sets, pairings, new_bytes: 0, charge: memory.charge() }
    }

    /// No layouts, with the numbers that come after those of these.
    pub(super) fn emptied(&self) -> Self {
        let first_number = self.first_number + self.all.len() as u64;
        Self { first_number, ..Self::new(self.charge.memory()) }
    }
}

impl Applier<'_> {
    /// The layout of a list whose variables must be fit for kind `K`.
    #[inline]
    pub(crate) fn layout<K: Kind, T: Item>(&mut self, list: List<'_, T>) -> Result<Arc<Layout>> {
        let number = list.number.map_or(0, |number| number.load(Relaxed));
        let place = match number.checked_sub(self.workspace.layouts.first_number) {
            Some(place) => place as usize,
            None => self.find_layout(list, number > 0)?,
        };
        let layout = &self.workspace.layouts.all[place];
        layout.many_valued.map_or(Ok(()), Var::check_kind::<K>)?;
        Ok(Arc::clone(layout))
    }

    fn find_layout<T: Item>(&mut self, list: List<'_, T>, is_lasting: bool) -> Result<usize> {
        let known = T::places(&mut self.workspace.layouts).get(list.items).copied();
        let place = known.map_or_else(|| self.add_layout(list.items, is_lasting), Ok)?;
        if let Some(number) = list.number {
            number.store(self.workspace.layouts.first_number + place as u64, Relaxed);
        }
        Ok(place)
    }

    #[cold]
    fn add_layout<T: Item>(&mut self, items: &[T], is_lasting: bool) -> Result<usize> {
        let layouts = &mut self.workspace.layouts;
        let comes_round = (layouts.first_number + layouts.all.len() as u64).is_multiple_of(LAYOUTS);
        if comes_round {
            self.workspace.far.clear();
        }
        if comes_round || layouts.new_bytes > MOST_NEW_BYTES {
            *layouts = layouts.emptied();
        }
        let place = layouts.all.len();
        let turn = (layouts.first_number + place as u64) % LAYOUTS;
        let layout = Layout::new(items, self.order, (turn as u32 + 1) * LAYOUT_CODES)?;
        let arrays = size_of_val(items) + size_of_val(&layout.levels[..]) + layout.roles.len();
        layouts.charge.add(FIXED_BYTES + arrays)?;
        layouts.new_bytes += if is_lasting { 0 } else { FIXED_BYTES + arrays };
        layouts.all.push(Arc::new(layout));
        T::places(layouts).insert(items.into(), place);
        Ok(place)
    }
}
