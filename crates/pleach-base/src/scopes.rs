//! The budgets of the [`Budget::scope`] calls that a thread is inside.

use std::cell::{Cell, RefCell};

use crate::budget::{Budget, Stop};

thread_local! {
    static SCOPES: RefCell<Scopes> = const { RefCell::new(Scopes::NONE) };
    /// Whether there are any. With no destructor, this costs a small call next to nothing.
    static ANY: Cell<bool> = const { Cell::new(false) };
}

/// Budgets, the innermost last.
#[derive(Clone)]
pub(crate) struct Scopes(pub(crate) Vec<Budget>);

/// Puts the scopes around a block back when it ends, by a return or by a panic.
struct Outer(Scopes);

impl Drop for Outer {
    fn drop(&mut self) {
        std::mem::replace(&mut self.0, Scopes::NONE).enter();
    }
}

impl Scopes {
    pub(crate) const NONE: Self = Self(Vec::new());

    #[inline]
    pub(crate) fn any() -> bool {
        ANY.get()
    }

    pub(crate) fn current() -> Self {
        if Self::any() { SCOPES.with_borrow(Self::clone) } else { Self::NONE }
    }

    pub(crate) fn with(mut self, budget: Budget) -> Self {
        self.0.push(budget);
        self
    }

    /// Makes these the thread's scopes, and returns those that it had.
    fn enter(self) -> Self {
        ANY.set(!self.0.is_empty());
        SCOPES.replace(self)
    }

    /// Runs `block` inside exactly these scopes.
    pub(crate) fn run<T>(self, block: impl FnOnce() -> T) -> T {
        let _outer = (Self::any() || !self.0.is_empty()).then(|| Outer(self.enter()));
        block()
    }

    /// Fails if the budget of one of the thread's scopes has ended.
    #[inline]
    pub(crate) fn check() -> Result<(), Stop> {
        if Self::any() { Self::check_each() } else { Ok(()) }
    }

    #[cold]
    fn check_each() -> Result<(), Stop> {
        SCOPES.with_borrow(|scopes| scopes.0.iter().try_for_each(Budget::check_alone))
    }
}
