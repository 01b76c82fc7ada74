//! Reading FlatZinc: declarations, constraints and the solve item.

mod builtins;
mod search;
mod syntax;

use std::rc::Rc;

use pleach_base::{Map, Set};
use pleach_formats::{Input, Lines, ReadError, excerpt};
use syntax::{Expr, Parser, Token};

use crate::domain::{ALL_VALUES, Domain};
use crate::problem::{FlatZinc, Output};

/// What an expression stands for.
#[derive(Clone)]
enum Value {
    Var(usize),
    Set(Domain),
    List(Rc<[Value]>),
}

/// A cause, which the line of its item is added to.
type Checked<T> = Result<T, String>;

fn unsupported(what: &str) -> String {
    format!("{what} are not supported: Pleach has integer and Boolean variables only")
}

#[derive(Default)]
struct Reader {
    model: FlatZinc,
    names: Map<String, Value>,
    constants: Map<i128, usize>,
    /// The variables that are neither output, introduced nor defined.
    hidden: Vec<(usize, String)>,
}

impl Reader {
    fn constant(&mut self, value: i128) -> usize {
        *self
            .constants
            .entry(value)
            .or_insert_with(|| self.model.add_var(Domain::range(value, value)))
    }

    fn value(&mut self, expr: &Expr) -> Checked<Value> {
        let named = |name: &String| {
            self.names.get(name).ok_or_else(|| format!("{} is not declared", excerpt(name)))
        };
        Ok(match expr {
            Expr::Number(number) => Value::Var(self.constant(*number)),
            Expr::Set(set) => Value::Set(set.clone()),
            Expr::Range(first, last) => Value::Set(Domain::range(*first, *last)),
            Expr::Name(name) => named(name)?.clone(),
            Expr::Item(name, index) => {
                let item = usize::try_from(index - 1)
                    .ok()
                    .and_then(|place| named(name).ok()?.list().ok()?.get(place));
                item.ok_or_else(|| format!("{} has no item {index}", excerpt(name)))?.clone()
            }
            Expr::List(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Checked<_>>()?)
            }
            Expr::Call(name, _) => {
                return Err(format!("expected a value, found {}", excerpt(name)));
            }
            Expr::Other(kind) => return Err(unsupported(&format!("{kind}s"))),
        })
    }

    /// Declares a variable, a parameter or an array of either. `parser` stands after any `array […] of`.
    fn declare(
        &mut self,
        parser: &mut Parser<'_>,
        length: Option<usize>,
    ) -> Result<Checked<()>, ReadError> {
        let is_var = parser.accept("var")?;
        let is_set = parser.accept("set")? && parser.accept("of")?;
        let kind = parser.expr()?;
        let domain = match &kind {
            // An empty array has no item of a type that we lack.
            _ if length == Some(0) => Domain::default(),
            _ if is_var && is_set => {
                return Ok(Err(unsupported("set variables")
                    + "; MiniZinc translates them for `--solver pleach`"));
            }
            Expr::Name(name) if name == "bool" => Domain::range(0, 1),
            Expr::Name(name) if name == "int" => Domain::range(ALL_VALUES.0, ALL_VALUES.1),
            Expr::Name(name) if name != "float" => {
                return Ok(Err(format!("expected a type, found {}", excerpt(name))));
            }
            Expr::Set(set) => set.clone(),
            Expr::Range(first, last) => Domain::range(*first, *last),
            _ => return Ok(Err(unsupported("floats"))),
        };
        parser.expect(":")?;
        let (name, annotations) = (parser.word()?, parser.annotations()?);
        let given = parser.accept("=")?.then(|| parser.expr()).transpose()?;
        let is_boolean = matches!(&kind, Expr::Name(name) if name == "bool");
        let output =
            Output { name, is_boolean, values: None, dimensions: Vec::new(), vars: Vec::new() };
        Ok(self.bind(output, (is_var.then_some(domain), length), given, &annotations))
    }

    fn bind(
        &mut self,
        mut output: Output,
        (domain, length): (Option<Domain>, Option<usize>),
        given: Option<Expr>,
        annotations: &[Expr],
    ) -> Checked<()> {
        let has = |wanted: &str| {
            annotations.iter().any(|own| matches!(own, Expr::Name(name) if name == wanted))
        };
        let value = match (given, &domain, length) {
            (Some(given), ..) => self.value(&given)?,
            (None, Some(domain), None) => {
                let var = self.model.add_var(domain.clone());
                self.hidden.extend(
                    (!has("var_is_introduced") && !has("is_defined_var"))
                        .then(|| (var, output.name.clone())),
                );
                Value::Var(var)
            }
            _ => return Err(format!("{} needs a value", excerpt(&output.name))),
        };
        if length.is_some_and(|length| value.list().map(<[_]>::len) != Ok(length)) {
            return Err(format!(
                "{} does not have as many items as its type says",
                excerpt(&output.name)
            ));
        }
        let indices = annotations.iter().find_map(|own| match own {
            Expr::Call(name, args)
                if name == "output_array"
                    && let [Expr::List(indices)] = &args[..] =>
            {
                Some(indices)
            }
            _ => None,
        });
        if domain.is_some() || indices.is_some() || has("output_var") {
            output.vars = if length.is_some() { value.vars()? } else { vec![value.var()?] };
        }
        for (&var, domain) in output.vars.iter().flat_map(|var| Some(var).zip(domain.as_ref())) {
            self.model.domains[var] = self.model.domains[var].intersection(domain);
        }
        for index in indices.into_iter().flatten() {
            let (first, last) = match index {
                Expr::Range(first, last) => (*first, *last),
                Expr::Set(set) if set.spans().len() < 2 => set.span(),
                _ => return Err("expected ranges in output_array".into()),
            };
            output.dimensions.push((first, last, None));
        }
        let cells = output
            .dimensions
            .iter()
            .fold(1i128, |cells, own| cells.saturating_mul((own.1 - own.0 + 1).max(0)));
        if self.names.insert(output.name.clone(), value).is_some() {
            return Err(format!("{} is declared twice", excerpt(&output.name)));
        } else if indices.is_some() || has("output_var") {
            if cells != output.vars.len() as i128 {
                return Err(format!(
                    "the output ranges of {} do not match its items",
                    excerpt(&output.name)
                ));
            }
            self.model.outputs.push(output);
        }
        Ok(())
    }

    /// Reads one item up to its `;`. Returns whether it was the solve item.
    fn item(&mut self, parser: &mut Parser<'_>) -> Result<Checked<bool>, ReadError> {
        let done = if parser.accept("predicate")? {
            while !matches!(parser.next, Token::Mark(";") | Token::End) {
                parser.take()?;
            }
            Ok(())
        } else if parser.accept("constraint")? {
            let Expr::Call(name, args) = parser.expr()? else {
                return Ok(Err("expected a constraint's name and arguments".into()));
            };
            parser.annotations()?;
            self.constrain(&name, &args).map_err(|cause| format!("{name}: {cause}"))
        } else if parser.accept("solve")? {
            let (annotations, is_maximum) = (parser.annotations()?, parser.accept("maximize")?);
            let objective = if is_maximum || parser.accept("minimize")? {
                Some(parser.expr()?)
            } else {
                parser.expect("satisfy").map(|()| None)?
            };
            let goal = objective
                .map(|objective| Ok((self.value(&objective)?.var()?, is_maximum)))
                .transpose();
            let searched = goal
                .map(|goal| self.model.goal = goal)
                .and_then(|()| annotations.iter().try_for_each(|own| self.search(own)));
            return Ok(searched.map(|()| true));
        } else if parser.accept("array")? {
            let length = match parser.expr()? {
                Expr::List(indices) if let [Expr::Range(1, last)] = indices[..] => {
                    last.max(0) as usize
                }
                _ => return Ok(Err("expected the index set [1..N]".into())),
            };
            parser.expect("of")?;
            self.declare(parser, Some(length))?
        } else if parser.next == Token::End {
            return Err(parser.unexpected("a solve item"));
        } else {
            self.declare(parser, None)?
        };
        Ok(done.map(|()| false))
    }
}

