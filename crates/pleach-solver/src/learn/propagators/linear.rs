//! Where a guard holds, a sum is at most a constant.

use pleach_sat::{Lit, Trail};

use super::{Cost, Fact, History, Link, Propagator, SignedView, State, Status, Watch};
use crate::learn::store::{Effect, Reason, Store};
use crate::learn::terms::{Atom, base_of};

/// An explanation reads every term, so a sum of more is worth explaining only for a conflict's own sake.
const FEW_TERMS: usize = 32;

/// A sum of up to so many terms is added up on each run, as that costs no more than to keep a tally.
const SHORT: usize = 3;

struct Addend {
    /// Above 0.
    factor: i64,
    atom: Atom,
    /// How far the product can vary.
    spread: i128,
}

/// The tag of a term is its place, and that of the guard comes after those.
pub(in crate::learn) struct Linear {
    /// By falling spread.
    terms: Vec<Addend>,
    most: i128,
    guard: Lit,
    tally: Option<u32>,
}

#[inline(always)]
fn times(factor: i64, value: i64) -> i128 {
    i128::from(factor) * i128::from(value)
}

/// The quotient of a number that is not negative, where that fits 64 bits. A wider division is slow.
#[inline(always)]
fn over(number: i128, factor: i64) -> i64 {
    match i64::try_from(number) {
        Ok(number) if factor == 1 => number,
        Ok(number) => number / factor,
        Err(_) => (number / i128::from(factor)) as i64,
    }
}

impl Linear {
    /// No factor is 0.
    pub(in crate::learn) fn new(
        terms: impl IntoIterator<Item = (i64, Atom)>,
        most: i128,
        guard: Lit,
        now: History<'_>,
    ) -> Self {
        let addend = |(factor, atom): (i64, Atom)| {
            let (factor, atom) = if factor < 0 { (-factor, -atom) } else { (factor, atom) };
            let spread = times(factor, -now.root_of(-atom) - now.root_of(atom));
            Addend { factor, atom, spread }
        };
        let mut terms = Vec::from_iter(terms.into_iter().map(addend));
        terms.sort_by_key(|term| -term.spread);
        Self { terms, most, guard, tally: None }
    }

    /// On level 0: has the store keep its slack, if it is long and that fits 64 bits. It is to be the propagator `number`.
    pub(in crate::learn) fn keep_tally(&mut self, number: u32, store: &mut Store, trail: &Trail) {
        let now = store.present(trail);
        let least = |atom: Atom, factor: i64| times(factor, now.least_of(atom));
        let slack =
            self.most - self.terms.iter().map(|term| least(term.atom, term.factor)).sum::<i128>();
        let rise: i128 = self
            .terms
            .iter()
            .map(|term| -least(-term.atom, term.factor) - least(term.atom, term.factor))
            .sum();
        if self.terms.len() <= SHORT || slack.abs() + rise >= 1 << 62 {
            return;
        }
        let tally = store.tallies.add(slack as i64, self.terms[0].spread as i64, number);
        for &Addend { factor, atom, .. } in &self.terms {
            match atom {
                Atom::View(view) => store.tallies.watch(view, tally, factor),
                Atom::Bit(literal) => {
                    store.literals.add_effect(literal, Effect::Weighs(tally, factor))
                }
            }
        }
        self.tally = Some(tally);
    }

    /// The number of its tags.
    pub(in crate::learn) fn tags(&self) -> u32 {
        self.terms.len() as u32 + 1
    }

