//! The conjunction of any BDD with a chain: a clause, a cube, or any other BDD of one path.
//!
//! A chain has one node for each level, so a node of the other operand meets it in just one way. The
//! work is then a walk over that operand alone, which needs neither the cache nor any merging.

use pleach_base::{Buffer, Map, Memory, Result, with_bit_instructions};

use super::Applier;
use super::layers::{Draft, Layers};
use super::operator::{And, Operands, Operator};
use crate::job::Job;
use crate::kind::{BddKind, Kind};
use crate::store::{Arena, Edge, Reached, View};

/// Setting up a scan takes about as long as a step of the recursion for this many levels, and for
/// this many places of the arena.
const LEVELS_PER_STEP: usize = 256;
const PLACES_PER_STEP: usize = 1 << 16;

/// An edge that skips up to this many links makes its nodes anew, which costs about as much as looking for those of others.
const SHORT_SKIP: u32 = 2;

/// One node of a chain.
#[derive(Clone, Copy)]
struct Link {
    level: u32,
    /// The chain from here on.
    edge: Edge,
    /// The value that leads on. That of the last link leads to true.
    onward: usize,
    /// Whether the other value leads to true.
    accepts: bool,
}

impl Link {
    /// The link of an edge that is no terminal, and the rest of the chain.
    #[inline]
    fn of(view: View<'_>, edge: Edge) -> Option<(Self, Edge)> {
        let level = view.level(edge);
        let pair = view.cofactors::<BddKind>(edge, level);
        let onward = usize::from(pair[1] > pair[0]);
        let exit = pair[1 - onward];
        exit.is_terminal()
            .then_some((Self { level, edge, onward, accepts: exit == Edge::TRUE }, pair[onward]))
    }

    /// The children of a conjunction on this level, from that on the way on and the other operand's `pair`.
    #[inline(always)]
    fn children(self, onward: Edge, pair: [Edge; 2]) -> [Edge; 2] {
        let mut children = if self.accepts { pair } else { [Edge::FALSE; 2] };
        children[self.onward] = onward;
        children
    }
}

/// The other operand and the chain, if this is a conjunction with one that is worth a scan after `steps`.
#[inline]
pub(super) fn find<K: Kind, O: Operator<N>, const N: usize>(
    applier: &Applier<'_>,
    Operands(operands): Operands<N>,
    steps: usize,
) -> Option<[Edge; 2]> {
    if !K::BINARY || N != 2 || O::CODE != And::CODE || !applier.job.tuning.scans {
        return None;
    }
    // The two are followed by turns, so the shorter chain is found, in time for its own length.
    let view = applier.arena.view();
    let mut rests = [Some(operands[0]), Some(operands[1])];
    while rests != [None; 2] {
        for (place, rest) in rests.iter_mut().enumerate() {
            let Some((link, next)) = rest.and_then(|edge| Link::of(view, edge)) else {
                *rest = None;
                continue;
            };
            if next.is_terminal() {
                let other = operands[1 - place];
                let levels = link.level.saturating_sub(view.level(other)) as usize;
                let set_up = levels / LEVELS_PER_STEP + other.node() as usize / PLACES_PER_STEP;
                return (set_up / 64 <= steps).then_some([other, operands[place]]);
            }
            *rest = Some(next);
        }
    }
    None
}

/// Whether this conjoins the last result of a scan with a chain that starts too deep for the first steps of a recursion.
/// Those would be wasted, or would make a result that the kept layers do not describe.
#[inline]
pub(super) fn goes_on<K: Kind, O: Operator<N>, const N: usize>(
    applier: &Applier<'_>,
    operands: Operands<N>,
) -> bool {
    let (view, steps) = (applier.arena.view(), applier.job.tuning.steps);
    let Some(last) = applier.workspace.chain.layers.root() else { return false };
    let is_deep = |[other, chain]: [Edge; 2]| {
        other == last && view.level(chain).saturating_sub(view.level(other)) as usize > steps
    };
    operands.0.contains(&last) && find::<K, O, N>(applier, operands, steps).is_some_and(is_deep)
}

/// The conjunction of an edge with the links from `first` on, which are those not above its level.
#[derive(Clone, Copy, Default)]
struct Conjoined {
    result: Edge,
    first: u32,
    /// One more than the place in the layers of its conjunction with all links, or else 0.
    listed: u32,
}

/// The working space of a scan.
pub(super) struct Chain {
    links: Vec<Link>,
    /// For each level: twice the links above it, plus 1 if it has a link. The first entry stands for all levels above
    /// the chain, and the last for all below it.
    stages: Buffer<u32>,
    /// By the rank of the edge.
    conjoined: Buffer<Conjoined>,
    /// For an edge that skips many links: its conjunction with those from some link on.
    skips: Map<(Edge, u32), Edge>,
    pub(super) layers: Layers,
}

impl Chain {
    pub(super) fn new(memory: &Memory) -> Self {
        let (stages, conjoined) = (Buffer::new(memory), Buffer::new(memory));
        Self {
            links: Vec::new(),
            stages,
            conjoined,
            skips: Map::default(),
            layers: Layers::new(memory),
        }
    }