impl Value {
    fn var(&self) -> Checked<usize> {
        if let Self::Var(var) = self {
            Ok(*var)
        } else {
            Err("expected an integer or a Boolean".into())
        }
    }

    fn set(&self) -> Checked<Domain> {
        if let Self::Set(set) = self { Ok(set.clone()) } else { Err("expected a fixed set".into()) }
    }

    fn list(&self) -> Checked<&[Value]> {
        if let Self::List(items) = self { Ok(items) } else { Err("expected an array".into()) }
    }

    fn vars(&self) -> Checked<Vec<usize>> {
        self.list()?.iter().map(Self::var).collect()
    }
}

impl FlatZinc {
    /// Reads FlatZinc. Floats, set variables and unknown constraints are errors that name them.
    pub fn read(input: Input<'_>) -> Result<Self, ReadError> {
        let (mut parser, mut reader, mut is_done) =
            (Parser::new(Lines::new(input))?, Reader::default(), false);
        while !is_done {
            let line = Some(parser.input.number());
            is_done =
                reader.item(&mut parser)?.map_err(|cause| parser.input.fault_at(line, cause))?;
            parser.expect(";")?;
        }
        if parser.next != Token::End {
            return Err(parser.unexpected("nothing after the solve item"));
        }
        let (Reader { mut model, mut hidden, .. }, mut shown) = (reader, Set::default());
        shown.extend(model.outputs.iter().flat_map(|output| output.vars.iter().copied()));
        hidden.retain(|(var, name)| !shown.contains(var) && !name.starts_with("X_INTRODUCED_"));
        model.warnings.extend(parser.input.take_warnings().iter().map(ReadError::to_string));
        if let Some((_, name)) = hidden.first() {
            let cause = format!(
                "{} variables, such as {}, are not output, so they do not tell solutions apart",
                hidden.len(),
                excerpt(name)
            );
            model.warnings.push(parser.input.fault_at(None, cause).to_string());
        }
        Ok(model)
    }
}
