//! The quick first step of all-different: a fixed variable's value is taken from all its peers.
//!
//! The lattice would find the same, but a chain of forced values then costs a call for each link
//! in each constraint. This way it runs once, when the chain has ended.

use pleach_base::ones;

use super::Alignment;
use crate::domains::Domains;

/// A variable gets no more peers than this. The lattice and matching see to the rest.
const MAX_PEERS: usize = 128;

/// A variable that must differ from another.
#[derive(Clone, Copy, PartialEq)]
struct Peer {
    word: u32,
    /// Turns a slot of the other variable into this one's slot for the same value.
    offset: i8,
}

pub(crate) struct Singles {
    peers: Vec<Peer>,
    /// The constraint that each peer comes from.
    constraints: Vec<u32>,
    /// Where the peers of each word of a domain start, and the end.
    starts: Vec<u32>,
}

impl Singles {
    /// An upper bound on the bytes for so many variables, and constraints of these lengths.
    pub(crate) fn bytes(vars: usize, lengths: impl Iterator<Item = usize>) -> usize {
        let pairs: usize = lengths.map(|length| length * length.min(64)).sum();
        pairs.min(vars * MAX_PEERS) * 32
    }

    /// Takes the number, the variables and the alignment of each all-different.
    pub(crate) fn new<'a>(
        all_different: impl Iterator<Item = (u32, &'a [u32], &'a Alignment)>,
        domains: &Domains,
    ) -> Self {
        let mut lists = vec![Vec::<(Peer, u32)>::new(); domains.word_count()];
        for (index, vars, alignment) in all_different {
            let Alignment::Shifted(shifts) = alignment else { continue };
            let cell = |(&var, &shift)| (domains.first_word(var), shift as i8);
            let cells = || vars.iter().zip(shifts).map(cell);
            for (fixed, fixed_shift) in cells() {
                let list = &mut lists[fixed];
                for (word, shift) in cells().filter(|other| other.0 != fixed) {
                    let peer = Peer { word: word as u32, offset: fixed_shift - shift };
                    if list.len() < MAX_PEERS && list.iter().all(|known| known.0 != peer) {
                        list.push((peer, index));
                    }
                }
            }
        }
        let mut starts = vec![0];
        for list in &lists {
            starts.push(starts[starts.len() - 1] + list.len() as u32);
        }
        let (peers, constraints) = lists.into_iter().flatten().unzip();
        Self { peers, constraints, starts }
    }

    /// Works off the variables that were fixed. Returns the constraint that failed, if one did.
    #[inline(always)]
    pub(crate) fn propagate(&self, domains: &mut Domains) -> Option<usize> {
        while let Some(word) = domains.next_single() {
            let (start, end) = (self.starts[word] as usize, self.starts[word + 1] as usize);
            let slot = domains.word(word).trailing_zeros() as i32;
            // A value below the peer's first wraps round to a bit past its last, which is clear.
            let bit = |peer: &Peer| (slot + i32::from(peer.offset)) as u32 % 64;
            for (first, peers) in (start..).step_by(64).zip(self.peers[start..end].chunks(64)) {
                let has_it = |hits: u64, peer: &Peer| {
                    hits << 1 | (domains.word(peer.word as usize) >> bit(peer) & 1)
                };
                for place in ones(peers.iter().rev().fold(0, has_it)) {
                    let peer = &peers[place as usize];
                    let kept = domains.word(peer.word as usize) & !(1 << bit(peer));
                    if kept == 0 {
                        return Some(self.constraints[first + place as usize] as usize);
                    }
                    domains.narrow(peer.word as usize, kept);
                }
            }
        }
        None
    }
}
