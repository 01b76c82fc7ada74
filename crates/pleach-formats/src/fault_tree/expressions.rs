//! The numbers of a model: its parameters, and the chances of its basic events. A distribution stands for its mean.

use std::f64::consts::PI;

use pleach_base::decimal::double;
use pleach_base::{Setting, excerpt, message};
use pleach_names::Weights;

use super::definitions::{Definition, Definitions, Kind, REMARKS};
use crate::error::mismatch;
use crate::xml::Element;
use crate::{ReadError, Result};

/// Why there is no number.
#[derive(Clone)]
pub(super) enum Lack {
    /// The file is wrong.
    Fault(ReadError),
    /// It may be right, and questions that need no chances can still be answered.
    Doubt(ReadError),
}

impl From<ReadError> for Lack {
    fn from(error: ReadError) -> Self {
        Self::Fault(error)
    }
}

pub(super) type Number = Result<f64, Lack>;

pub(super) struct Numbers<'a> {
    model: &'a Definitions,
    mission_time: Option<f64>,
    /// By the number of a definition that is a parameter.
    parameters: Vec<Number>,
}

/// The value of an operator or a built-in law, if it is known and takes so many operands.
fn apply(name: &str, operands: &[f64]) -> Option<f64> {
    let fold = |step: fn(f64, f64) -> f64| operands.iter().copied().reduce(step);
    Some(match (name, operands) {
        ("pi", []) => PI,
        ("neg", &[x]) => -x,
        ("abs", &[x]) => x.abs(),
        ("exp", &[x]) => x.exp(),
        ("log", &[x]) => x.ln(),
        ("log10", &[x]) => x.log10(),
        ("sqrt", &[x]) => x.sqrt(),
        ("ceil", &[x]) => x.ceil(),
        ("floor", &[x]) => x.floor(),
        ("pow", &[x, y]) => x.powf(y),
        ("add", _) => fold(|a, b| a + b)?,
        ("sub", _) => fold(|a, b| a - b)?,
        ("mul", _) => fold(|a, b| a * b)?,
        ("div", _) => fold(|a, b| a / b)?,
        ("min", _) => fold(f64::min)?,
        ("max", _) => fold(f64::max)?,
        ("mean", _) => fold(|a, b| a + b)? / operands.len() as f64,
        ("exponential", &[rate, time]) => -(-rate * time).exp_m1(),
        ("GLM", &[on_demand, rate, repair, time]) if rate + repair > 0.0 => {
            let decay = -(rate + repair) * time;
            on_demand * decay.exp() - rate / (rate + repair) * decay.exp_m1()
        }
        ("GLM", &[on_demand, _, _, _]) => on_demand,
        ("Weibull", &[scale, shape, start, time]) => {
            -(-((time - start).max(0.0) / scale).powf(shape)).exp_m1()
        }
        ("uniform-deviate", &[least, most]) => least.midpoint(most),
        ("normal-deviate", &[mean, _]) | ("lognormal-deviate", &[mean, _, _]) => mean,
        ("gamma-deviate", &[shape, scale]) => shape * scale,
        ("beta-deviate", &[alpha, beta]) => alpha / (alpha + beta),
        _ => return None,
    })
}

impl<'a> Numbers<'a> {
    /// `order` has the definitions that are needed, each after those that it uses.
    pub(super) fn new(model: &'a Definitions, order: &[usize], mission_time: Option<f64>) -> Self {
        let mut numbers = Self { model, mission_time, parameters: vec![Ok(0.0); model.all.len()] };
        for &number in order.iter().filter(|&&number| model.all[number].kind == Kind::Parameter) {
            let parameter = &model.all[number];
            numbers.parameters[number] = match parameter.body() {
                Ok(Some(body)) => numbers.value(body, parameter),
                Ok(None) => {
                    Err(parameter.fault(&parameter.element, "the parameter has no value").into())
                }
                Err(error) => Err(error.into()),
            };
        }
        numbers
    }

