//! Which methods get how many steps, on a formula that is not easy.
//!
//! The search suits most, and its time cannot be foretold. Two other methods can foretell theirs: the tables, and the listing of a
//! network. The search gets a part of that forecast first, and then the method takes over.

use pleach_base::{Job, Race, Set, Team, job, work_done};
use pleach_core::{Limits, Manager, Result};
use pleach_frontier::Order;

use crate::cnf::{Built, Core, build, first_steps, project};
use crate::counter::Tuning;
use crate::network::{Listable, MOST_BOOLEANS};
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::Reduced;
use crate::strategy::{Strategy, Trial};
use crate::tally::{Tally, Value};

/// On a core of up to this many literals, the builders' orders cost little to find, so they start early.
const SMALL_CORE: usize = 4000;

/// The head start of the two builders on a small core, in which they finish most of those that they ever finish.
const SMALL_CORE_STEPS: f64 = 20_000_000.0;

/// The share beside the search of a method that seldom wins, but then by far.
const LONG_SHOT: f64 = 1.0 / 16.0;

/// The builders' share where the formula is about a tree. The search has failed its trial on that only if it cannot cut it in
/// halves, as where a long clause holds it together, which takes it quadratic time.
const TREE_SHARE: f64 = 8.0;
const TREE_WIDTH: usize = 3;

/// The share of a projected diagram where there are several threads. It has one nearly to itself, as the search goes on in the
/// others during its turns.
const OWN_THREAD: f64 = 16.0;

/// Where the search's trial spent more than this part of its steps on finding solutions, plain listing is no long shot.
const MOSTLY_SOLVING: f64 = 0.8;

/// Below this width, the search has too few states for tables to matter.
const NARROW: usize = 12;

/// The part of a forecast that the search gets first.
const FIRST_PART: f64 = 1.0 / 8.0;

/// The share of a method with a forecast, until it has taken so many times that. Past the last number, it is of no use.
const FAVOURED: f64 = 32.0;
const OVERRUN: f64 = 16.0;
const HOPELESS: f64 = 1e12;

/// The trials that the other methods get before a listing is tried or foretold, as that takes a few itself.
const TRIALS_BEFORE_LISTING: f64 = 6.0;

/// Some work, and a forecast of its steps.
pub(crate) type Planned<'a, T> = (f64, Work<'a, T>);
type Work<'a, T> = Box<dyn FnOnce() -> Result<T> + Send + 'a>;

/// The answer of a job, unless it takes more than so many further steps, or reaches a limit of memory or size.
fn within<T>(steps: f64, running: &mut Option<Job<'_, T>>) -> Result<Option<T>> {
    let start = work_done();
    while let Some(job) = running.as_mut().filter(|_| ((work_done() - start) as f64) < steps) {
        match job() {
            Ok(None) => {}
            Err(error) if error.is_size() => *running = None,
            outcome => return outcome,
        }
    }
    Ok(None)
}

/// The answer of `usual`, or of the method that `plan` gives with its forecast, if `usual` takes more than `first_steps`.
fn favour<'a, T: Send>(
    limits: &Limits,
    first_steps: f64,
    usual: &(dyn Fn() -> Result<T> + Sync),
    plan: impl FnOnce() -> Result<Option<Planned<'a, T>>>,
) -> Result<T> {
    std::thread::scope(|scope| {
        let (mut running, mut race) = (Some(job(scope, usual)), Race::of_steppers(limits.memory()));
        if let Some(answer) = within(first_steps, &mut running)? {
            return Ok(answer);
        }
        let plan = plan().or_else(|error| if error.is_size() { Ok(None) } else { Err(error) })?;
        let Some((forecast, planned)) = plan.filter(|plan| plan.0 < HOPELESS) else {
            race.enter(running.unwrap_or_else(|| job(scope, usual)), 1.0);
            return race.run();
        };
        if let Some(answer) = within(FIRST_PART * forecast - first_steps, &mut running)? {
            return Ok(answer);
        }
        // It starts anew, so that the other gets the threads and the memory.
        drop(running);
        race.enter(job(scope, planned), FAVOURED);
        race.enter(job(scope, usual), 1.0);
        loop {
            if let Some(answer) = race.turn()? {
                return Ok(answer);
            } else if let [planned, _] = &mut race.entrants[..]
                && planned.spent as f64 > OVERRUN * forecast
            {
                planned.share = 1.0;
            }
        }
    })
}

