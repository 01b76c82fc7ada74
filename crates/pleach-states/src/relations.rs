//! The events of a system for one order of its variables.
//!
//! A level has one variable or several. Its *local states* are their joint values, numbered as they are met, so no variable needs a
//! bound. An event is a chain of *pieces*, one for each level that it touches, and events share equal tails. A piece leads from a
//! local state by *arcs*, each to a local state and a piece further down. Those are worked out when they are first needed.

use hashbrown::HashTable;
use pleach_base::{Charge, Limits, Map, hash_of};
use pleach_core::{Error, Result};

use crate::system::{System, Update};

/// The variables of each level, from the top.
pub(crate) type Layout = Vec<Vec<usize>>;

/// The most variables of a level. Each local state has a value for all of them.
pub(crate) const MAX_LEVEL: usize = 256;

pub(crate) type PieceId = u32;

/// The end of every chain: it leaves a node as it is.
pub(crate) const END: PieceId = 0;
/// The same, for a node that may not be saturated, so that all nodes below it must be visited.
pub(crate) const WALK: PieceId = 1;

/// In place of the start of arcs that have not been worked out.
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    /// To the local states that are known.
    Backward,
    /// An event is only tested, and changes nothing.
    Still,
}

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub(crate) to: u32,
    pub(crate) tail: PieceId,
}

/// Updates whose variables are places in their level, and what follows.
type Choice = (Vec<Update>, PieceId);

struct Piece {
    level: usize,
    choices: Vec<Choice>,
    /// For each direction and local state: the start and the end of its arcs.
    spans: [Vec<[u32; 2]>; 3],
}

pub(crate) struct Level {
    pub(crate) variables: Vec<usize>,
    /// The values of each local state, one state after another.
    values: Vec<i64>,
    numbers: HashTable<u32>,
}

impl Level {
    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(crate) fn values(&self, state: u32) -> &[i64] {
        &self.values[state as usize * self.variables.len()..][..self.variables.len()]
    }

    /// What a local state takes. The engine has a row with a place for it too.
    fn state_bytes(&self) -> usize {
        2 * size_of::<i64>() * self.variables.len() + 48
    }

    fn find(&self, values: &[i64]) -> Option<u32> {
        self.numbers.find(hash_of(values), |&state| self.values(state) == values).copied()
    }

    fn number(&mut self, values: &[i64], charge: &mut Charge) -> Result<u32> {
        if let Some(state) = self.find(values) {
            return Ok(state);
        }
        charge.add(self.state_bytes())?;
        let (state, all, width) = (self.len() as u32, &mut self.values, values.len());
        all.extend(values);
        self.numbers.insert_unique(hash_of(values), state, |&state| {
            hash_of(&all[state as usize * width..][..width])
        });
        Ok(state)
    }
}

pub(crate) struct Relations {
    pub(crate) levels: Vec<Level>,
    pieces: Vec<Piece>,
    pub(crate) arcs: Vec<Arc>,
    /// For each level: the piece of the events whose highest level that is.
    pub(crate) tops: Vec<PieceId>,
    /// Whether local states have been met since the backward arcs were last dropped.
    has_grown: bool,
    /// The work that has yet to be reported.
    pub(crate) steps: usize,
    /// For the pieces and the local states, and for the arcs.
    charge: Charge,
    arc_charge: Charge,
}

/// The updates of a case on each of its levels, from the top.
type Chain = Vec<(usize, Vec<Update>)>;

