//! The rule for parts of bounded sizes that follows an outline. A state is a node of that, and a weight for each of
//! the node's classes.

use pleach_core::{Limits, Result, Step};

use super::super::spec::Rule;
use super::fields::{Field, Fields};
use super::outline::{CLOSED, DEAD, Outline, Weights};
use super::{Partition, Sizes};

pub(in super::super) struct Weighed {
    /// With no sizes.
    rule: Partition,
    sizes: Sizes,
    outline: Outline,
    node: Field,
    weights: Vec<Field>,
    words: usize,
}

impl Weighed {
    pub(super) fn new(rule: Partition, sizes: Sizes, limits: &Limits) -> Result<Self> {
        let (outline, mut fields) = (Outline::new(&rule, sizes, limits)?, Fields::default());
        let node = fields.add(outline.nodes.len() as u64);
        let classes = outline.nodes.iter().map(|node| outline.classes(node).len()).max();
        let weights = Vec::from_iter((0..classes.unwrap_or(0)).map(|_| fields.add(sizes.cap)));
        Ok(Self { rule, sizes, outline, node, weights, words: fields.words() })
    }
}

impl Rule for Weighed {
    fn words(&self) -> usize {
        self.words
    }

    fn start(&self, words: &mut [u64]) -> Step {
        if self.outline.root == DEAD {
            return Step::Reject;
        }
        self.node.set(words, self.outline.root.into());
        Step::Next
    }

    #[inline(always)]
    fn is_blocked(&self, _: usize, words: &[u64]) -> bool {
        self.outline.nodes[self.node.get(words) as usize].next[1] == DEAD
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let (turn, value) = (&self.rule.turns[edge], usize::from(is_chosen));
        let node = &self.outline.nodes[self.node.get(words) as usize];
        let Some(next) = self.outline.nodes.get(node.next[value] as usize) else {
            return Step::Reject;
        };
        let (mut after, mut total) = (Weights::default(), turn.weight_ahead);
        let mut add = |to: u8, weight: u64| {
            after[usize::from(to)] += weight as u32;
            total += weight;
        };
        for (class, weight) in self.outline.classes(node).iter().zip(&self.weights) {
            add(class.to[value], weight.get(words));
        }
        for (&to, weight) in node.ends[value].iter().zip(turn.weights) {
            add(to, weight);
        }
        let mut has_hope = true;
        if next.open < node.open {
            for to in (CLOSED..CLOSED + 2).filter(|to| node.ends[value].contains(to)) {
                let weight = u64::from(after[usize::from(to)]);
                has_hope &= (self.sizes.least..=self.sizes.most).contains(&weight);
                total -= weight;
            }
        }
        let (least, most) = self.sizes.of_one_among(next.open.into(), total);
        words.fill(0);
        self.node.set(words, node.next[value].into());
        let classes = self.outline.classes(next);
        for ((class, field), &weight) in classes.iter().zip(&self.weights).zip(&after) {
            let weight = u64::from(weight);
            let with_mates =
                if class.mates.is_power_of_two() { weight } else { total - turn.weight_ahead };
            has_hope &= (weight + u64::from(class.gain.least) <= most)
                & (with_mates + u64::from(class.gain.most) >= least);
            field.set(words, weight.min(self.sizes.cap));
        }
        Step::next_if(has_hope && least <= most)
    }
}
