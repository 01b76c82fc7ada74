//! The lines before the nodes.

use std::collections::BTreeMap;

use pleach_core::MAX_VARS;

use crate::error::mismatch;
use crate::{Lines, ReadError, Result, excerpt};

const KEYS: [&str; 16] = [
    ".ver",
    ".mode",
    ".varinfo",
    ".dd",
    ".nnodes",
    ".nvars",
    ".nsuppvars",
    ".varnames",
    ".suppvarnames",
    ".orderedvarnames",
    ".ids",
    ".permids",
    ".auxids",
    ".nroots",
    ".rootids",
    ".rootnames",
];

/// What a variable takes, with its label.
const VARIABLE_BYTES: usize = 256;

pub(super) struct Header {
    pub(super) is_binary: bool,
    pub(super) nodes: usize,
    /// The id of the variable on each level.
    pub(super) order: Vec<usize>,
    /// The ids of the variables that have nodes, from the top down.
    pub(super) support: Vec<usize>,
    /// By id.
    pub(super) names: Vec<Option<String>>,
    pub(super) roots: Vec<(String, i64)>,
    pub(super) doubt_about_names: Option<ReadError>,
}

struct Entries<'a, 'b> {
    input: &'a Lines<'b>,
    /// The line and the words of each key.
    by_key: BTreeMap<String, (u64, Vec<String>)>,
}

impl Entries<'_, '_> {
    fn fault(&self, key: &str, cause: &str) -> ReadError {
        self.input.fault_at(self.by_key.get(key).map(|entry| entry.0), format!("{key} {cause}"))
    }

    /// The words of a key, which must be `count` if it is there.
    fn words(&self, key: &str, count: usize) -> Result<Option<&[String]>> {
        match self.by_key.get(key) {
            Some((_, words)) if words.len() != count => {
                let found = words.len();
                Err(self.fault(key, &format!("has {found} entries, but {count} were expected")))
            }
            entry => Ok(entry.map(|entry| &entry.1[..])),
        }
    }

    fn required(&self, key: &str, count: usize) -> Result<&[String]> {
        let words = self.words(key, count)?.or((count == 0).then_some(&[]));
        words.ok_or_else(|| self.fault(key, "is missing"))
    }

    fn numbers<T: std::str::FromStr>(&self, key: &str, count: usize) -> Result<Vec<T>> {
        let fault = |word: &str| {
            self.fault(key, &format!("has {}, but a whole number was expected", excerpt(word)))
        };
        self.required(key, count)?
            .iter()
            .map(|word| word.parse().map_err(|_| fault(word)))
            .collect()
    }

    fn count(&self, key: &str) -> Result<usize> {
        Ok(self.numbers(key, 1)?[0])
    }

    fn choice(&self, key: &str, known: &[&str]) -> Result<usize> {
        let word = &self.required(key, 1)?[0];
        let cause = || format!("is {}, but {} was expected", excerpt(word), known.join(" or "));
        known.iter().position(|known| known == word).ok_or_else(|| self.fault(key, &cause()))
    }
}

impl Header {
    /// Reads up to the line `.nodes`.
    pub(super) fn read(input: &mut Lines<'_>) -> Result<Self> {
        let mut entries = BTreeMap::<String, (u64, Vec<String>)>::new();
        let (mut key, mut bytes) = (String::new(), 0);
        while input.advance()? && input.line() != ".nodes" {
            bytes += 16 * input.line().len();
            input.check_size(bytes)?;
            let mut words = input.line().split_whitespace().map(String::from).peekable();
            match words.peek().map(String::as_str) {
                Some(".add") => {
                    return Err(input.fault("the file holds an ADD, which is not supported"));
                }
                Some(word) if KEYS.contains(&word) && !entries.contains_key(word) => {
                    key = words.next().unwrap_or_default()
                }
                // CUDD lets a list go on over several lines.
                Some(word) if !word.starts_with(['.', '#']) && !key.is_empty() => {}
                Some(word) if !word.starts_with('#') => {
                    return Err(input.fault(mismatch("a new key of the header", word)));
                }
                _ => continue,
            }
            entries.entry(key.clone()).or_insert((input.number(), Vec::new())).1.extend(words);
        }
        if input.line() != ".nodes" {
            return Err(input.fault("expected `.nodes`, but the file ends: is it cut off?"));
        }
        Self::new(&Entries { input, by_key: entries })
    }

    fn new(entries: &Entries<'_, '_>) -> Result<Self> {
        let version = entries.choice(".ver", &["DDDMP-1.0", "DDDMP-2.0", "DDDMP-3.0"])?;
        let (vars, used, roots) =
            (entries.count(".nvars")?, entries.count(".nsuppvars")?, entries.count(".nroots")?);
        if vars > MAX_VARS {
            return Err(entries.input.limit_reached(MAX_VARS, "variables"));
        }
        entries.input.check_size(vars * VARIABLE_BYTES)?;
        let ids: Vec<usize> = entries.numbers(".ids", used)?;
        let levels: Vec<usize> = entries.numbers(".permids", used)?;
        let (mut order, mut is_placed) = (vec![None; vars], vec![false; vars]);
        for (&id, &level) in ids.iter().zip(&levels) {
            let misplaced =
                |key, n: usize| entries.fault(key, &format!("has {n} twice, or past .nvars"));
            if is_placed.get_mut(id).is_none_or(|placed| std::mem::replace(placed, true)) {
                return Err(misplaced(".ids", id));
            } else if order.get_mut(level).is_none_or(|place| place.replace(id).is_some()) {
                return Err(misplaced(".permids", level));
            }
        }
        let support = order.iter().flatten().copied().collect();
        // The file does not say where the other variables are, so they fill the gaps in turn.
        let mut others = (0..vars).filter(|&id| !is_placed[id]);
        let order = Vec::from_iter(order.iter().filter_map(|id| id.or_else(|| others.next())));
        let (mut names, by_id) = (vec![None; vars], Vec::from_iter(0..vars));
        // In version 1.0, `.varnames` is what later became `.suppvarnames`.
        let named = if version == 0 { &ids } else { &by_id };
        let lists = [(".suppvarnames", &ids), (".orderedvarnames", &order), (".varnames", named)];
        for (key, ids) in lists {
            let listed = entries.words(key, ids.len())?.unwrap_or_default();
            for (&id, name) in ids.iter().zip(listed) {
                names[id] = Some(name.clone());
            }
        }
        let root_ids = entries.numbers(".rootids", roots)?;
        let root_names = entries.words(".rootnames", roots)?.unwrap_or_default().iter().cloned();
        let undecoded = |(line, words): &(u64, Vec<String>)| {
            words.iter().find_map(|word| entries.input.check_name(word, Some(*line)).err())
        };
        let lists_of_names = entries.by_key.iter().filter(|(key, _)| key.ends_with("names"));
        Ok(Self {
            doubt_about_names: lists_of_names.map(|(_, entry)| entry).find_map(undecoded),
            is_binary: entries.choice(".mode", &["A", "B"])? == 1,
            nodes: entries.count(".nnodes")?,
            order,
            support,
            names,
            roots: root_names.chain(std::iter::repeat(String::new())).zip(root_ids).collect(),
        })
    }
}
