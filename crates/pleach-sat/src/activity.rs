//! How much each variable took part in recent conflicts, and a heap by that.

/// What a conflict counts for, beside the one after it. So its weight halves in about 14 conflicts.
const DECAY: f32 = 0.95;

/// Past this, all scores are scaled down. Bumps add up to at most 20 increments, so scores stay well within an `f32`.
const LARGEST: f32 = 1e30;

/// The place of a variable that the heap does not rank, of one that is left out for as long as it has no score, and of one that
/// has left it for now.
const UNRANKED: u32 = u32::MAX;
const RESTING: u32 = u32::MAX - 1;
const TAKEN: u32 = u32::MAX - 2;

/// The heap has a copy of each score, so that a comparison reads no other array.
#[derive(Clone, Copy)]
struct Entry {
    score: f32,
    var: u32,
}

#[derive(Clone)]
pub(crate) struct Activity {
    scores: Vec<f32>,
    increment: f32,
    heap: Vec<Entry>,
    places: Vec<u32>,
    /// A bit for each variable that rests and may have no value. No word before this one has any.
    resting: Vec<u64>,
    first_resting: usize,
}

impl Default for Activity {
    fn default() -> Self {
        let (scores, heap, places, resting) = Default::default();
        Self { scores, increment: 1.0, heap, places, resting, first_resting: 0 }
    }
}

impl Activity {
    pub(crate) fn grow_to(&mut self, variables: usize) {
        self.scores.resize(variables, 0.0);
        self.places.resize(variables, UNRANKED);
        self.resting.resize(variables.div_ceil(64), 0);
    }

    #[inline]
    pub(crate) fn of(&self, var: usize) -> f32 {
        self.scores[var] / self.increment
    }

    /// For a variable that has a value.
    #[inline]
    pub(crate) fn bump(&mut self, var: usize) {
        self.scores[var] += self.increment;
        match self.places[var] {
            UNRANKED | TAKEN => {}
            RESTING => self.places[var] = TAKEN,
            place => self.rise(place as usize, self.entry(var)),
        }
    }

    pub(crate) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > LARGEST {
            let copies = self.heap.iter_mut().map(|entry| &mut entry.score);
            for score in self.scores.iter_mut().chain(copies) {
                // Subnormal numbers are slow, and these would all be as good as 0.
                *score = if *score > 1.0 { *score / LARGEST } else { 0.0 };
            }
            self.increment /= LARGEST;
        }
    }

    /// Has the heap rank these variables.
    pub(crate) fn rank(&mut self, vars: &[u32]) {
        for (place, &var) in (0..).zip(vars) {
            self.heap.push(self.entry(var as usize));
            self.places[var as usize] = place;
        }
        for place in (0..vars.len() / 2).rev() {
            self.sink(place, self.heap[place]);
        }
    }

    /// Has the heap rank one more, with the score of so many recent conflicts.
    pub(crate) fn rank_one(&mut self, var: usize, conflicts: f32) {
        self.scores[var] = conflicts * self.increment;
        if self.places[var] >= TAKEN {
            self.places[var] = if conflicts > 0.0 { TAKEN } else { RESTING };
            self.put_back(var);
        } else {
            self.rise(self.places[var] as usize, self.entry(var));
            self.sink(self.places[var] as usize, self.entry(var));
        }
    }

    /// Undoes [`rank`](Self::rank).
    pub(crate) fn unrank(&mut self, vars: &[u32]) {
        self.heap.clear();
        for &var in vars {
            self.places[var as usize] = UNRANKED;
        }
    }

    /// Takes the most active variable.
    pub(crate) fn take(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let top = self.heap.first().map_or(last.var, |top| top.var) as usize;
        self.places[top] = TAKEN;
        if !self.heap.is_empty() {
            self.sink(0, last);
        }
        Some(top)
    }

    /// The same, but those that have no score come in the order of their numbers. They leave the heap, as a large model has
    /// very many, and each would be sifted on every descent.
    #[inline]
    pub(crate) fn take_or_resting(&mut self) -> Option<usize> {
        while let Some(var) = self.take() {
            if self.scores[var] > 0.0 {
                return Some(var);
            }
            self.places[var] = RESTING;
            self.put_back(var);
        }
        loop {
            let word = self.resting.get_mut(self.first_resting)?;
            if *word == 0 {
                self.first_resting += 1;
                continue;
            }
            let var = 64 * self.first_resting + word.trailing_zeros() as usize;
            *word &= *word - 1;
            if self.places[var] == RESTING {
                return Some(var);
            }
        }
    }

    /// Puts a variable back if it was taken.
    #[inline]
    pub(crate) fn put_back(&mut self, var: usize) {
        if self.places[var] == TAKEN {
            let entry = self.entry(var);
            self.heap.push(entry);
            self.rise(self.heap.len() - 1, entry);
        } else if self.places[var] == RESTING {
            self.resting[var / 64] |= 1 << (var % 64);
            self.first_resting = self.first_resting.min(var / 64);
        }
    }

    #[inline]
    fn entry(&self, var: usize) -> Entry {
        Entry { score: self.scores[var], var: var as u32 }
    }

    #[inline]
    fn put(&mut self, place: usize, entry: Entry) {
        self.heap[place] = entry;
        self.places[entry.var as usize] = place as u32;
    }

    /// Puts an entry at a place, or as far above it as its score says.
    fn rise(&mut self, mut place: usize, entry: Entry) {
        while place > 0 && self.heap[(place - 1) / 2].score < entry.score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, entry);
    }

    /// The same downwards.
    fn sink(&mut self, mut place: usize, entry: Entry) {
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.heap[right].score > self.heap[left].score { right } else { left };
            if self.heap[child].score <= entry.score {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, entry);
    }
}
