//! How much each variable took part in recent conflicts, and a heap by that.

/// What a conflict counts for, beside the one after it. So its weight halves in about 14 conflicts.
const DECAY: f32 = 0.95;

/// Past this, all scores are scaled down. Bumps add up to at most 20 increments, so scores stay well within an `f32`.
const LARGEST: f32 = 1e30;

/// The place of a variable that the heap does not rank, and of one that has left it for now.
const UNRANKED: u32 = u32::MAX;
const TAKEN: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(crate) struct Activity {
    scores: Vec<f32>,
    increment: f32,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Default for Activity {
    fn default() -> Self {
        Self { scores: Vec::new(), increment: 1.0, heap: Vec::new(), places: Vec::new() }
    }
}

impl Activity {
    pub(crate) fn grow_to(&mut self, variables: usize) {
        self.scores.resize(variables, 0.0);
        self.places.resize(variables, UNRANKED);
    }

    #[inline]
    pub(crate) fn of(&self, var: usize) -> f32 {
        self.scores[var] / self.increment
    }

    #[inline]
    pub(crate) fn bump(&mut self, var: usize) {
        self.scores[var] += self.increment;
        if self.places[var] < TAKEN {
            self.rise(self.places[var] as usize);
        }
    }

    pub(crate) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > LARGEST {
            for score in &mut self.scores {
                // Subnormal numbers are slow, and these would all be as good as 0.
                *score = if *score > 1.0 { *score / LARGEST } else { 0.0 };
            }
            self.increment /= LARGEST;
        }
    }

    /// Has the heap rank these variables.
    pub(crate) fn rank(&mut self, vars: &[u32]) {
        self.heap.extend(vars);
        for (place, &var) in (0..).zip(vars) {
            self.places[var as usize] = place;
        }
        for place in (0..vars.len() / 2).rev() {
            self.sink(place);
        }
    }

    /// Has the heap rank one more, with the score of so many recent conflicts.
    pub(crate) fn rank_one(&mut self, var: usize, conflicts: f32) {
        if self.places[var] >= TAKEN {
            self.places[var] = TAKEN;
            self.put_back(var);
        }
        self.scores[var] = conflicts * self.increment;
        self.rise(self.places[var] as usize);
        self.sink(self.places[var] as usize);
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
        let top = *self.heap.first()? as usize;
        self.heap.swap_remove(0);
        self.places[top] = TAKEN;
        if !self.heap.is_empty() {
            self.sink(0);
        }
        Some(top)
    }

    /// Puts a variable back if it was taken.
    #[inline]
    pub(crate) fn put_back(&mut self, var: usize) {
        if self.places[var] == TAKEN {
            self.heap.push(var as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    #[inline]
    fn score_at(&self, place: usize) -> f32 {
        self.scores[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, place: usize, var: u32) {
        self.heap[place] = var;
        self.places[var as usize] = place as u32;
    }

    fn rise(&mut self, mut place: usize) {
        let (var, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    fn sink(&mut self, mut place: usize) {
        let (var, score) = (self.heap[place], self.score_at(place));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, var);
    }
}