impl Relations {
    pub(crate) fn new(system: &System, layout: &Layout, limits: &Limits) -> Result<Self> {
        let charge = limits.memory().reserve(system.size() * 4 * size_of::<Piece>())?;
        limits.spend(40 * system.size())?;
        let level = |variables: &Vec<usize>| Level {
            variables: variables.clone(),
            values: Vec::new(),
            numbers: HashTable::new(),
        };
        let (levels, pieces, arcs, tops) =
            (layout.iter().map(level).collect(), Vec::new(), Vec::new(), Vec::new());
        let mut relations = Self {
            levels,
            pieces,
            arcs,
            tops,
            has_grown: false,
            steps: 0,
            charge,
            arc_charge: limits.memory().charge(),
        };
        assert_eq!([(); 2].map(|()| relations.add_piece(layout.len(), Vec::new())), [END, WALK]);
        let mut places = vec![(0, 0); system.names.len()];
        for (level, variables) in layout.iter().enumerate() {
            (0..).zip(variables).for_each(|(place, &variable)| places[variable] = (level, place));
        }
        let chain = |case: &Vec<Update>| {
            let mut updates = case.clone();
            updates.sort_unstable_by_key(|update| places[update.variable]);
            let parts = updates.chunk_by(|a, b| places[a.variable].0 == places[b.variable].0);
            let local = |update: &Update| Update { variable: places[update.variable].1, ..*update };
            let chain = Chain::from_iter(
                parts.map(|part| (places[part[0].variable].0, part.iter().map(local).collect())),
            );
            if chain.is_empty() { vec![(0, Vec::new())] } else { chain }
        };
        let (mut tops, mut shared) = (vec![Vec::new(); layout.len()], Map::default());
        for event in system.events.iter().filter(|event| !event.cases.is_empty()) {
            let (level, choices) =
                relations.add_event(event.cases.iter().map(chain).collect(), &mut shared);
            tops[level].extend(choices);
        }
        relations.tops = tops
            .into_iter()
            .enumerate()
            .map(|(level, choices)| relations.add_piece(level, choices))
            .collect();
        Ok(relations)
    }

    fn add_piece(&mut self, level: usize, choices: Vec<Choice>) -> PieceId {
        self.pieces.push(Piece { level, choices, spans: Default::default() });
        self.pieces.len() as PieceId - 1
    }

    /// Makes a trie of an event's cases from the bottom up, and returns the level and the choices of its root.
    fn add_event(
        &mut self,
        mut chains: Vec<Chain>,
        shared: &mut Map<(usize, Vec<Choice>), PieceId>,
    ) -> (usize, Vec<Choice>) {
        chains.sort_unstable();
        let mut cases = Vec::from_iter(chains.into_iter().map(|chain| (chain, END)));
        loop {
            let (mut shorter, mut choices) = (Vec::new(), Vec::new());
            let mut rest = cases.into_iter().peekable();
            while let Some((mut chain, tail)) = rest.next() {
                let (level, updates) = chain.pop().expect("all cases have the same levels");
                choices.push((updates, tail));
                if rest.peek().is_some_and(|(next, _)| next.starts_with(&chain)) {
                    continue;
                } else if chain.is_empty() {
                    return (level, choices);
                }
                let piece = shared
                    .entry((level, std::mem::take(&mut choices)))
                    .or_insert_with_key(|(_, choices)| self.add_piece(level, choices.clone()));
                shorter.push((chain, *piece));
            }
            cases = shorter;
        }
    }

    /// Adds the piece that is any one event.
    pub(crate) fn add_any_event(&mut self) -> PieceId {
        (0..self.levels.len()).rev().fold(END, |below, level| {
            let mut choices = self.pieces[self.tops[level] as usize].choices.clone();
            choices.extend((below != END).then_some((Vec::new(), below)));
            self.add_piece(level, choices)
        })
    }

    #[inline]
    pub(crate) fn level_of(&self, piece: PieceId) -> usize {
        self.pieces[piece as usize].level
    }

    #[inline]
    pub(crate) fn has_events(&self, level: usize) -> bool {
        !self.pieces[self.tops[level] as usize].choices.is_empty()
    }

    /// The local state that a level has in a state of the system.
    pub(crate) fn local_state(&mut self, level: usize, state: &[i64]) -> Result<u32> {
        let values =
            Vec::from_iter(self.levels[level].variables.iter().map(|&variable| state[variable]));
        self.number(level, &values)
    }

    fn number(&mut self, level: usize, values: &[i64]) -> Result<u32> {
        let before = self.levels[level].len();
        let state = self.levels[level].number(values, &mut self.charge)?;
        self.has_grown |= self.levels[level].len() > before;
        Ok(state)
    }