    /// The unit that is declared for an operand, if any is.
    fn unit<'e>(&'e self, element: &'e Element, within: &Definition) -> Option<&'e str> {
        let parameter = self.model.referred_to(element, within).ok().flatten();
        let declared = parameter.and_then(|number| self.model.all[number].element.tag.get("unit"));
        let of_mission = (element.name() == "system-mission-time").then_some("hours");
        of_mission.or(declared).or(element.tag.get("unit"))
    }

    /// Fails if a law's rates and times are declared in different units. The format converts none, but its author may expect that.
    fn check_units(
        &self,
        law: &Element,
        operands: &[&Element],
        within: &Definition,
    ) -> Result<(), Lack> {
        let units = operands.iter().filter_map(|operand| self.unit(operand, within));
        let mut units =
            units.filter(|unit| ["hours", "years", "fit"].contains(&unit.trim_end_matches("-1")));
        let first = units.next().unwrap_or_default();
        let Some(other) =
            units.find(|unit| unit.trim_end_matches("-1") != first.trim_end_matches("-1"))
        else {
            return Ok(());
        };
        let cause =
            format!("<{}> mixes the units {first} and {other}: write both in hours", law.name());
        Err(Lack::Doubt(within.fault(law, cause)))
    }

    fn value(&self, element: &Element, within: &Definition) -> Number {
        let (name, children) = (element.name(), element.children_except(REMARKS));
        match name {
            "float" | "int" => {
                let text = element.tag.get("value").unwrap_or_default().trim();
                return Ok(double(text)
                    .ok_or_else(|| within.fault(element, mismatch("a number", text)))?);
            }
            "bool" => return Ok(within.truth(element)?.into()),
            "parameter" if let Some(number) = self.model.referred_to(element, within)? => {
                return self.parameters[number].clone();
            }
            "system-mission-time" => {
                let cause = || {
                    message!(
                        "this depends on the mission time, so read the tree with {} in hours",
                        Setting::MissionTime
                    )
                };
                return self
                    .mission_time
                    .ok_or_else(|| Lack::Doubt(within.fault(element, cause())));
            }
            "exponential" | "GLM" | "Weibull" => self.check_units(element, &children, within)?,
            _ => {}
        }
        let count = children.len();
        let unsupported = || {
            Lack::Doubt(
                within.fault(element, format!("<{name}> with {count} operands is not supported")),
            )
        };
        apply(name, &vec![1.0; count]).ok_or_else(unsupported)?;
        let operands = children.iter().map(|child| self.value(child, within));
        apply(name, &operands.collect::<Result<Vec<f64>, Lack>>()?).ok_or_else(unsupported)
    }

    /// The value of an expression that has to be a chance.
    pub(super) fn chance(&self, element: &Element, within: &Definition) -> Number {
        let chance = self.value(element, within)?;
        if (0.0..=1.0).contains(&chance) {
            return Ok(chance);
        }
        let cause =
            format!("the probability {chance} of {} is outside 0 to 1", excerpt(&within.name));
        Err(within.fault(element, cause).into())
    }

    /// The chances of these definitions, by their places in the list.
    pub(super) fn chances(&self, events: &[usize]) -> Result<Weights> {
        let mut chances = Weights::default();
        for (place, &event) in events.iter().enumerate() {
            let event = &self.model.all[event];
            let chance = match (event.kind, event.body()?) {
                (Kind::Cause(size), _) => self.of_cause(&self.model.all[event.uses[0]], size),
                (_, Some(body)) => self.chance(body, event),
                (_, None) => continue,
            };
            match chance {
                Ok(chance) => drop(chances.entries.insert((place, 1), chance)),
                Err(Lack::Doubt(doubt)) => drop(chances.doubt.get_or_insert(doubt.into())),
                Err(Lack::Fault(error)) => return Err(error),
            }
        }
        Ok(chances)
    }
}
