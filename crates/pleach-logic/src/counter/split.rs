//! What is left of a part once some literals are true: free variables, and smaller parts.
//!
//! The part was connected, so each smaller one has a *seed*: a neighbour of a node that went. A walk that
//! has met all the seeds has therefore found the last part, and need not visit the rest of it.

use pleach_base::ones;
use pleach_sat::Lit;

use super::blocking::Blocking;
use super::graph::{Graph, Nodes};
use super::part;

/// The result of a split, and the space for the next. The bitsets are all zeros between splits.
#[derive(Clone, Default)]
pub(super) struct Splitter {
    /// The true literals whose variables were in the part.
    pub(super) literals: Vec<Lit>,
    /// The counted variables that are in no live clause.
    pub(super) free: Vec<u32>,
    /// The smaller parts that have a counted variable, and where each ends.
    parts: Vec<u64>,
    ends: Vec<usize>,
    /// Whether any smaller part has none.
    pub(super) has_hidden_part: bool,
    pub(super) work: u64,
    /// The places of the part's words.
    places: Vec<u32>,
    /// The nodes that no walk has met.
    open: Vec<u64>,
    seeds: Vec<u64>,
    /// What the present walk has met, as a queue and as a bitset with the places of its words.
    queue: Vec<Nodes>,
    met: Vec<u64>,
    met_places: Vec<u32>,
    /// The hidden variables whose clauses may be blocked. They are marked in `met`.
    suspects: Vec<u32>,
}

