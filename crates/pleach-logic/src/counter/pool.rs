//! How threads share a search.
//!
//! A busy thread lends work whenever another has none. No thread waits for a loan: a task that needs one
//! is put aside, and the thread that finishes the loan goes on with it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, PoisonError};

use pleach_base::{Map, lock};
use pleach_core::Result;
use pleach_sat::Trail;

use super::task::{Loan, Task};

struct Board<V> {
    loans: u64,
    offered: Vec<Task<V>>,
    /// The values of finished loans. One with no solution has none.
    answers: Map<Loan, Option<V>>,
    /// Tasks that are put aside, by the loan that each needs.
    aside: Map<Loan, Task<V>>,
}

pub(super) struct Pool<V> {
    board: Mutex<Board<V>>,
    changed: Condvar,
    /// The idle threads that no offer waits for. It changes under the lock.
    wanted: AtomicUsize,
    is_closed: AtomicBool,
}

/// Closes the pool however a thread's work ends.
pub(super) struct Closer<'a, V>(pub(super) &'a Pool<V>);

impl<V> Drop for Closer<'_, V> {
    fn drop(&mut self) {
        let _board = lock(&self.0.board);
        self.0.is_closed.store(true, Relaxed);
        self.0.changed.notify_all();
    }
}

impl<V> Pool<V> {
    pub(super) fn new() -> Self {
        let board =
            Board { loans: 0, offered: Vec::new(), answers: Map::default(), aside: Map::default() };
        let board = Mutex::new(board);
        Self { board, changed: Condvar::new(), wanted: 0.into(), is_closed: false.into() }
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    #[inline]
    pub(super) fn wants_work(&self) -> bool {
        self.wanted.load(Relaxed) > 0
    }

    /// Has a task lend some of its work, if that is still wanted.
    pub(super) fn borrow_from(&self, task: &mut Task<V>, trail: &Trail) -> Result<()> {
        let mut board = lock(&self.board);
        board.loans += 1;
        if self.wants_work()
            && let Some(offer) = task.lend(trail, Loan(board.loans))?
        {
            board.offered.push(offer);
            self.wanted.fetch_sub(1, Relaxed);
            self.changed.notify_one();
        }
        Ok(())
    }

    /// Waits for work, until the pool closes.
    pub(super) fn take(&self) -> Option<Task<V>> {
        let board = lock(&self.board);
        self.wanted.fetch_add(1, Relaxed);
        let is_idle = |board: &mut Board<V>| board.offered.is_empty() && !self.is_closed();
        let waited = self.changed.wait_while(board, is_idle);
        waited.unwrap_or_else(PoisonError::into_inner).offered.pop().filter(|_| !self.is_closed())
    }

    /// The answer to a loan, if it is there.
    pub(super) fn collect(&self, loan: Loan) -> Option<Option<V>> {
        lock(&self.board).answers.remove(&loan)
    }

    /// Keeps a task until its loan is answered. It comes straight back if that has just happened.
    pub(super) fn keep(&self, task: Task<V>, loan: Loan) -> Option<Task<V>> {
        let mut board = lock(&self.board);
        if board.answers.contains_key(&loan) {
            return Some(task);
        }
        board.aside.insert(loan, task)
    }

    /// Answers a loan, and returns the task that was put aside for it, if any.
    pub(super) fn answer(&self, loan: Loan, value: Option<V>) -> Option<Task<V>> {
        let mut board = lock(&self.board);
        debug_assert!(!board.answers.contains_key(&loan), "a loan is answered once");
        board.answers.insert(loan, value);
        board.aside.remove(&loan)
    }
}
