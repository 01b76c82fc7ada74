//! DIMACS CNF.

use std::collections::BTreeMap;
use std::num::IntErrorKind;

use pleach_logic::Cnf;

use crate::dimacs_comments::Comments;
use crate::factor::Factor;
use crate::{Input, Lines, Multiplier, ReadError, excerpt, foreign};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

/// A DIMACS CNF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dimacs {
    /// The formula.
    pub cnf: Cnf,
    /// The names of variables, from lines `c 12 NAME`.
    pub names: BTreeMap<usize, String>,
    /// The variables to project on, from lines `c p show` or `c ind`, if there are any. A line
    /// `c t mc` or `c t wmc` sets those of `c ind` aside.
    pub shown: Option<Vec<usize>>,
    /// The weights of literals, from lines `c p weight`. Where only one literal of a variable has a
    /// weight, and that is between 0 and 1, the other has the rest of 1. One beyond the range of a
    /// double is NaN here, and [`Archive::weighted_count`](crate::Archive::weighted_count) has its value.
    pub weights: BTreeMap<i32, f64>,
    /// What the formula's count is to be multiplied by, if that is not 1.
    pub multiplier: Option<Multiplier>,
    /// What was odd in the file, but could be read.
    pub warnings: Vec<ReadError>,
    /// The weights that are beyond the range of a double.
    pub(crate) wide_weights: BTreeMap<i32, Factor>,
}

impl Dimacs {
    /// Reads a file. A clause may span lines, and the last may lack its `0`. A line `%` ends the
    /// clauses. More clauses than the header says get a warning, and fewer are an error, unless
    /// the options ignore the header.
    pub fn read(input: Input<'_>) -> Result<Self, ReadError> {
        let mut reader = Reader { input: Lines::new(input), comments: Comments::default() };
        let (mut cnf, declared) = reader.header()?;
        let header_line = Some(reader.input.number());
        let ends_with_empty = reader.clauses(&mut cnf)?;
        let Reader { mut input, comments } = reader;
        let found = cnf.clause_count();
        if found < declared && !input.options().ignore_header {
            let cause = format!(
                "the file ends after {found} of {declared} clauses: is it cut off? If it is whole, give --ignore-header"
            );
            return Err(input.fault(cause));
        }
        if found > declared {
            let hint = if ends_with_empty {
                "; the last is a lone 0, which nothing satisfies"
            } else {
                ""
            };
            let cause = format!("the header says {declared} clauses, but {found} were read{hint}");
            input.warn(header_line, cause);
        }
        comments.finish(&mut input, cnf)
    }
}

struct Reader<'a> {
    input: Lines<'a>,
    comments: Comments,
}

impl Reader<'_> {
    /// Moves to the next line that is neither blank nor a comment.
    fn advance(&mut self) -> Result<bool, ReadError> {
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
    fn header(&mut self) -> Result<(Cnf, usize), ReadError> {
        if !self.advance()? {
            return Err(self.input.fault(format!("expected {HEADER}, but the file ends")));
        }
        let (input, line) = (&self.input, self.input.line().to_lowercase());
        let unexpected =
            || input.fault(format!("expected {HEADER}, found {}", excerpt(input.line())));
        let number = |word: &str| match word.parse::<usize>() {
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
            parsed => parsed.map_err(|_| unexpected()),
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        if let ["p", "wcnf", ..] = words[..] {
            let found = excerpt(input.line());
            return Err(input.fault(format!("found {found}: {}", foreign::refusal(foreign::WCNF))));
        }
        let ["p", "cnf", variables, clauses] = words[..] else {
            return Err(unexpected());
        };
        let cnf =
            Cnf::new(number(variables)?).map_err(|error| input.too_large(error.to_string()))?;
        Ok((cnf, number(clauses)?))
    }

    /// Reads to the end, and returns whether the last clause was empty.
    fn clauses(&mut self, cnf: &mut Cnf) -> Result<bool, ReadError> {
        let (mut clause, mut numbers, mut last_line, mut was_empty) = (Vec::new(), 0, 0, false);
        while self.advance()? && self.input.line() != "%" {
            for word in self.input.line().split_whitespace() {
                if clause.is_empty() && word == "c" {
                    break;
                }
                match self.literal(word, cnf.variable_count())? {
                    0 => {
                        was_empty = clause.is_empty();
                        self.add(cnf, &mut clause)?;
                    }
                    literal => clause.push(literal),
                }
                numbers += 1;
                self.input.check_size(numbers * 2 * size_of::<i32>())?;
            }
            last_line = self.input.number();
        }
        if !clause.is_empty() {
            self.input.warn(Some(last_line), "the last clause has no closing 0");
            self.add(cnf, &mut clause)?;
            was_empty = false;
        }
        while self.advance()? {
            if self.input.line() != "0" {
                let found = excerpt(self.input.line());
                return Err(self.input.fault(format!("expected nothing after `%`, found {found}")));
            }
        }
        Ok(was_empty)
    }

    fn add(&self, cnf: &mut Cnf, clause: &mut Vec<i32>) -> Result<(), ReadError> {
        cnf.add_clause(clause).map_err(|error| self.input.fault(error.to_string()))?;
        clause.clear();
        Ok(())
    }

    fn literal(&self, word: &str, variables: usize) -> Result<i32, ReadError> {
        let cause = match word.parse::<i32>() {
            Ok(literal) if literal.unsigned_abs() as usize <= variables => return Ok(literal),
            Err(error) if *error.kind() == IntErrorKind::InvalidDigit => {
                let starts_line = self.input.line().starts_with(word);
                let hint = match word.as_bytes() {
                    [b'x', ..] if starts_line => " (XOR clauses are not supported)",
                    b"a" | b"e" if starts_line => {
                        " (this is QDIMACS, whose quantifiers are not supported)"
                    }
                    b"w" if starts_line => " (weight lines are not supported)",
                    b"p" if starts_line => " (a file has one header)",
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
