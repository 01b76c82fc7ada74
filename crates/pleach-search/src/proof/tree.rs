//! The tree that all three searches grow, with bounds backed up by minimax.
//!
//! Values here are as the player at the root sees them, and include the gains on the way down.
//! Where only that player has moved, a state is left out if it was reached as cheaply before, or if
//! it cannot beat what a first move is sure of. Neither changes the value of the root.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::Instant;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Bounds, Choice, Chosen, Game, Player, ProofError, Prover};

pub(super) const ROOT: usize = 0;

/// No bound. Its negative is none either, so values can be turned round.
const ENDLESS: i32 = i32::MAX;

/// The seconds between checks of the budget: far longer than a check, and short beside a deadline.
const CHECK_SECONDS: f64 = 0.001;

pub(super) struct Node<G: Game> {
    pub(super) state: G::State,
    step: Option<G::Move>,
    pub(super) bounds: Bounds,
    gain: i32,
    pub(super) parent: u32,
    first_child: u32,
    children: u32,
    /// Whether the root's player is to move.
    pub(super) is_own: bool,
    /// Whether that player made every move that leads here.
    is_solo: bool,
    /// Whether a move was left out or repeats below, so that the children may not add up to the value.
    is_partial: bool,
}

pub(super) struct Tree<'a, G: Game> {
    prover: &'a Prover,
    game: &'a G,
    /// 1 if the root's player is Max, else −1.
    sign: i32,
    pub(super) nodes: Vec<Node<G>>,
    /// For each state, the solo node that reaches it with the most gain, beside half of its hash.
    solos: HashTable<(u32, u32)>,
    fresh: Vec<Node<G>>,
    max_stored: usize,
    pub(super) generated: u64,
    /// When the budget was last checked, the calls between checks, and the calls until the next.
    pace: (Instant, u32, u32),
}

impl Bounds {
    pub(super) fn is_open(self) -> bool {
        self.lower < self.upper
    }

    /// As the other player sees them if `sign` is −1.
    pub(super) fn turned(self, sign: i32) -> Self {
        let Self { lower, estimate, upper } = self;
        if sign > 0 { self } else { Self { lower: -upper, estimate: -estimate, upper: -lower } }
    }

    fn map(self, change: impl Fn(i32) -> i32) -> Self {
        let Self { lower, estimate, upper } = self;
        Self { lower: change(lower), estimate: change(estimate), upper: change(upper) }
    }

    fn plus(self, gain: i32) -> Self {
        self.map(|value| {
            if value.abs() == ENDLESS { value } else { value.saturating_add(gain).max(-ENDLESS) }
        })
    }
}

impl<G: Game> Node<G> {
    /// 1 if the root's player is to move, else −1.
    pub(super) fn sign(&self) -> i32 {
        if self.is_own { 1 } else { -1 }
    }
}

impl<'a, G: Game> Tree<'a, G> {
    /// The root and its children. The search keeps `extra_bytes` of its own for each node.
    pub(super) fn new(
        prover: &'a Prover,
        game: &'a G,
        state: G::State,
        extra_bytes: usize,
    ) -> Result<Self, ProofError> {
        // The table has up to 20 bytes for each entry, and half as much again while it grows.
        let max_stored = prover.memory_limit / (size_of::<Node<G>>() + extra_bytes + 32);
        let mut tree = Self {
            prover,
            game,
            sign: if game.player(&state) == Player::Max { 1 } else { -1 },
            nodes: Vec::new(),
            solos: HashTable::new(),
            fresh: Vec::new(),
            max_stored: max_stored.min(u32::MAX as usize / 2),
            generated: 0,
            pace: (Instant::now(), 1, 0),
        };
        let bounds = game.bounds(&state);
        let root = tree.leaf(state, None, 0, bounds);
        tree.nodes.push(Node { is_solo: game.repetition().is_none(), ..root });
        tree.check(ROOT, tree.nodes[ROOT].bounds)?;
        tree.is_first_solo(ROOT);
        tree.expand(ROOT)?;
        if tree.children(ROOT).is_empty() { Err(ProofError::NoMove) } else { Ok(tree) }
    }

    fn leaf(&self, state: G::State, step: Option<G::Move>, gain: i32, bounds: Bounds) -> Node<G> {
        let mut bounds = bounds.map(|value| value.max(-ENDLESS)).turned(self.sign).plus(gain);
        bounds.estimate = bounds.estimate.max(bounds.lower).min(bounds.upper);
        let is_own = (self.game.player(&state) == Player::Max) == (self.sign > 0);
        Node {
            state,
            step,
            bounds,
            gain,
            parent: 0,
            first_child: 0,
            children: 0,
            is_own,
            is_solo: false,
            is_partial: false,
        }
    }

