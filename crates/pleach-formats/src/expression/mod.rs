//! Logical expressions over named variables.

mod build;
mod condition;
mod parse;

pub use condition::Condition;
use pleach_base::{Message, message};

use crate::excerpt;

/// Why an expression has no diagram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpressionError {
    /// The text is wrong at some place.
    #[error("{}", Message::from(self.clone()))]
    #[non_exhaustive]
    At {
        /// The whole expression.
        text: String,
        /// The character, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: Message,
    },
    /// A limit was reached, or a variable does not suit the kind of diagram.
    #[error(transparent)]
    Engine(#[from] pleach_core::Error),
}

impl From<ExpressionError> for Message {
    fn from(error: ExpressionError) -> Self {
        match error {
            ExpressionError::At { text, column, cause } => {
                message!("column {column} of {}: {}", excerpt(&text), cause)
            }
            ExpressionError::Engine(error) => error.into(),
        }
    }
}

/// A name or a value, and where it starts.
#[derive(Clone, Debug)]
struct Word {
    text: String,
    column: usize,
    is_quoted: bool,
}

/// Which outcomes of a comparison make it true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Comparison {
    less: bool,
    equal: bool,
    greater: bool,
}

/// One step of an expression in postfix order.
#[derive(Clone, Debug)]
enum Item {
    Constant(bool),
    Boolean(Word),
    Compared(Word, Comparison, Word),
    Among(Word, Vec<Word>),
    Not,
    Apply(pleach_core::BinaryOp),
}

/// A condition on named variables, such as `motor & !(belt | hub)` or `shift[Ann,1]=Night -> hours <= 6`.
///
/// | From the tightest | Spellings |
/// |---|---|
/// | a Boolean, or a constant | `motor`, `"rear light"`, `true`, `false` |
/// | a comparison with a value or a variable | `=`, `==`, `!=`, `<`, `<=`, `>`, `>=`, `x in {1, 4, 6..9}` |
/// | not | `!`, `~`, `not` |
/// | and | `&`, `&&`, `/\`, `and` |
/// | exclusive or | `^`, `xor` |
/// | or | `\|`, `\|\|`, `\/`, `or` |
/// | implies, grouped from the right | `->`, `=>` |
/// | if and only if | `<->`, `<=>` |
///
/// A name with spaces or any of those signs is put in `"` or `'`, which is doubled where the name has it.
///
/// ```
/// # use pleach_core::{Manager, Mdd};
/// # use pleach_formats::Expression;
/// let dd = Manager::new();
/// dd.add_named_var("gear", 5)?;
/// dd.add_named_var("motor", 2)?;
/// let rule: Mdd = Expression::parse("motor -> gear in {1..3}")?.build(&dd)?;
/// assert_eq!(rule.count()?, 8u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    items: Vec<Item>,
}

impl std::fmt::Display for Expression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Expression {
    fn fault(&self, column: usize, cause: impl Into<Message>) -> ExpressionError {
        ExpressionError::At { text: self.text.clone(), column, cause: cause.into() }
    }
}
