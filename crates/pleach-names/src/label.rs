//! What one variable and its values are called.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use pleach_base::{Error, Result, excerpt};

/// The value of a variable. It prints as the command line does, so true is `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Of a CNF's variable, an edge or another Boolean.
    Bool(bool),
    /// A number.
    Int(i128),
    /// A value that has a name, such as that of an enum.
    Name(&'a str),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(is_true) => u8::from(*is_true).fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The values that a variable was declared with. Their numbers ascend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// 0 and 1. A solution names such a variable only if it is 1.
    Boolean,
    /// The whole numbers from the first to the second, of which there is at least one.
    Range(i64, i64),
    /// Numbers with gaps between them, or none.
    Listed(Arc<[i64]>),
    /// Each has a name beside its number.
    Named(Arc<[(i64, String)]>),
}

impl Values {
    /// The slots of a diagram's variable as they are: Boolean if there are two.
    pub fn of_size(size: u32) -> Self {
        if size == 2 { Self::Boolean } else { Self::Range(0, i64::from(size) - 1) }
    }

    /// These numbers, which ascend.
    pub fn of_numbers(numbers: Vec<i64>) -> Self {
        match numbers[..] {
            [only] => Self::Range(only, only),
            [first, .., last] if last.abs_diff(first) < numbers.len() as u64 => {
                Self::Range(first, last)
            }
            _ => Self::Listed(numbers.into()),
        }
    }

    /// Values of these names, numbered from 0.
    pub fn of_names(names: impl IntoIterator<Item = String>) -> Self {
        Self::Named((0..).zip(names).collect())
    }

    /// Whether each value has a greater number than the last, and no two have one name.
    #[doc(hidden)]
    pub fn is_ascending(&self) -> bool {
        match self {
            Self::Boolean => true,
            Self::Range(first, last) => first <= last,
            Self::Listed(numbers) => numbers.is_sorted_by(|a, b| a < b),
            Self::Named(names) => {
                let distinct = pleach_base::Set::from_iter(names.iter().map(|(_, name)| name));
                names.is_sorted_by(|a, b| a.0 < b.0) && distinct.len() == names.len()
            }
        }
    }

    /// How many there are.
    pub fn size(&self) -> u128 {
        match self {
            Self::Boolean => 2,
            Self::Range(first, last) => u128::from(last.abs_diff(*first)) + 1,
            Self::Listed(numbers) => numbers.len() as u128,
            Self::Named(names) => names.len() as u128,
        }
    }

    /// The same as the size of a diagram's variable, unless that would be too large.
    pub fn slot_count(&self) -> Result<u32> {
        let too_large = |_| Error::too_large("values of a variable in a diagram", u32::MAX.into());
        self.size().try_into().map_err(too_large)
    }

    /// The number of the value in a slot.
    #[inline]
    pub fn number(&self, slot: u32) -> i64 {
        match self {
            Self::Boolean => slot.into(),
            Self::Range(first, _) => first + i64::from(slot),
            Self::Listed(numbers) => numbers[slot as usize],
            Self::Named(names) => names[slot as usize].0,
        }
    }

    /// The number of each value, in turn.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        (0..self.slot_count().unwrap_or(u32::MAX)).map(|slot| self.number(slot))
    }

    /// The slots that have this number: one, or else none, at the place where it would be.
    pub fn slots_at(&self, number: i64) -> Range<u128> {
        let below = |end: i128| match self {
            Self::Boolean => end.clamp(0, 2) as u128,
            Self::Range(first, _) => self.size().min((end - i128::from(*first)).max(0) as u128),
            Self::Listed(all) => all.partition_point(|&other| i128::from(other) < end) as u128,
            Self::Named(all) => all.partition_point(|other| i128::from(other.0) < end) as u128,
        };
        below(number.into())..below(i128::from(number) + 1)
    }

    /// The slot of a number, if it has one.
    pub fn slot(&self, number: i64) -> Option<u32> {
        self.slots_at(number).next()?.try_into().ok()
    }

    /// The value that has a number.
    #[inline]
    pub fn value(&self, number: i64) -> Value<'_> {
        match self {
            Self::Boolean => Value::Bool(number == 1),
            Self::Named(names) if let Some(slot) = self.slot(number) => {
                Value::Name(&names[slot as usize].1)
            }
            _ => Value::Int(number.into()),
        }
    }

    /// The value in a slot, as text.
    pub fn text(&self, slot: u32) -> String {
        self.value(self.number(slot)).to_string()
    }

    /// For each of these values, the slot of the one of `other` that is called the same. It is `None` if the slots are alike.
    pub fn slots_in(&self, other: &Self) -> Option<Vec<Option<u32>>> {
        if self == other {
            return None;
        } else if !matches!(self, Self::Named(_)) && !matches!(other, Self::Named(_)) {
            return Some(self.numbers().map(|number| other.slot(number)).collect());
        }
        let texts = |values: &Self| {
            Vec::from_iter(values.numbers().map(|number| values.value(number).to_string()))
        };
        let slots = pleach_base::Map::<String, u32>::from_iter(texts(other).into_iter().zip(0..));
        Some(texts(self).iter().map(|text| slots.get(text).copied()).collect())
    }
}