    pub(super) fn children(&self, node: usize) -> Range<usize> {
        let Node { first_child, children, .. } = self.nodes[node];
        first_child as usize..(first_child + children) as usize
    }

    /// The first child with the greatest key.
    pub(super) fn best_child<K: Ord>(
        &self,
        node: usize,
        key: impl Fn(usize) -> K,
    ) -> Option<usize> {
        self.children(node).rev().max_by_key(|&child| key(child))
    }

    /// `node`, its parent, and so on up to the root.
    pub(super) fn line(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            (node != ROOT).then(|| self.nodes[node].parent as usize)
        })
    }

    /// Bounds as the user's game counts them.
    fn outside(&self, bounds: Bounds) -> Bounds {
        bounds.turned(self.sign).map(|value| if value == -ENDLESS { i32::MIN } else { value })
    }

    fn check(&self, node: usize, bounds: Bounds) -> Result<(), ProofError> {
        if bounds.lower <= bounds.upper {
            return Ok(());
        }
        let Bounds { lower, upper, .. } = self.outside(bounds.plus(-self.nodes[node].gain));
        Err(ProofError::Contradiction { depth: self.line(node).count() - 1, lower, upper })
    }

    /// Records a solo node, unless one with its state and at least its gain is known.
    fn is_first_solo(&mut self, node: usize) -> bool {
        let (nodes, Node { state, gain, parent, .. }) = (&self.nodes, &self.nodes[node]);
        let half = FixedState::default().hash_one(state) as u32;
        let whole = |half: u32| u64::from(half) << 32 | u64::from(half);
        let has_state = |other: u32| nodes[other as usize].state == *state;
        let is_same = |&(other, of): &(u32, u32)| of == half && has_state(other);
        let entry = self.solos.entry(whole(half), is_same, |entry| whole(entry.1));
        let (known, _) = entry.or_insert((node as u32, half)).into_mut();
        // A line that gains by going round is a repetition all the same.
        let above = |&up: &u32| (up != 0).then(|| nodes[up as usize].parent);
        let mut line = std::iter::successors(Some(*parent), above);
        if nodes[*known as usize].gain < *gain && !line.any(has_state) {
            *known = node as u32;
        }
        *known as usize == node
    }

    /// Whether the budget and the memory limit allow more.
    pub(super) fn may_go_on(&mut self) -> bool {
        let (last, stride, left) = &mut self.pace;
        if *left == 0 {
            if self.prover.budget.check().is_err() {
                return false;
            }
            self.prover.budget.report("searching", self.generated, 0);
            let elapsed = std::mem::replace(last, Instant::now()).elapsed();
            let is_quick = elapsed.as_secs_f64() < CHECK_SECONDS;
            *stride = if is_quick { (*stride * 2).min(1024) } else { stride.div_ceil(2) };
            *left = *stride;
        }
        *left -= 1;
        self.nodes.len() < self.max_stored
    }

    /// Makes the next expansion check the budget, after other work that may have been long.
    pub(super) fn check_soon(&mut self) {
        self.pace.2 = 0;
    }

    /// The share of the node limit that is used.
    pub(super) fn effort(&self) -> f64 {
        self.generated as f64 / self.prover.max_nodes as f64
    }

    /// Gives a leaf its children, best first, and backs up their bounds. Returns the lowest node of
    /// its line whose bounds did not change, or the root; or `None` if a limit is in the way.
    pub(super) fn expand(&mut self, node: usize) -> Result<Option<usize>, ProofError> {
        if node != ROOT && !self.may_go_on() {
            return Ok(None);
        }
        debug_assert!(self.children(node).is_empty(), "only a leaf is expanded");
        let (mut fresh, parent) = (std::mem::take(&mut self.fresh), &self.nodes[node]);
        let (is_solo, sign, mut moves) = (parent.is_solo && parent.is_own, parent.sign(), 0);
        self.game.moves(&parent.state, |step, state, gain| {
            let gain = parent.gain.saturating_add(gain.saturating_mul(self.sign)).max(-ENDLESS);
            // The table of solo nodes finds the other repetitions.
            let mut earlier = self.line(node).take(if is_solo { 2 } else { usize::MAX });
            moves += 1;
            let repeats = earlier.any(|other| self.nodes[other].state == state);
            let bounds = match (repeats, self.game.repetition()) {
                (false, _) => self.game.bounds(&state),
                (true, Some(value)) => Bounds::exact(value),
                (true, None) => return,
            };
            fresh.push(Node { is_partial: repeats, ..self.leaf(state, Some(step), gain, bounds) });
        });
        if node != ROOT && self.generated + fresh.len() as u64 > self.prover.max_nodes {
            return Ok(None);
        }
        self.generated += fresh.len() as u64;
        fresh.sort_by_key(|child| Reverse(child.bounds.turned(sign).estimate));
        let first_moves = &self.nodes[self.children(ROOT)];
        let sure = first_moves.iter().map(|first| first.bounds.lower).max().unwrap_or(-ENDLESS);
        let first = self.nodes.len();
        for child in fresh.drain(..) {
            let (bounds, place) = (child.bounds, self.nodes.len());
            self.nodes.push(Node { parent: node as u32, is_solo, ..child });
            self.check(place, bounds)?;
            let is_useless = bounds.upper <= sure && bounds.lower < sure && node != ROOT;
            if is_solo && (is_useless || !self.is_first_solo(place)) {
                self.nodes.pop();
            }
        }
        self.fresh = fresh;
        let (count, parent) = (self.nodes.len() - first, &mut self.nodes[node]);
        (parent.first_child, parent.children, parent.is_partial) =
            (first as u32, count as u32, count < moves);
        if moves == 0 {
            parent.bounds = Bounds::exact(parent.bounds.estimate);
        } else if !self.back_up(node)? {
            return Ok(Some(node));
        }
        let mut node = node;
        while node != ROOT {
            node = self.nodes[node].parent as usize;
            if !self.back_up(node)? {
                break;
            }
        }
        Ok(Some(node))
    }

    /// Narrows a node's bounds to its children's. Returns whether anything changed.
    fn back_up(&mut self, node: usize) -> Result<bool, ProofError> {
        let parent = &self.nodes[node];
        let (sign, mut is_partial) = (parent.sign(), parent.is_partial);
        let mut best = Bounds::exact(-ENDLESS);
        for child in &self.nodes[self.children(node)] {
            let Bounds { lower, estimate, upper } = child.bounds.turned(sign);
            best.lower = best.lower.max(lower);
            best.estimate = best.estimate.max(estimate);
            best.upper = best.upper.max(upper);
            is_partial |= child.is_partial;
        }
        let (old, best) = (parent.bounds, best.turned(sign));
        let (mut lower, mut upper) = (old.lower.max(best.lower), old.upper.min(best.upper));
        if is_partial && best.upper < old.lower {
            upper = lower;
        } else if is_partial && best.lower > old.upper && !(parent.is_solo && parent.is_own) {
            lower = upper;
        }
        let new = Bounds { lower, estimate: best.estimate.max(lower).min(upper), upper };
        self.check(node, new)?;
        debug_assert!(old.lower <= lower && upper <= old.upper, "bounds only narrow");
        let parent = &mut self.nodes[node];
        let has_changed = (parent.bounds, parent.is_partial) != (new, is_partial);
        (parent.bounds, parent.is_partial) = (new, is_partial);
        Ok(has_changed)
    }

    /// The first moves other than `best`.
    pub(super) fn rivals(&self, best: usize) -> impl Iterator<Item = usize> + use<G> {
        self.children(ROOT).filter(move |&child| child != best)
    }

    /// The first move with the greatest of `key`, then of the lower and of the upper bounds.
    pub(super) fn leader(&self, key: fn(Bounds) -> i32) -> usize {
        let keys = |bounds: Bounds| (key(bounds), bounds.lower, bounds.upper);
        self.best_child(ROOT, |child| keys(self.nodes[child].bounds)).unwrap_or(ROOT)
    }

    /// The first move that the bounds prove best, if there is one.
    pub(super) fn proved(&self) -> Option<usize> {
        let most = self.nodes[ROOT].bounds.upper;
        let best = self.leader(|bounds| bounds.lower);
        let sure = self.nodes[best].bounds.lower;
        let is_beaten = |rival: usize| self.nodes[rival].bounds.upper.min(most) <= sure;
        self.rivals(best).all(is_beaten).then_some(best)
    }

    /// The proved move if there is one, or else the one with the best estimate.
    pub(super) fn choice(&self) -> Chosen<G> {
        let (proved, position) = (self.proved(), self.nodes[ROOT].bounds);
        let node = &self.nodes[proved.unwrap_or_else(|| self.leader(|bounds| bounds.estimate))];
        let upper =
            if node.is_partial { position.upper } else { node.bounds.upper.min(position.upper) };
        let estimate = node.bounds.estimate.min(upper);
        Ok(Choice {
            step: node.step.ok_or(ProofError::NoMove)?,
            bounds: self.outside(Bounds { upper, estimate, ..node.bounds }),
            position: self.outside(position),
            is_proved: proved.is_some(),
            nodes: self.generated,
        })
    }
}
