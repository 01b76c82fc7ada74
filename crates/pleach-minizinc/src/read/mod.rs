//! Reading FlatZinc: declarations, constraints and the solve item.

mod builtins;
mod globals;
mod hidden;
mod search;
mod syntax;

use std::rc::Rc;

use hidden::{Hidden, INTRODUCED};
use pleach_base::{Charge, Map};
use pleach_core::{Error, Manager, Sense};
use pleach_formats::{Input, Lines, ReadError, excerpt};
use pleach_solver::{Domain, Goal, IntVar, Model};
use syntax::{Expr, Parser, Token};

use crate::flat::{Dimension, FlatZinc, Output};
use crate::flatten::FlattenError;

/// What a name takes in the reader's tables, beside its characters.
const NAME_BYTES: usize = 200;

/// What an expression stands for.
#[derive(Clone)]
enum Value {
    Var(IntVar),
    Set(Domain),
    List(Rc<[Value]>),
}

/// Why an item was not read.
#[derive(Debug, PartialEq)]
enum Fault {
    /// What is wrong with it, which its line is added to.
    Bad(String),
    /// The time or the memory ran out.
    Limit(Error),
    /// What the parser found, with the line that it stood on.
    Syntax(ReadError),
}

impl Fault {
    fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Bad(cause) => Self::Bad(reword(cause)),
            other => other,
        }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Bad(cause)
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Self::Bad(cause.into())
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::Syntax(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(_) | Error::MemoryLimit { .. } | Error::OutOfMemory => {
                Self::Limit(error)
            }
            other => Self::Bad(other.to_string()),
        }
    }
}

type Checked<T> = Result<T, Fault>;

/// A variable, a parameter or an array of either, as it was declared.
struct Declaration {
    name: String,
    is_boolean: bool,
    /// A parameter has none.
    domain: Option<Domain>,
    length: Option<usize>,
    given: Option<Expr>,
    annotations: Vec<Expr>,
}

impl Declaration {
    fn has(&self, wanted: &str) -> bool {
        let is_wanted =
            |annotation: &Expr| matches!(annotation, Expr::Name(name) if name == wanted);
        self.annotations.iter().any(is_wanted)
    }

    fn output(&self, dimensions: Vec<Dimension>, vars: Vec<IntVar>) -> Output {
        let (name, is_boolean) = (self.name.clone(), self.is_boolean);
        Output { name, is_boolean, dimensions, vars, ..Output::default() }
    }

    /// The dimensions of an output, of which a single variable has none.
    fn dimensions(&self) -> Checked<Option<Vec<Dimension>>> {
        let dimension = |index: &Expr| {
            let (first, last) = match index {
                Expr::Range(first, last) => (*first, *last),
                Expr::Set(set) => set.bounds().unwrap_or((1, 0)),
                _ => return None,
            };
            let has_holes = matches!(index, Expr::Set(set) if *set != Domain::from(first..=last));
            (!has_holes).then_some(Dimension { first, last, names: None })
        };
        for annotation in &self.annotations {
            if let Expr::Call(name, args) = annotation
                && let ("output_array", [Expr::List(indices)]) = (name.as_str(), &args[..])
            {
                let dimensions = indices.iter().map(dimension).collect::<Option<_>>();
                return Ok(Some(dimensions.ok_or("expected ranges in output_array")?));
            }
        }
        Ok(self.has("output_var").then(Vec::new))
    }
}

fn unsupported(what: &str) -> Fault {
    format!("{what} are not supported: Pleach has integer and Boolean variables only").into()
}

struct Reader {
    /// It goes into `flat` once it is whole.
    model: Model,
    flat: FlatZinc,
    names: Map<String, Value>,
    constants: Map<i64, IntVar>,
    /// The same the other way round. A constraint that rules a constant out empties its domain, and it is still that number.
    numbers: Map<IntVar, i64>,
    hidden: Hidden,
    /// What `pleach_domains` constraints say, by the key of the `pleach_output` that has the same cells.
    domains: Map<Vec<i64>, Vec<Domain>>,
    /// For the names, the outputs and the annotations. The model has a charge of its own.
    charge: Charge,
}

impl Reader {
    fn new(manager: &Manager) -> Self {
        Self {
            model: Model::with_limits_of(manager),
            flat: FlatZinc::default(),
            names: Map::default(),
            constants: Map::default(),
            numbers: Map::default(),
            hidden: Hidden::default(),
            domains: Map::default(),
            charge: manager.limits().memory().charge(),
        }
    }

    fn constant(&mut self, value: i64) -> Checked<IntVar> {
        if let Some(&var) = self.constants.get(&value) {
            return Ok(var);
        }
        let var = self.model.var_in(value)?;
        self.constants.insert(value, var);
        self.numbers.insert(var, value);
        Ok(var)
    }