/// What a variable is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its name.
    pub name: String,
    /// Other names that select it.
    pub aliases: Vec<String>,
    /// Its values.
    pub values: Values,
    /// Whether it was declared with no bounds or too many values to list, so that some which no solution has are left out.
    pub has_more_values: bool,
    /// All members of its enum, if it was declared with only some. A condition may name the others.
    pub whole_enum: Option<Values>,
}

impl Label {
    /// About what one takes in memory, with its names.
    pub const BYTES: usize = 200;

    /// A label with no aliases.
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self {
            name: name.into(),
            aliases: Vec::new(),
            values,
            has_more_values: false,
            whole_enum: None,
        }
    }

    /// The same with these aliases.
    #[must_use]
    pub fn with_aliases(self, aliases: Vec<String>) -> Self {
        Self { aliases, ..self }
    }

    /// The label of variable `number` of a file, counted from 1, which `#number` selects too.
    pub fn numbered(number: usize, name: Option<String>, values: Values) -> Self {
        Self::new(name.unwrap_or_else(|| number.to_string()), values)
            .with_aliases(vec![format!("#{number}")])
    }

    /// The label with all members of its enum as values.
    #[must_use]
    pub fn widened(&self) -> Self {
        self.whole_enum.clone().map_or_else(|| self.clone(), |all| Self::new(&self.name, all))
    }

    /// The number of the value that `text` names. A Boolean value is 0, 1, false or true. A number in a gap between the
    /// values is taken too, and so is another member of its enum, though no solution has either.
    pub fn number_named(&self, text: &str) -> Result<i64> {
        let (text, values) = (text.trim(), &self.values);
        let is_within = |number: &i64| {
            let slots = values.slots_at(*number);
            self.has_more_values || (slots.end > 0 && slots.start < values.size())
        };
        let number = match values {
            Values::Boolean => {
                let mut spelt = [("0", 0), ("1", 1), ("false", 0), ("true", 1)].into_iter();
                let bit =
                    spelt.find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, bit)| bit);
                bit.or_else(|| text.parse().ok().filter(is_within))
            }
            Values::Named(names) => {
                let alike = || names.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
                let exact = names.iter().find(|(_, name)| name == text);
                exact.or_else(alike).map(|(number, _)| *number)
            }
            _ => text.parse().ok().filter(is_within),
        };
        let is_member = || self.whole_enum.is_some() && self.widened().number_named(text).is_ok();
        number.or_else(|| is_member().then_some(-1)).ok_or_else(|| self.lacks(text))
    }

    /// The error for a value that it was not declared with.
    pub(crate) fn lacks(&self, text: &str) -> Error {
        let range = match (&self.values, self.values.size()) {
            (_, 0) => "it has none".into(),
            (Values::Range(first, last), _) => format!("they go from {first} to {last}"),
            (values, size) => {
                let first = Vec::from_iter((0..size.min(8) as u32).map(|slot| values.text(slot)));
                format!("it has {}{}", first.join(", "), if size > 8 { " and more" } else { "" })
            }
        };
        let (name, text) = (excerpt(&self.name), excerpt(text));
        Error::InvalidArgument(format!("{name} has no value {text}: {range}"))
    }
}
