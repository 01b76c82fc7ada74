//! DIMACS CNF.

mod comments;
mod names;
mod write;

use std::collections::BTreeMap;
use std::num::IntErrorKind;

use comments::Comments;
use pleach_base::{Setting, message};
use pleach_logic::Cnf;
use pleach_names::{Label, LiteralWeights, Multiplier, Names, Values};

use crate::{Input, Lines, ReadError, Result, excerpt, foreign};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

/// About the most bytes that the clauses take for each literal of an XOR.
const XOR_LITERAL_BYTES: usize = 256;

/// What the model counting competition asks of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// Whether the count is over the shown variables.
    pub is_projected: bool,
    /// Whether it is by the weights.
    pub is_weighted: bool,
}

/// It prints as in a `c t` line: `mc`, `wmc`, `pmc` or `pwmc`.
impl std::fmt::Display for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let projected = if self.is_projected { "p" } else { "" };
        let weighted = if self.is_weighted { "w" } else { "" };
        write!(f, "{projected}{weighted}mc")
    }
}

/// A DIMACS CNF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dimacs {
    /// The formula. XOR lines become clauses after the others. A long one adds variables past the
    /// header's, which `shown` then leaves out.
    pub cnf: Cnf,
    /// The variables to project on, from lines `c p show` or `c ind`, if there are any. A line
    /// `c t mc` or `c t wmc` sets those of `c ind` aside.
    pub shown: Option<Vec<usize>>,
    /// The weights of literals, from lines `c p weight`. Where only one literal of a variable has a
    /// weight, and that is between 0 and 1, the other has the rest of 1.
    pub weights: LiteralWeights,
    /// What the formula's count is to be multiplied by, if that is not 1.
    pub multiplier: Option<Multiplier>,
    /// What its `c t` line asks for, or with no such line, what its other lines suggest.
    #[doc(hidden)]
    pub task: Task,
    /// What was odd in the file, but could be read.
    pub warnings: Vec<ReadError>,
    /// What lines `c 12 NAME` say, and the first of them that could not be decoded.
    named: BTreeMap<usize, String>,
    undecoded: Option<ReadError>,
    /// Whether the shown variables are known to determine all others, so that a count needs no projection.
    is_determined: bool,
}

impl Dimacs {
    /// A label for each variable, with its name or else its number, and the weights.
    pub fn names(&self) -> Names {
        let label =
            |number| Label::numbered(number, self.named.get(&number).cloned(), Values::Boolean);
        let mut names = Names::from_iter((1..=self.cnf.variable_count()).map(label));
        (names.literal_weights, names.doubt) = (self.literal_weights(), self.undecoded.clone());
        names
    }

    /// The weights with the multiplier.
    #[doc(hidden)]
    pub fn literal_weights(&self) -> LiteralWeights {
        LiteralWeights { multiplier: self.multiplier.clone(), ..self.weights.clone() }
    }

    /// Reads a file. A clause may span lines, and the last may lack its `0` if its line is whole. A line `%`
    /// ends the clauses. More clauses than the header says get a warning, and fewer are an error, unless
    /// the options ignore the header.
    pub fn read(input: Input<'_>) -> Result<Self, ReadError> {
        let mut reader =
            Reader { input: Lines::new(input), comments: Comments::default(), xors: Vec::new() };
        let (mut cnf, declared) = reader.header()?;
        let header_line = Some(reader.input.number());
        let lone_zero = reader.clauses(&mut cnf)?;
        let Reader { mut input, comments, xors } = reader;
        let found = cnf.clause_count() + xors.len();
        if found < declared && !input.options().ignore_header {
            let cause = message!(
                "the file ends after {found} of {declared} clauses: is it cut off? If it is whole, give {}",
                Setting::IgnoreHeader
            );
            return Err(input.fault(cause));
        }
        if found > declared && !input.options().ignore_header {
            if let Some(line) = lone_zero {
                let cause = message!(
                    "this lone 0 may be a stray, as the header says {declared} clauses and there are {found}: remove it, or give {} for a clause that nothing satisfies",
                    Setting::IgnoreHeader
                );
                return Err(input.fault_on(line, cause));
            }
            let cause = format!("the header says {declared} clauses, but {found} were read");
            input.warn(header_line, cause);
        }
        let mut dimacs = comments.finish(&mut input, cnf, declared)?;
        if !xors.is_empty() {
            let variables = dimacs.cnf.variable_count();
            xors.iter()
                .try_for_each(|xor| dimacs.cnf.add_xor(xor))
                .map_err(|error| input.too_large(error.to_string()))?;
            if dimacs.cnf.variable_count() > variables {
                dimacs.shown.get_or_insert_with(|| (1..=variables).collect());
            }
        }
        Ok(dimacs)
    }
}

/// A formula with no comments.
impl From<Cnf> for Dimacs {
    fn from(cnf: Cnf) -> Self {
        let (shown, weights, multiplier, task, warnings, named, undecoded) = Default::default();
        Self {
            cnf,
            shown,
            weights,
            multiplier,
            task,
            warnings,
            named,
            undecoded,
            is_determined: false,
        }
    }
}

struct Reader<'a> {
    input: Lines<'a>,
    comments: Comments,
    xors: Vec<Vec<i32>>,
}

