//! What was odd, but no reason to stop.

use std::fmt::Display;
use std::sync::{Arc, Mutex};

use pleach_base::lock;

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// The warnings of a problem and of all that are made from it. Each is given once.
#[derive(Default)]
pub(super) struct Warnings {
    given: Mutex<Vec<String>>,
    listener: Option<Listener>,
}

impl Warnings {
    pub(super) fn heard_by(listener: Listener) -> Arc<Self> {
        Arc::new(Self { given: Mutex::default(), listener: Some(listener) })
    }

    pub(super) fn give(&self, warning: impl Display) {
        let warning = warning.to_string();
        let mut given = lock(&self.given);
        if given.contains(&warning) {
            return;
        }
        given.push(warning.clone());
        drop(given);
        if let Some(listener) = &self.listener {
            listener(&warning);
        }
    }

    pub(super) fn all(&self) -> Vec<String> {
        lock(&self.given).clone()
    }
}