    #[inline(always)]
    fn lay_out(&mut self, view: View<'_>, mut chain: Edge) -> Result<()> {
        self.links.clear();
        self.stages.clear();
        self.skips = Map::default();
        let top = view.level(chain);
        while !chain.is_terminal()
            && let Some((link, rest)) = Link::of(view, chain)
        {
            let stage = 2 * self.links.len() as u32;
            let between = (link.level - top) as usize + 1 - self.stages.len();
            self.stages.extend(std::iter::repeat_n(stage, between))?;
            self.stages.push(stage + 1)?;
            self.links.push(link);
            chain = rest;
        }
        self.stages.push(2 * self.links.len() as u32)
    }
}

/// The conjunction of `edge` with the links from `first` on, where `rest` is that with fewer of them.
#[cold]
fn skip(
    arena: &mut Arena,
    links: &[Link],
    skips: &mut Map<(Edge, u32), Edge>,
    edge: Edge,
    mut rest: Conjoined,
    first: u32,
) -> Result<Edge> {
    if rest.first <= first {
        return Ok(rest.result);
    } else if edge == Edge::TRUE {
        return Ok(links[first as usize].edge);
    }
    let is_long = rest.first - first > SHORT_SKIP;
    let known =
        |first: u32| Some(Conjoined { result: *skips.get(&(edge, first))?, first, listed: 0 });
    if is_long && let Some(known) = (first..rest.first).find_map(known) {
        rest = known;
    }
    while rest.first > first {
        rest.first -= 1;
        let link = links[rest.first as usize];
        rest.result =
            arena.make_pair::<BddKind>(link.level, link.children(rest.result, [edge; 2]))?;
        if is_long {
            skips.insert((edge, rest.first), rest.result);
        }
    }
    Ok(rest.result)
}

/// The place in the layers of the conjunction of `edge` with all links.
#[inline(always)]
fn list(
    arena: &mut Arena,
    links: &[Link],
    skips: &mut Map<(Edge, u32), Edge>,
    draft: &mut Draft,
    edge: Edge,
    known: &mut Conjoined,
) -> Result<u32> {
    if known.listed == 0 {
        known.listed = draft.add_edge(skip(arena, links, skips, edge, *known, 0)?)? + 1;
    }
    Ok(known.listed - 1)
}

#[inline(always)]
fn scan(
    job: &Job<'_>,
    arena: &mut Arena,
    reached: &mut Reached,
    space: &mut Chain,
    [other, chain]: [Edge; 2],
) -> Result<Edge> {
    let (view, top) = (arena.view(), arena.view().level(chain));
    space.lay_out(view, chain)?;
    let Chain { links, stages, conjoined, skips, layers } = space;
    let (links, stages) = (&links[..], &stages[..]);
    let stage_of =
        |level: u32| stages[((level + 1).saturating_sub(top) as usize).min(stages.len() - 1)];
    let below = 2 * links.len() as u32;

    layers.start(other, top)?;
    let count = reached.scan_down(
        job,
        layers.boundary(),
        #[inline(always)]
        |edge, marker| {
            let (level, pair) = view.split(edge);
            match stage_of(level) {
                stage if stage % 2 == 1 => marker.mark(pair[links[stage as usize / 2].onward]),
                stage if stage == below => {}
                _ => {
                    marker.mark(pair[0]);
                    marker.mark(pair[1]);
                }
            }
        },
    )?;

    conjoined.grow_to(count + 1)?;
    let conjoined = &mut conjoined[..=count];
    conjoined[count] = Conjoined::default();
    conjoined[count - 1] = Conjoined { result: Edge::TRUE, first: links.len() as u32, listed: 0 };
    reached.scan_up(
        job,
        #[inline(always)]
        |edge, rank, ranks| {
            let (level, pair) = arena.view().split(edge);
            let stage = stage_of(level);
            if stage == 0 {
                let mut places = [0; 2];
                for (place, child) in places.iter_mut().zip(pair) {
                    let known = &mut conjoined[ranks.of(child)];
                    *place = list(arena, links, skips, &mut layers.draft, child, known)?;
                }
                let place = layers.draft.add_node(arena, (edge, level, pair), places)?;
                conjoined[rank].listed = place + 1;
                return Ok(());
            }
            let first = stage / 2;
            let children = if stage % 2 == 1 {
                let link = links[first as usize];
                let child = pair[link.onward];
                let rest = conjoined[ranks.of(child)];
                link.children(skip(arena, links, skips, child, rest, first + 1)?, pair)
            } else if stage == below {
                pair
            } else {
                let (low, high) = (conjoined[ranks.of(pair[0])], conjoined[ranks.of(pair[1])]);
                if low.first.max(high.first) <= first {
                    [low.result, high.result]
                } else {
                    let low = skip(arena, links, skips, pair[0], low, first)?;
                    [low, skip(arena, links, skips, pair[1], high, first)?]
                }
            };
            let result = if children == pair {
                edge
            } else {
                arena.make_pair::<BddKind>(level, children)?
            };
            conjoined[rank] = Conjoined { result, first, listed: 0 };
            Ok(())
        },
    )?;
    layers.finish(arena, top, |arena, draft, edge| {
        list(arena, links, skips, draft, edge, &mut conjoined[reached.ranks().of(edge)])
    })
}

impl Applier<'_> {
    /// The conjunction of the operands that [`find`] gave.
    #[inline(never)]
    pub(super) fn and_chain(&mut self, operands: [Edge; 2]) -> Result<Edge> {
        let Self { arena, workspace, job, .. } = self;
        with_bit_instructions(
            #[inline(always)]
            || scan(job, arena, &mut workspace.reached, &mut workspace.chain, operands),
        )
    }
}