impl Splitter {
    pub(super) fn new(graph: &Graph) -> Self {
        let zeros = vec![0; graph.words()];
        let queue = vec![Nodes::default(); graph.vars.len() + 1];
        Self { open: zeros.clone(), seeds: zeros.clone(), met: zeros, queue, ..Self::default() }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &[u64]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.parts[std::mem::replace(&mut start, end)..end])
    }

    /// Splits `whole`, in which no variable had a value before `assigned`. Unless it `is_connected`, and one
    /// of those literals is of its variables, every node is a seed.
    #[inline(always)]
    pub(super) fn split(
        &mut self,
        graph: &Graph,
        whole: &[u64],
        assigned: &[Lit],
        is_connected: bool,
    ) {
        self.literals.clear();
        self.free.clear();
        self.parts.clear();
        self.ends.clear();
        self.places.clear();
        part::for_each_word(whole, |place, bits| {
            self.places.push(place as u32);
            self.open[place] = bits;
            self.seeds[place] = if is_connected { 0 } else { bits };
        });
        self.work += 2 * self.places.len() as u64 + assigned.len() as u64;
        self.remove(graph, assigned);
        if let Some(blocking) = &graph.blocking {
            self.drop_blocked(graph, blocking);
        }
        let mut seeds_left = self.free_variables(graph);
        self.has_hidden_part = false;
        let mut next = 0;
        while seeds_left > 0 {
            let word = self.places[next];
            match self.seeds[word as usize] & self.open[word as usize] {
                0 => next += 1,
                bits => {
                    let seed = Nodes { word, bits: bits & bits.wrapping_neg() };
                    let met = self.walk(graph, seed, &mut seeds_left);
                    self.emit(graph, met, seeds_left == 0);
                }
            }
        }
        for &place in &self.places {
            self.seeds[place as usize] = 0;
        }
    }

    /// Takes out the assigned variables and the satisfied clauses, and sows their neighbours.
    #[inline(always)]
    fn remove(&mut self, graph: &Graph, assigned: &[Lit]) {
        let (open, seeds) = (&mut self.open[..], &mut self.seeds[..]);
        let mut work = 0;
        let mut sow = |node: usize, open: &[u64]| {
            let neighbours = graph.neighbours.of(node);
            work += 1 + neighbours.len() / 2;
            for &Nodes { word, bits } in neighbours {
                seeds[word as usize] |= bits & open[word as usize];
            }
        };
        for &literal in assigned {
            let node = graph.node_of(literal);
            if open[node / 64] >> (node % 64) & 1 == 0 {
                continue;
            }
            open[node / 64] ^= 1 << (node % 64);
            self.literals.push(literal);
            sow(node, open);
            for &Nodes { word, bits } in graph.clauses.of(literal.index()) {
                let satisfied = bits & open[word as usize];
                open[word as usize] ^= satisfied;
                for bit in ones(satisfied) {
                    sow(64 * word as usize + bit as usize, open);
                }
            }
        }
        self.work += work as u64;
    }

    #[inline(always)]
    fn suspect(&mut self, graph: &Graph, word: usize, bits: u64) {
        let new = bits & graph.is_variable[word] & !graph.is_counted[word] & !self.met[word];
        self.met[word] |= new;
        self.suspects.extend(ones(new).map(|bit| 64 * word as u32 + bit));
    }

    /// Takes out those of some nodes that are open, and sows their neighbours.
    #[inline(always)]
    fn drop_nodes(&mut self, graph: &Graph, Nodes { word, bits }: Nodes) {
        let gone = bits & self.open[word as usize];
        self.open[word as usize] ^= gone;
        for bit in ones(gone) {
            for &Nodes { word, bits } in graph.neighbours.of(64 * word as usize + bit as usize) {
                let open = bits & self.open[word as usize];
                self.seeds[word as usize] |= open;
                self.suspect(graph, word as usize, open);
                self.work += 1;
            }
        }
    }

    /// Takes out the blocked clauses, and the hidden variables that are pure, until there are none.
    #[inline(always)]
    fn drop_blocked(&mut self, graph: &Graph, blocking: &Blocking) {
        for at in 0..self.places.len() {
            let word = self.places[at] as usize;
            self.suspect(graph, word, self.seeds[word] & self.open[word]);
        }
        let has_any = |open: &[u64], nodes: &[Nodes]| {
            nodes.iter().any(|it| it.bits & open[it.word as usize] != 0)
        };
        while let Some(node) = self.suspects.pop() {
            let (own, var) = (Nodes::one(node as usize), graph.vars[node as usize] as usize);
            let literals = [false, true].map(|value| Lit::new(var, value).index());
            self.work += 4;
            if literals.iter().all(|&literal| has_any(&self.open, blocking.uses.of(literal))) {
                self.met[own.word as usize] ^= own.bits;
                for &(clause, partners) in blocking.clauses.of(var) {
                    if has_any(&self.open, &[clause])
                        && !has_any(&self.open, blocking.partners.of(partners as usize))
                    {
                        self.drop_nodes(graph, clause);
                    }
                }
                self.work += blocking.clauses.of(var).len() as u64;
                continue;
            }
            self.drop_nodes(graph, own);
            self.met[own.word as usize] ^= own.bits;
            for &clauses in literals.iter().flat_map(|&literal| graph.clauses.of(literal)) {
                self.drop_nodes(graph, clauses);
            }
        }
    }

    /// Takes out the seeds that have no neighbour, and returns how many are left.
    #[inline(always)]
    fn free_variables(&mut self, graph: &Graph) -> u32 {
        let mut seeds_left = 0;
        for &place in &self.places {
            let place = place as usize;
            for bit in ones(self.seeds[place] & self.open[place] & graph.is_variable[place]) {
                let node = 64 * place + bit as usize;
                self.work += 3;
                let is_open = |nodes: &Nodes| nodes.bits & self.open[nodes.word as usize] != 0;
                if !graph.neighbours.of(node).iter().any(is_open) {
                    self.open[place] ^= 1 << bit;
                    if graph.is_counted[place] >> bit & 1 == 1 {
                        self.free.push(graph.vars[node]);
                    }
                }
            }
            seeds_left += (self.seeds[place] & self.open[place]).count_ones();
        }
        seeds_left
    }

    /// Goes breadth first from a seed until it has met all that it can reach, or all the seeds. Returns
    /// the length of the queue.
    #[inline(always)]
    fn walk(&mut self, graph: &Graph, seed: Nodes, seeds_left: &mut u32) -> usize {
        let (open, queue) = (&mut self.open[..], &mut self.queue[..]);
        let seeds = &self.seeds[..open.len()];
        let (mut next, mut end, mut left, mut work) = (0, 1, *seeds_left - 1, 0);
        open[seed.word as usize] ^= seed.bits;
        queue[0] = seed;
        while next < end && left > 0 {
            let from = queue[next];
            next += 1;
            for bit in ones(from.bits) {
                let neighbours = graph.neighbours.of(64 * from.word as usize + bit as usize);
                work += 1 + neighbours.len();
                for &Nodes { word, bits } in neighbours {
                    let bits = bits & open[word as usize];
                    open[word as usize] ^= bits;
                    left -= (bits & seeds[word as usize]).count_ones();
                    queue[end] = Nodes { word, bits };
                    end += usize::from(bits != 0);
                }
            }
        }
        *seeds_left = left;
        self.work += work as u64;
        end
    }

    /// Writes the part of a walk. The last one has all that is still open too.
    #[inline(always)]
    fn emit(&mut self, graph: &Graph, met: usize, is_last: bool) {
        let queue = &self.queue[..met];
        let (bitset, places) = if is_last {
            for &Nodes { word, bits } in queue {
                self.open[word as usize] |= bits;
            }
            (&mut self.open, &self.places)
        } else {
            self.met_places.clear();
            for &Nodes { word, bits } in queue {
                if self.met[word as usize] == 0 {
                    self.met_places.push(word);
                }
                self.met[word as usize] |= bits;
            }
            self.met_places.sort_unstable();
            (&mut self.met, &self.met_places)
        };
        let (start, mut counted) = (self.parts.len(), 0);
        let take = |&place: &u32| {
            let bits = std::mem::take(&mut bitset[place as usize]);
            counted |= bits & graph.is_counted[place as usize];
            (place as usize, bits)
        };
        part::write(places.iter().map(take), &mut self.parts);
        if counted == 0 {
            self.parts.truncate(start);
            self.has_hidden_part = true;
        } else {
            self.ends.push(self.parts.len());
        }
        self.work += 20;
    }
}