    fn value(&mut self, expr: &Expr) -> Checked<Value> {
        let named = |name: &String| {
            self.names.get(name).ok_or_else(|| format!("{} is not declared", excerpt(name)))
        };
        Ok(match expr {
            Expr::Number(number) => Value::Var(self.constant(*number)?),
            Expr::Set(set) => Value::Set(set.clone()),
            Expr::Range(first, last) => Value::Set((*first..=*last).into()),
            Expr::Name(name) => named(name)?.clone(),
            Expr::Item(name, index) => {
                let place = usize::try_from(*index).ok().and_then(|index| index.checked_sub(1));
                let item = place.and_then(|place| named(name).ok()?.list().ok()?.get(place));
                item.ok_or_else(|| format!("{} has no item {index}", excerpt(name)))?.clone()
            }
            Expr::List(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Checked<_>>()?)
            }
            Expr::Call(name, _) => {
                return Err(format!("expected a value, found {}", excerpt(name)).into());
            }
            Expr::Other(kind) => return Err(unsupported(&format!("{kind}s"))),
        })
    }

    /// Declares a variable, a parameter or an array of either. `parser` stands after any `array […] of`.
    fn declare(&mut self, parser: &mut Parser<'_>, length: Option<usize>) -> Checked<()> {
        let is_var = parser.accept("var")?;
        let is_set = parser.accept("set")? && parser.accept("of")?;
        let kind = parser.expr()?;
        let domain = match &kind {
            // An empty array has no item of a type that we lack.
            _ if length == Some(0) => Domain::default(),
            _ if is_var && is_set => {
                let advice = "; MiniZinc translates them for `--solver pleach`";
                return Err(unsupported("set variables").reworded(|cause| cause + advice));
            }
            Expr::Name(name) if name == "bool" => Domain::from(0..=1),
            Expr::Name(name) if name == "int" => Domain::from(..),
            Expr::Name(name) if name != "float" => {
                return Err(format!("expected a type, found {}", excerpt(name)).into());
            }
            Expr::Set(set) => set.clone(),
            Expr::Range(first, last) => Domain::from(*first..=*last),
            _ => return Err(unsupported("floats")),
        };
        parser.expect(":")?;
        let (name, annotations) = (parser.word()?, parser.annotations()?);
        let given = parser.accept("=")?.then(|| parser.expr()).transpose()?;
        let is_boolean = matches!(&kind, Expr::Name(name) if name == "bool");
        let domain = is_var.then_some(domain);
        self.bind(Declaration { name, is_boolean, domain, length, given, annotations })
    }

    fn new_var(&mut self, declaration: &Declaration, domain: &Domain) -> Checked<IntVar> {
        let model = &mut self.model;
        let var =
            if declaration.is_boolean { model.bool_var() } else { model.var_in(domain.clone()) }?;
        if *domain == Domain::from(..) {
            let name = Some(declaration.name.clone()).filter(|name| !name.starts_with(INTRODUCED));
            self.flat.named.unbounded.push((var, name));
        }
        if domain.values().nth(1).is_some() {
            self.hidden.note_variable(var, declaration);
        }
        Ok(var)
    }

    fn bind(&mut self, declaration: Declaration) -> Checked<()> {
        let Declaration { name, domain, length, given, .. } = &declaration;
        let fault = |cause: &str| Err(format!("{} {cause}", excerpt(name)).into());
        let value = match (given, domain, length) {
            (Some(given), ..) => self.value(given)?,
            (None, Some(domain), None) => Value::Var(self.new_var(&declaration, domain)?),
            _ => return fault("needs a value"),
        };
        if length.is_some_and(|length| value.list().map(<[_]>::len) != Ok(length)) {
            return fault("does not have as many items as its type says");
        }
        let vars = || if length.is_some() { value.vars() } else { Ok(vec![value.var()?]) };
        if let (Some(_), Some(domain)) = (given, domain) {
            for var in vars()? {
                self.model.restrict(var, domain.clone())?;
            }
        }
        let items = length.unwrap_or(1) * (size_of::<Value>() + size_of::<IntVar>());
        self.charge.add(NAME_BYTES + 2 * name.len() + items)?;
        if self.names.insert(name.clone(), value.clone()).is_some() {
            return fault("is declared twice");
        }
        if let Some(dimensions) = declaration.dimensions()? {
            let vars = vars()?;
            if dimensions.iter().map(Dimension::len).fold(1, usize::saturating_mul) != vars.len() {
                let cause =
                    format!("the output ranges of {} do not match its items", excerpt(name));
                return Err(cause.into());
            }
            // Declarations come before constraints, so a variable still has all of its values.
            let declared = |&var: &IntVar| match domain {
                Some(domain) if *domain != Domain::from(..) => Ok(domain.clone()),
                _ => self.model.domain(var),
            };
            let domains = vars.iter().map(declared).collect::<Result<_, Error>>()?;
            self.flat.outputs.push(Output { domains, ..declaration.output(dimensions, vars) });
        } else if domain.is_some() {
            self.hidden.note_declaration(&declaration, vars()?);
        }
        Ok(())
    }

    /// `parser` stands after the word `solve`.
    fn solve_item(&mut self, parser: &mut Parser<'_>) -> Checked<()> {
        let annotations = parser.annotations()?;
        let sense = if parser.accept("maximize")? {
            Some(Sense::Maximize)
        } else if parser.accept("minimize")? {
            Some(Sense::Minimize)
        } else {
            parser.expect("satisfy")?;
            None
        };
        if let Some(sense) = sense {
            let objective = self.value(&parser.expr()?)?.var()?;
            self.flat.named.goal = Some(Goal { objective, sense });
        }
        annotations.iter().try_for_each(|annotation| self.search(annotation))
    }

    /// Reads one item up to its `;`. Returns whether it was the solve item.
    fn item(&mut self, parser: &mut Parser<'_>) -> Checked<bool> {
        if parser.accept("predicate")? {
            while !matches!(parser.next, Token::Mark(";") | Token::End) {
                parser.take()?;
            }
        } else if parser.accept("constraint")? {
            let Expr::Call(name, args) = parser.expr()? else {
                return Err("expected a constraint's name and arguments".into());
            };
            parser.annotations()?;
            self.constrain(&name, &args)
                .map_err(|fault| fault.reworded(|cause| format!("{name}: {cause}")))?;
        } else if parser.accept("solve")? {
            return self.solve_item(parser).map(|()| true);
        } else if parser.accept("array")? {
            let last = match parser.expr()? {
                Expr::List(indices) if let [Expr::Range(1, last)] = indices[..] => last,
                _ => return Err("expected the index set [1..N]".into()),
            };
            parser.expect("of")?;
            self.declare(parser, Some(last.max(0) as usize))?;
        } else if parser.next == Token::End {
            return Err(parser.unexpected("a solve item").into());
        } else {
            self.declare(parser, None)?;
        }
        Ok(false)
    }
}