    /// Propagates, with tags that count from `first`.
    #[inline]
    pub(in crate::learn) fn propagate_from(&self, first: u32, state: &mut State<'_>) -> Status {
        if state.is_false(self.guard) {
            return Ok(());
        }
        let least =
            |term: &Addend| times(term.factor, state.store.least_of(term.atom, state.trail));
        let slack = match self.tally {
            Some(tally) => state.store.tallies.slack(tally).into(),
            None => self.most - self.terms.iter().map(least).sum::<i128>(),
        };
        if slack < 0 {
            return state.assert(!self.guard, Reason::Lazy(first + self.terms.len() as u32));
        } else if !state.is_true(self.guard) {
            return Ok(());
        }
        for (tag, term) in (first..).zip(&self.terms).take_while(|(_, term)| term.spread > slack) {
            match term.atom {
                Atom::Bit(literal) if state.is_true(literal) => {}
                Atom::Bit(literal) => state.assert(!literal, Reason::Lazy(tag))?,
                Atom::View(view) => {
                    let least = state.least(view);
                    if times(term.factor, state.most(view) - least) > slack {
                        state.lower(view, least + over(slack, term.factor), Reason::Lazy(tag))?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Linear {
    fn cost(&self) -> Cost {
        if self.terms.len() <= SHORT { Cost::Constant } else { Cost::Linear }
    }

    fn watches(&self) -> Vec<Watch> {
        let terms = self.terms.iter().filter(|_| self.tally.is_none());
        let rises = terms.map(|term| match term.atom {
            Atom::View(view) => Watch::Least(view),
            Atom::Bit(literal) => Watch::True(literal),
        });
        rises.chain([Watch::True(self.guard)]).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        self.propagate_from(0, state)
    }

    /// What the bounds have to spare goes to leaving terms out, and then to weakening the others.
    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let mut spare = -self.most - 1;
        if let Some(&Addend { factor, atom, .. }) = self.terms.get(tag as usize) {
            let too_high =
                if let Atom::Bit(literal) = atom { base_of(literal) + 1 } else { 1 - bound };
            spare += times(factor, too_high);
        }
        // Until the last step, a fact has a term's place for its view.
        let terms = (0..self.terms.len() as u32).zip(&self.terms);
        for (place, term) in terms.rev().filter(|&(place, _)| place != tag) {
            let least = history.least_of(term.atom);
            spare += times(term.factor, least);
            if least > history.root_of(term.atom) {
                facts.push(Fact::AtLeast(SignedView(place), least));
            }
        }
        facts.retain(|fact| {
            let &Fact::AtLeast(place, least) = fact else { return true };
            let term = &self.terms[place.index()];
            let gain = times(term.factor, least - history.root_of(term.atom));
            let is_needed = gain > spare;
            spare -= if is_needed { 0 } else { gain };
            is_needed
        });
        for fact in facts.iter_mut() {
            if let Fact::AtLeast(place, least) = *fact {
                let term = &self.terms[place.index()];
                let weaker = if spare < term.factor.into() { 0 } else { over(spare, term.factor) };
                spare -= times(term.factor, weaker);
                *fact = term.atom.at_least(least - weaker);
            }
        }
        if (tag as usize) < self.terms.len() {
            facts.push(Fact::True(self.guard));
        }
    }

    fn is_quick_to_explain(&self) -> bool {
        self.terms.len() <= FEW_TERMS
    }

    /// The source is the term of the same factor that rose last.
    fn link(&self, history: History<'_>, tag: u32, facts: &mut Vec<Fact>) -> Option<Link> {
        let &Addend { factor, atom: Atom::View(lowered), .. } = self.terms.get(tag as usize)?
        else {
            return None;
        };
        let others = || (0..).zip(&self.terms).filter(|&(place, _)| place != tag);
        let rise = |(place, term): (u32, &Addend)| match term.atom {
            Atom::View(view) if term.factor == factor => {
                Some((history.store.last_rise(view, history.place)?, place, view))
            }
            _ => None,
        };
        let (_, chosen, source) = others().filter_map(rise).max()?;
        let mut rest = self.most;
        for (_, term) in others().filter(|&(place, _)| place != chosen) {
            let least = history.least_of(term.atom);
            rest -= times(term.factor, least);
            facts.extend((least > history.root_of(term.atom)).then(|| term.atom.at_least(least)));
        }
        facts.push(Fact::True(self.guard));
        Some(Link { source, target: -lowered, gap: -rest.div_euclid(factor.into()) })
    }
}
