//! A frontier of classes. Vertices are placed in turn, each with its edges to those before it. Vertices that have the
//! same neighbours ahead are alike, so a state says only how many fragments of the path join each two classes. A clique
//! of any size is then hardly wider than one vertex.

use pleach_base::Map;
use pleach_core::stepping::{Move, Moves, Process, Room};
use pleach_core::{Result, Words};

use super::Paths;
use crate::order::MAX_CLASSES;

/// A state took from 0.6 to 1.5 microseconds on the dense graphs of the benchmarks.
const STATE_STEPS: u64 = 200;

/// In place of a class: an end of the path, or for a vertex with no edge the end that it does not have.
const TIED: u8 = 0xfd;
const NO_END: u8 = 0xfe;

// The numbers of the classes must stay below `TIED` while a vertex is placed.
const _: () = assert!(MAX_CLASSES + 2 < TIED as usize);

/// The classes of a fragment's two ends, in order, and how many fragments have those. It is half a word of a state.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    ends: [u8; 2],
    count: u16,
}

impl Kind {
    fn one(a: u8, b: u8) -> Self {
        Self { ends: [a.min(b), a.max(b)], count: 1 }
    }

    fn packed(self) -> u64 {
        u64::from(self.ends[0]) << 24 | u64::from(self.ends[1]) << 16 | u64::from(self.count)
    }

    /// The kinds of a state, in order.
    fn all(state: &[u64]) -> impl Iterator<Item = Self> + Clone {
        let halves = state.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        let kind =
            |half: u32| Self { ends: [(half >> 24) as u8, (half >> 16) as u8], count: half as u16 };
        halves.map(kind).filter(|kind| kind.count > 0)
    }
}

/// A way to give the new vertex an edge.
#[derive(Clone, Copy)]
struct Port {
    /// The place of a kind in the state.
    kind: usize,
    /// The end that its fragment then still has.
    far: u8,
    /// How many such ends each fragment has, and how many fragments there are.
    each: u64,
    count: u64,
}

/// The placing of one vertex.
struct Turn {
    /// For each class before it: whether it has an edge to the vertex, and its class afterwards, or [`TIED`] if it has
    /// nothing ahead then.
    is_adjacent: Vec<bool>,
    renamed: [u8; 256],
    class: u8,
    is_terminal: bool,
    /// The ends that the path may have once the vertex is placed, and whether it may then be whole.
    most_tied: u16,
    may_finish: bool,
}

pub(in crate::graph) struct ByClasses {
    turns: Vec<Turn>,
    cost: u64,
    /// Whether the one terminal alone passes for a path, as it does if it is placed before a neighbour.
    pub(in crate::graph) counts_empty_path: bool,
}

impl ByClasses {
    /// The graph is not directed, and `order` has each vertex with an edge. Gives nothing if the classes are too many.
    pub(in crate::graph) fn new(paths: &Paths, order: &[usize]) -> Option<Self> {
        let mut waiting = Vec::from_iter(paths.source.into_iter().chain(paths.target));
        let (mut is_placed, mut turns) = (vec![false; paths.out.len()], Vec::new());
        // The neighbours ahead of each class.
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for &vertex in order {
            is_placed[vertex] = true;
            let is_adjacent = Vec::from_iter(classes.iter().map(|ahead| ahead.contains(&vertex)));
            let (mut numbers, mut next) = (Map::default(), Vec::new());
            let mut number = |around: &[usize]| {
                let ahead = Vec::from_iter(around.iter().copied().filter(|&next| !is_placed[next]));
                if ahead.is_empty() {
                    return TIED;
                }
                *numbers.entry(ahead.clone()).or_insert_with(|| {
                    next.push(ahead);
                    next.len() as u8 - 1
                })
            };
            let mut renamed = std::array::from_fn(|class| class as u8);
            for (name, ahead) in renamed.iter_mut().zip(&classes) {
                *name = number(ahead);
            }
            let (class, is_terminal) = (number(&paths.out[vertex]), waiting.contains(&vertex));
            waiting.retain(|&other| other != vertex);
            let most_tied = 2 - waiting.len() as u16;
            let may_finish = waiting.is_empty();
            turns.push(Turn { is_adjacent, renamed, class, is_terminal, most_tied, may_finish });
            classes = Some(next).filter(|next| next.len() <= MAX_CLASSES)?;
        }
        let starts_open = |turn: &Turn| turn.is_terminal && turn.class != TIED;
        let counts_empty_path = paths.target.is_none() && turns.iter().any(starts_open);
        Some(Self { turns, cost: paths.cost, counts_empty_path })
    }