    /// Drops all arcs, and all but so many local states of each level.
    pub(crate) fn go_back_to(&mut self, sizes: &[usize]) {
        for (level, &size) in self.levels.iter_mut().zip(sizes) {
            self.charge.force(self.charge.bytes() - (level.len() - size) * level.state_bytes());
            let (width, Level { values, numbers, .. }) = (level.variables.len(), level);
            values.truncate(size * width);
            values.shrink_to_fit();
            numbers.retain(|state| (*state as usize) < size);
            numbers.shrink_to_fit(|&state| hash_of(&values[state as usize * width..][..width]));
        }
        for piece in &mut self.pieces {
            piece.spans = Default::default();
        }
        self.arcs = Vec::new();
        self.arc_charge.force(0);
    }

    /// Drops the backward arcs if they could lack some local states. Returns whether it did.
    pub(crate) fn refresh_backward(&mut self) -> bool {
        for piece in self.pieces.iter_mut().filter(|_| self.has_grown) {
            piece.spans[Direction::Backward as usize].clear();
        }
        std::mem::take(&mut self.has_grown)
    }

    /// The start and the end of the arcs from a local state.
    #[inline]
    pub(crate) fn span(
        &mut self,
        piece: PieceId,
        from: u32,
        direction: Direction,
    ) -> Result<[u32; 2]> {
        match self.pieces[piece as usize].spans[direction as usize].get(from as usize) {
            Some(&span) if span[0] != UNKNOWN => Ok(span),
            _ => self.work_out(piece as usize, from, direction),
        }
    }

    /// The values after each choice of a piece that a local state allows, with its tail.
    fn successors(&mut self, piece: usize, from: u32) -> Result<Vec<(Vec<i64>, PieceId)>> {
        let (Piece { level, choices, .. }, mut found) = (&self.pieces[piece], Vec::new());
        let values = self.levels[*level].values(from);
        for (updates, tail) in choices
            .iter()
            .filter(|choice| choice.0.iter().all(|update| update.allows(values[update.variable])))
        {
            let mut after = values.to_vec();
            for update in updates {
                after[update.variable] = update.applied_to(values[update.variable])?;
            }
            found.push((after, *tail));
        }
        self.steps += 10 + choices.len() + found.len() * (20 + values.len());
        Ok(found)
    }

    /// Stores the arcs from a local state.
    fn store(
        &mut self,
        (piece, from, direction): (usize, u32, Direction),
        arcs: impl ExactSizeIterator<Item = Arc>,
    ) -> Result<[u32; 2]> {
        let spans = &mut self.pieces[piece].spans[direction as usize];
        let (start, len) = (self.arcs.len(), spans.len().max(from as usize + 1));
        if start + arcs.len() >= UNKNOWN as usize {
            return Err(Error::too_large("steps between the values of a level", UNKNOWN.into()));
        }
        self.arc_charge.add(2 * size_of::<Arc>() * (arcs.len() + len - spans.len()))?;
        spans.resize(len, [UNKNOWN; 2]);
        self.arcs.extend(arcs);
        spans[from as usize] = [start as u32, self.arcs.len() as u32];
        Ok(spans[from as usize])
    }

    #[cold]
    fn work_out(&mut self, piece: usize, from: u32, direction: Direction) -> Result<[u32; 2]> {
        let level = self.pieces[piece].level;
        if direction != Direction::Backward {
            let mut arcs = Vec::new();
            for (values, tail) in self.successors(piece, from)? {
                arcs.push(Arc {
                    to: if direction == Direction::Still {
                        from
                    } else {
                        self.number(level, &values)?
                    },
                    tail,
                });
            }
            return self.store((piece, from, direction), arcs.into_iter());
        }
        let mut arriving = vec![Vec::new(); self.levels[level].len()];
        for source in 0..arriving.len() as u32 {
            for (values, tail) in self.successors(piece, source)? {
                if let Some(target) = self.levels[level].find(&values) {
                    arriving[target as usize].push(Arc { to: source, tail });
                }
            }
        }
        for (target, arcs) in (0..).zip(arriving) {
            self.store((piece, target, direction), arcs.into_iter())?;
        }
        Ok(self.pieces[piece].spans[direction as usize][from as usize])
    }
}