impl Reader<'_> {
    /// Moves to the next line that is neither blank nor a comment.
    fn advance(&mut self) -> Result<bool> {
        while self.input.advance()? {
            let line = self.input.line();
            if line.starts_with(['c', 'C']) {
                self.comments.read(&self.input)?;
            } else if !line.is_empty() && !line.starts_with('#') {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The empty formula, and the number of clauses that the header promises.
    fn header(&mut self) -> Result<(Cnf, usize)> {
        if !self.advance()? {
            return Err(self.input.fault(format!("expected {HEADER}, but the file ends")));
        }
        let (input, line) = (&self.input, self.input.line().to_lowercase());
        let number = |word: &str| match word.parse::<usize>() {
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
            parsed => parsed.map_err(|_| input.unexpected(HEADER)),
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        if let ["p", "wcnf", ..] = words[..] {
            let found = excerpt(input.line());
            return Err(input.fault(format!("found {found}: {}", foreign::refusal(foreign::WCNF))));
        }
        let (variables, clauses) = match words[..] {
            ["p", "cnf", variables, clauses] => (variables, clauses),
            ["p", "cnf", variables, clauses, shown] => {
                self.comments.promised_shown = Some((number(shown)?, input.number()));
                (variables, clauses)
            }
            _ => return Err(input.unexpected(HEADER)),
        };
        let cnf =
            Cnf::new(number(variables)?).map_err(|error| input.too_large(error.to_string()))?;
        Ok((cnf, number(clauses)?))
    }

    /// Reads to the end, and returns the line of the first empty clause, if there is one.
    fn clauses(&mut self, cnf: &mut Cnf) -> Result<Option<u64>> {
        let (mut clause, mut numbers, mut lone_zero, mut may_be_cut) = (Vec::new(), 0, None, false);
        while self.advance()? && self.input.line() != "%" {
            if clause.is_empty()
                && let Some(xor) = self.xor(cnf.variable_count())?
            {
                numbers += (xor.len() + 1) * XOR_LITERAL_BYTES / (2 * size_of::<i32>());
                self.input.check_size(numbers * 2 * size_of::<i32>())?;
                self.xors.push(xor);
                continue;
            }
            for word in self.input.line().split_whitespace() {
                if clause.is_empty() && word == "c" {
                    break;
                }
                match self.literal(word, cnf.variable_count())? {
                    0 => {
                        lone_zero = lone_zero.or(clause.is_empty().then(|| self.input.number()));
                        self.add(cnf, &mut clause)?;
                    }
                    literal => clause.push(literal),
                }
                numbers += 1;
                self.input.check_size(numbers * 2 * size_of::<i32>())?;
            }
            may_be_cut = self.input.lacks_line_break();
        }
        if !clause.is_empty() {
            if may_be_cut && !self.input.options().ignore_header {
                let cause = message!(
                    "the file ends within a clause: is it cut off? If it is whole, add a 0 or give {}",
                    Setting::IgnoreHeader
                );
                return Err(self.input.fault(cause));
            }
            self.add(cnf, &mut clause)?;
        }
        while self.advance()? {
            if self.input.line() != "0" {
                return Err(self.input.unexpected("nothing after `%`"));
            }
        }
        Ok(lone_zero)
    }

    /// The literals of the present line, if it is like `x 1 -2 0` or `x1 -2 0`.
    fn xor(&self, variables: usize) -> Result<Option<Vec<i32>>> {
        let Some(rest) = self.input.line().strip_prefix(['x', 'X']) else { return Ok(None) };
        let words = rest.split_whitespace().take_while(|&word| word != "c");
        let literals = words.map(|word| self.literal(word, variables));
        let mut literals: Vec<i32> = literals.collect::<Result<_>>()?;
        if literals.pop() != Some(0) || literals.contains(&0) {
            return Err(self.input.unexpected("an XOR of literals and then one 0"));
        }
        Ok(Some(literals))
    }

    fn add(&self, cnf: &mut Cnf, clause: &mut Vec<i32>) -> Result<()> {
        cnf.add_clause(clause).map_err(|error| self.input.fault(error.to_string()))?;
        clause.clear();
        Ok(())
    }

    fn literal(&self, word: &str, variables: usize) -> Result<i32> {
        let cause = match word.parse::<i32>() {
            Ok(literal) if literal.unsigned_abs() as usize <= variables => return Ok(literal),
            Err(error) if *error.kind() == IntErrorKind::InvalidDigit => {
                let hint = match word.as_bytes() {
                    _ if !self.input.line().starts_with(word) => "",
                    [b'x', ..] => " (the clause before this XOR has no closing 0)",
                    b"a" | b"e" => " (this is QDIMACS, whose quantifiers are not supported)",
                    b"w" => " (weight lines are not supported)",
                    b"p" => " (a file has one header)",
                    _ => "",
                };
                let (word, line) = (excerpt(word), excerpt(self.input.line()));
                format!("expected a literal or 0, found {word} in {line}{hint}")
            }
            _ => {
                format!("the literal {} is past the header's {variables} variables", excerpt(word))
            }
        };
        Err(self.input.fault(cause))
    }
}