    /// Makes the state in which the fragments of the `used` ports have become `new`, and moves there.
    fn go(
        &self,
        level: usize,
        state: &[u64],
        (used, new): (&[Port], Kind),
        ways: u64,
        room: &mut Room<Words>,
        moves: &mut Moves<'_, Words>,
    ) -> Result<()> {
        let (turn, kinds) = (&self.turns[level], &mut room.words);
        let (mut tied, mut fragments) = (0, 0);
        kinds.clear();
        let renamed = Kind::all(state).enumerate().map(|(place, kind)| {
            let [a, b] = kind.ends.map(|end| turn.renamed[end as usize]);
            let taken = used.iter().filter(|port| port.kind == place).count() as u16;
            Kind { count: kind.count - taken, ..Kind::one(a, b) }
        });
        let is_kept = |kind: &Kind| kind.count > 0 && kind.ends != [TIED, NO_END];
        for kind in renamed.chain([new]).filter(is_kept) {
            if kind.ends[1] != NO_END {
                fragments += kind.count;
                tied += kind.count
                    * (u16::from(kind.ends[0] == TIED) + u16::from(kind.ends[1] == TIED));
            }
            kinds.push(kind.packed());
        }
        let step = Move { cost: self.cost * used.len() as u64, ways };
        if tied > turn.most_tied {
            return Ok(());
        } else if kinds.contains(&Kind::one(TIED, TIED).packed()) {
            return if fragments == 1 && turn.may_finish { moves.accept(step) } else { Ok(()) };
        } else if level + 1 == self.turns.len() {
            return Ok(());
        }
        kinds.sort_unstable();
        kinds.dedup_by(|later, first| {
            let is_same = *later >> 16 == *first >> 16;
            *first += if is_same { *later & 0xffff } else { 0 };
            is_same
        });
        room.child.clear();
        room.child.extend(kinds.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 32));
        // Each end needs an edge of its own to a vertex ahead, unless it is one of the path.
        let open = (2 * fragments).saturating_sub(turn.most_tied);
        moves.to(level + 1, &room.child, step, self.cost * u64::from(open))
    }
}

impl Process for ByClasses {
    type State = Words;

    fn root(&self) -> Words {
        Words::default()
    }

    fn expand(
        &self,
        level: usize,
        state: &Words,
        room: &mut Room<Words>,
        moves: &mut Moves<'_, Words>,
    ) -> Result<()> {
        moves.spend(STATE_STEPS);
        let Some(turn) = self.turns.get(level) else { return Ok(()) };
        let mut ports = Vec::new();
        for (kind, Kind { ends: [a, b], count }) in Kind::all(state).enumerate() {
            for (near, far) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
                if turn.is_adjacent.get(near as usize) == Some(&true) {
                    let far = turn.renamed[usize::from(if far == NO_END { near } else { far })];
                    let each = if a == b { 2 } else { 1 };
                    ports.push(Port { kind, far, each, count: count.into() });
                }
            }
        }
        let (alone, end) = if turn.is_terminal { (TIED, TIED) } else { (NO_END, turn.class) };
        // A terminal with nothing ahead needs its edge now.
        if (alone, turn.class) != (TIED, TIED) {
            self.go(level, state, (&[], Kind::one(turn.class, alone)), 1, room, moves)?;
        }
        if moves.slack() < self.cost {
            return Ok(());
        }
        for (place, &port) in ports.iter().enumerate() {
            let extended = Kind::one(port.far, end);
            self.go(level, state, (&[port], extended), port.each * port.count, room, moves)?;
            let others = if turn.is_terminal { &[] } else { &ports[place..] };
            for (offset, &other) in others.iter().enumerate() {
                // The two edges go to different fragments.
                let pairs = port.count * (other.count - u64::from(other.kind == port.kind));
                let ways = port.each * other.each * pairs / if offset == 0 { 2 } else { 1 };
                if ways > 0 {
                    let joined = Kind::one(port.far, other.far);
                    self.go(level, state, (&[port, other], joined), ways, room, moves)?;
                }
            }
        }
        Ok(())
    }
}
