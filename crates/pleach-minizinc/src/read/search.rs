//! Search annotations.

use pleach_solver::{Annotation, Branching, ValueOrder};

use super::syntax::Expr;
use super::{Checked, Reader};

impl Reader {
    /// Any other annotation is a hint that changes no answer, and is passed over.
    pub(super) fn search(&mut self, annotation: &Expr) -> Checked<()> {
        let Expr::Call(name, args) = annotation else { return Ok(()) };
        let (vars, branching, values) = match (name.as_str(), &args[..]) {
            ("seq_search" | "warm_start_array", [Expr::List(parts)]) => {
                return parts.iter().try_for_each(|part| self.search(part));
            }
            ("warm_start", [vars, values]) => {
                let (vars, values) = (self.value(vars)?.vars()?, self.value(values)?);
                for (var, value) in vars.into_iter().zip(self.numbers(&values)?) {
                    self.model.hint(var, value)?;
                }
                return Ok(());
            }
            ("int_search" | "bool_search", [vars, Expr::Name(by), Expr::Name(values), ..]) => {
                (vars, by, values)
            }
            _ => return Ok(()),
        };
        let branching = match branching.as_str() {
            "input_order" => Branching::InputOrder,
            "first_fail" => Branching::SmallestDomain,
            "most_constrained" => Branching::SmallestDomainThenMostConstraints,
            "occurrence" => Branching::MostConstraints,
            "max_regret" => Branching::LargestRegret,
            "anti_first_fail" => Branching::LargestDomain,
            "smallest" => Branching::SmallestValue,
            "largest" => Branching::LargestValue,
            _ => Branching::FailureWeighted,
        };
        let values = match values.as_str() {
            "indomain_max" => ValueOrder::Largest,
            "indomain_median" => ValueOrder::Median,
            "indomain_middle" => ValueOrder::Middle,
            "indomain_random" => ValueOrder::Random,
            "indomain_split" => ValueOrder::LowerHalf,
            "indomain_reverse_split" => ValueOrder::UpperHalf,
            "indomain_split_random" => ValueOrder::RandomHalf,
            "indomain_interval" => ValueOrder::FirstRange,
            "outdomain_min" => ValueOrder::NotSmallest,
            "outdomain_max" => ValueOrder::NotLargest,
            "outdomain_median" => ValueOrder::NotMedian,
            "outdomain_random" => ValueOrder::NotRandom,
            _ => ValueOrder::Smallest,
        };
        let vars = self.value(vars)?.vars()?;
        self.charge.add(size_of_val(&vars[..]))?;
        self.flat.named.annotations.push(Annotation { vars, branching, values });
        Ok(())
    }
}