impl Value {
    fn var(&self) -> Checked<IntVar> {
        let Self::Var(var) = self else { return Err("expected an integer or a Boolean".into()) };
        Ok(*var)
    }

    fn set(&self) -> Checked<Domain> {
        if let Self::Set(set) = self { Ok(set.clone()) } else { Err("expected a fixed set".into()) }
    }

    fn list(&self) -> Checked<&[Value]> {
        if let Self::List(items) = self { Ok(items) } else { Err("expected an array".into()) }
    }

    fn vars(&self) -> Checked<Vec<IntVar>> {
        self.list()?.iter().map(Self::var).collect()
    }
}

impl Reader {
    fn items(&mut self, parser: &mut Parser<'_>) -> Result<(), ReadError> {
        parser.take()?;
        let mut is_done = false;
        while !is_done {
            let line = Some(parser.input.number());
            parser.start_item()?;
            is_done = self.item(parser).map_err(|fault| match fault {
                Fault::Bad(cause) => parser.input.fault_at(line, cause),
                Fault::Limit(error) => parser.stop(error),
                Fault::Syntax(error) => error,
            })?;
            parser.expect(";")?;
        }
        if parser.next != Token::End {
            return Err(parser.unexpected("nothing after the solve item"));
        }
        Ok(())
    }

    fn read(parser: &mut Parser<'_>, manager: &Manager) -> Result<FlatZinc, ReadError> {
        let mut reader = Self::new(manager);
        reader.items(parser)?;
        let Self { model, mut flat, hidden, mut domains, .. } = reader;
        flat.named.model = model;
        for kept in flat.declared.iter_mut().filter(|kept| !kept.is_occurrence) {
            let key = [&[kept.leaf as i64], &kept.at[..]].concat();
            kept.output.domains = domains.remove(&key).unwrap_or_default();
        }
        hidden.settle(&mut flat, &parser.input);
        flat.warnings.extend(parser.input.take_warnings().iter().map(ReadError::to_string));
        Ok(flat)
    }
}

impl FlatZinc {
    /// Reads FlatZinc, within the budget and the memory limit of `manager`, against which the model counts for as long as it
    /// lives. Floats, set variables and unknown constraints are errors that name them.
    pub fn read(input: Input<'_>, manager: &Manager) -> Result<Self, FlattenError> {
        let mut parser = Parser::new(Lines::new(input), manager.limits());
        let read = Reader::read(&mut parser, manager);
        read.map_err(|error| parser.reached.map_or(error.into(), FlattenError::from))
    }
}