impl Strategy {
    /// The answer of the search, what `finish` makes of the builders' diagram, or that of a rival with its share, whichever comes first.
    pub(crate) fn race<T: Send>(
        self,
        manager: &Manager,
        core: &Core,
        share: f64,
        search: impl FnOnce() -> Result<T> + Send,
        finish: impl FnOnce(Built) -> Result<T> + Send,
        rivals: Vec<(f64, Work<'_, T>)>,
    ) -> Result<T> {
        std::thread::scope(|scope| {
            let mut race = Race::of_steppers(manager.limits().memory());
            if self.races_search {
                race.enter(job(scope, search), 1.0);
                for (share, work) in rivals {
                    let rival = race.enter(job(scope, work), share);
                    rival.head_start = -share * TRIALS_BEFORE_LISTING * self.trial_steps as f64;
                    rival.is_dispensable = true;
                }
            }
            let builders = job(scope, || finish(build(manager, core, Order::Auto)?));
            let builders = race.enter(builders, share);
            builders.is_dispensable = true;
            let is_early = core.literal_count() <= SMALL_CORE && self.starts_builders_early;
            builders.head_start =
                if is_early { SMALL_CORE_STEPS } else { -(first_steps(core) as f64) };
            race.run()
        })
    }

    /// By every method but the listing of a network.
    fn add_up_clauses<T: Tally>(
        self,
        manager: &Manager,
        reduced: Reduced,
        tally: &T,
    ) -> Result<Option<Value<T>>> {
        let limits = manager.limits();
        let search = |prepared: &Prepared, tuning: Tuning, pace: &mut Pace<'_>| {
            prepared.search(&tally.measure(prepared), tuning, pace)
        };
        let (prepared, solving) = match self.trial(reduced, &search, &mut Pace::new(limits))? {
            Trial::Answered(answer) => return Ok(answer),
            Trial::Hard(prepared, solving) => (prepared, solving),
        };
        let (prepared, measure, width) =
            (&prepared, &tally.measure(&prepared), prepared.decomposition.width);
        let race = || {
            let by_search = || prepared.search(measure, self.tuning, &mut Pace::new(limits));
            let finish =
                |built| prepared.complete(measure, &tally.of_diagram(prepared, &built)?).map(Some);
            let listing: Work<'_, _> = Box::new(|| prepared.list(measure, &mut Pace::new(limits)));
            let mut rivals =
                vec![(if solving > MOSTLY_SOLVING { 1.0 } else { LONG_SHOT }, listing)];
            let hidden: Set<usize> = prepared.hidden().collect();
            let is_projected = !hidden.is_empty();
            if is_projected {
                let projecting = move || finish(project(manager, &prepared.core, &hidden)?);
                let share = if Team::of(limits).size() > 1 { OWN_THREAD } else { 1.0 };
                rivals.push((share, Box::new(projecting)));
            }
            let share = if width <= TREE_WIDTH {
                TREE_SHARE
            } else if !is_projected && prepared.core.literal_count() <= SMALL_CORE {
                // Each of the two builders is a long shot of its own, unless a projected diagram does the work of one.
                2.0 * LONG_SHOT
            } else {
                LONG_SHOT
            };
            self.race(manager, &prepared.core, share, by_search, finish, rivals)
        };
        let tables =
            (width >= NARROW && self.races_search).then(|| tally.by_tables(prepared, limits));
        let Some((forecast, tables)) = tables.flatten() else { return race() };
        favour(limits, 0.0, &race, || {
            Ok(Some((forecast, Box::new(|| prepared.complete(measure, &tables()?).map(Some)))))
        })
    }

    /// The measure of a formula, unless it has no solution.
    pub(crate) fn add_up<T: Tally>(
        self,
        manager: &Manager,
        reduced: Reduced,
        tally: &T,
    ) -> Result<Option<Value<T>>> {
        if reduced.variables().len() > MOST_BOOLEANS || !self.races_search {
            return self.add_up_clauses(manager, reduced, tally);
        }
        let (limits, usual) =
            (manager.limits(), || self.add_up_clauses(manager, reduced.clone(), tally));
        favour(limits, TRIALS_BEFORE_LISTING * self.trial_steps as f64, &usual, || {
            let Some(listable) = Listable::new(Prepared::plain(&reduced), self.batch, limits)?
            else {
                return Ok(None);
            };
            let Some(forecast) = listable.forecast(limits)? else { return Ok(None) };
            Ok(Some((
                forecast,
                Box::new(move || {
                    listable.list(&tally.measure(&listable.prepared), &mut Pace::new(limits))
                }),
            )))
        })
    }
}
