//! Random feature models in both formats against brute force, and the readers' own cases.

use std::collections::BTreeSet;

use pleach::problem::{CoverOptions, Finding, Matching, Solution, Value};
use pleach::{BigUint, Budget, Manager, Problem};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::brute_force::{Row, check_cover, combinations};

enum Formula {
    Feature(usize),
    Not(Box<Formula>),
    /// By its place in `OPERATORS`.
    Binary(usize, Box<[Formula; 2]>),
}

const OPERATORS: [(&str, &str); 4] = [("<=>", "eq"), ("=>", "imp"), ("|", "disj"), ("&", "conj")];

impl Formula {
    fn random(rng: &mut Pcg64Mcg, features: usize, depth: usize) -> Self {
        match rng.random_range(0..if depth == 0 { 1 } else { 7 }) {
            0 => Self::Feature(rng.random_range(0..features)),
            1 => Self::Not(Self::random(rng, features, depth - 1).into()),
            operator => Self::Binary(
                [0, 1, 2, 3, 2][operator - 2],
                [0; 2].map(|_| Self::random(rng, features, depth - 1)).into(),
            ),
        }
    }

    fn holds(&self, row: &Row) -> bool {
        match self {
            Self::Feature(feature) => row[*feature] == 1,
            Self::Not(inner) => !inner.holds(row),
            Self::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(|operand| operand.holds(row));
                [a == b, !a || b, a || b, a && b][*operator]
            }
        }
    }

    /// With only the brackets that UVL's grammar needs, where the operator around it binds so tightly.
    fn uvl(&self, around: usize) -> String {
        match self {
            Self::Feature(feature) => format!("f{feature}"),
            Self::Not(inner) => format!("!{}", inner.uvl(4)),
            Self::Binary(operator, both) => {
                let text = format!(
                    "{} {} {}",
                    both[0].uvl(*operator),
                    OPERATORS[*operator].0,
                    both[1].uvl(operator + 1)
                );
                if *operator < around { format!("({text})") } else { text }
            }
        }
    }

    fn xml(&self) -> String {
        match self {
            Self::Feature(feature) => format!("<var>f{feature}</var>"),
            Self::Not(inner) => format!("<not>{}</not>", inner.xml()),
            Self::Binary(operator, both) => {
                format!("<{0}>{1}{2}</{0}>", OPERATORS[*operator].1, both[0].xml(), both[1].xml())
            }
        }
    }
}

/// Each feature has one group. Features are numbered as the file lists them.
struct Model {
    parents: Vec<usize>,
    groups: Vec<&'static str>,
    constraints: Vec<Formula>,
}

impl Model {
    fn random(rng: &mut Pcg64Mcg, has_cardinalities: bool) -> Self {
        let (count, mut parents, mut path) = (rng.random_range(3..11), vec![0], vec![0]);
        for feature in 1..count {
            path.truncate(rng.random_range(1..=path.len()));
            parents.push(path[path.len() - 1]);
            path.push(feature);
        }
        let kinds = [
            "optional",
            "optional",
            "mandatory",
            "or",
            "alternative",
            "[2..3]",
            "[0..1]",
            "[2..*]",
        ];
        let groups = (0..count)
            .map(|_| kinds[rng.random_range(0..if has_cardinalities { 8 } else { 5 })])
            .collect();
        let constraints =
            (0..rng.random_range(0..3)).map(|_| Formula::random(rng, count, 3)).collect();
        Self { parents, groups, constraints }
    }

    fn children(&self, parent: usize) -> Vec<usize> {
        (1..self.parents.len()).filter(|&child| self.parents[child] == parent).collect()
    }

    fn range(&self, parent: usize) -> (usize, usize) {
        match self.groups[parent] {
            "optional" => (0, 99),
            "mandatory" => (self.children(parent).len(), 99),
            "or" => (1, 99),
            "alternative" => (1, 1),
            "[2..3]" => (2, 3),
            "[0..1]" => (0, 1),
            _ => (2, 99),
        }
    }

    fn rows(&self) -> BTreeSet<Row> {
        let count = self.parents.len();
        let is_valid = |row: &Row| {
            let fits = |parent: usize| {
                let (children, (least, most)) = (self.children(parent), self.range(parent));
                let chosen = children.iter().filter(|&&child| row[child] == 1).count();
                children.is_empty()
                    || if row[parent] == 1 { (least..=most).contains(&chosen) } else { chosen == 0 }
            };
            row[0] == 1
                && (0..count).all(fits)
                && self.constraints.iter().all(|formula| formula.holds(row))
        };
        (0..1 << count)
            .map(|set| (0..count).map(|at| set >> at & 1).collect())
            .filter(is_valid)
            .collect()
    }

    fn uvl_tree(&self, feature: usize, depth: usize) -> String {
        let children = String::from_iter(
            self.children(feature).into_iter().map(|child| self.uvl_tree(child, depth + 2)),
        );
        let (tabs, group) = ("\t".repeat(depth), self.groups[feature]);
        let group = if children.is_empty() { String::new() } else { format!("{tabs}\t{group}\n") };
        format!("{tabs}f{feature} {{price {feature}}}\n{group}{children}")
    }

    fn uvl(&self) -> String {
        let constraints = String::from_iter(
            self.constraints.iter().map(|formula| format!("\t{}\n", formula.uvl(0))),
        );
        format!("features\n{}constraints\n{constraints}", self.uvl_tree(0, 1))
    }

    fn xml_tree(&self, feature: usize) -> String {
        let tag = match self.groups[feature] {
            "or" => "or",
            "alternative" => "alt",
            _ => "and",
        };
        // FeatureIDE also writes the flag in groups, where it means nothing.
        let is_mandatory = self.groups[self.parents[feature]] != "optional";
        let children =
            String::from_iter(self.children(feature).into_iter().map(|child| self.xml_tree(child)));
        format!(
            "<{tag} name='f{feature}' mandatory='{is_mandatory}'><attribute name='price' value='{feature}'/>{children}</{tag}>"
        )
    }

    fn xml(&self) -> String {
        let rules = String::from_iter(
            self.constraints.iter().map(|formula| format!("<rule>{}</rule>", formula.xml())),
        );
        format!(
            "<featureModel><struct>{}</struct><constraints>{rules}</constraints></featureModel>",
            self.xml_tree(0)
        )
    }
}

fn try_open(text: &str) -> Result<Problem, pleach::ProblemError> {
    Problem::builder("model").content(text).limits_of(&Manager::builder().threads(1).build()).open()
}

fn open(text: &str) -> Problem {
    try_open(text).unwrap()
}

fn row_of(solution: Solution) -> Row {
    solution.iter().map(|(_, value)| (value == Value::Bool(true)).into()).collect()
}

fn features(found: Vec<Finding>) -> Vec<usize> {
    found.iter().map(|finding| finding.name[1..].parse().unwrap()).collect()
}

#[test]
fn random_models_have_the_configurations_findings_and_prices_of_brute_force() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for round in 0..300 {
        let model = Model::random(rng, round % 2 == 0);
        let (problem, rows) =
            (open(&if round % 2 == 0 { model.uvl() } else { model.xml() }), model.rows());
        assert_eq!(problem.count().unwrap(), rows.len().into(), "{}", model.uvl());
        assert_eq!(
            BTreeSet::from_iter(problem.solutions().unwrap().map(|found| row_of(found.unwrap()))),
            rows
        );
        let (all, has) = (0..model.parents.len(), |feature: usize, value| {
            rows.iter().any(|row| row[feature] == value)
        });
        assert_eq!(
            features(problem.core().unwrap()),
            Vec::from_iter(all.clone().filter(|&at| has(at, 1) && !has(at, 0)))
        );
        assert_eq!(
            features(problem.dead().unwrap()),
            Vec::from_iter(all.clone().filter(|&at| !has(at, 1)))
        );
        let is_false_optional = |&feature: &usize| {
            let parent = model.parents[feature];
            let is_required = model.range(parent).0 == model.children(parent).len();
            !is_required && has(feature, 1) && rows.iter().all(|row| row[feature] == row[parent])
        };
        assert_eq!(
            features(problem.false_optional().unwrap()),
            Vec::from_iter(all.skip(1).filter(is_false_optional))
        );
        let price = |row: &Row| (0..).zip(row).map(|(price, chosen)| price * chosen).sum::<i64>();
        let best = problem.weighted_by("price").best(None).unwrap().next();
        assert_eq!(
            best.map(|best| best.unwrap().cost().unwrap() as i64),
            rows.iter().map(price).min()
        );
    }
}

/// The fewest rows that have all combinations, if that is at most 4.
fn fewest_rows(rows: &BTreeSet<Row>, t: usize) -> Option<usize> {
    let (all, wanted) = (Vec::from_iter(rows), combinations(rows, t));
    let is_complete = |set: &u32| {
        combinations((0..all.len()).filter(|at| set >> at & 1 == 1).map(|at| all[at]), t) == wanted
    };
    (0u32..1 << all.len())
        .filter(|set| set.count_ones() <= 4)
        .filter(is_complete)
        .map(|set| set.count_ones() as usize)
        .min()
}

#[test]
fn samples_have_every_combination_and_start_with_the_given_rows() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for round in 0..240 {
        let model = Model::random(rng, true);
        let (problem, rows, t) = (open(&model.uvl()), model.rows(), 1 + round % 3);
        let given = Vec::from_iter(rows.iter().step_by(3).take(round % 4 / 2 * 2).cloned());
        let named = |row: &Row| {
            Vec::from_iter(row.iter().enumerate().map(|(at, &value)| (format!("f{at}"), value)))
        };
        let options = given
            .iter()
            .map(named)
            .fold(CoverOptions::default().strength(t), CoverOptions::starting_with);
        let cover = problem.cover(&options).unwrap();
        let sample = Vec::from_iter(cover.rows().map(row_of));
        check_cover(&cover, &sample, &rows, t);
        assert_eq!(
            (&sample[..given.len()], cover.covered_by_given()),
            (&given[..], combinations(&given, t).len() as u128)
        );
        if given.is_empty() && rows.len() <= 8 {
            assert!(fewest_rows(&rows, t).is_none_or(|fewest| cover.lower_bound() <= fewest));
        }
    }
}

#[test]
fn shrinking_reaches_the_known_optimum_and_a_deadline_only_ends_it() {
    let free = |count: usize| {
        open(&format!(
            "features\n r\n  optional\n{}",
            String::from_iter((0..count).map(|at| format!("   f{at}\n")))
        ))
    };
    // Six rows have all pairs of ten Booleans, by the theorem of Kleitman and Spencer, and of Katona.
    let cover = free(10).cover(&CoverOptions::default().effort(100.0)).unwrap();
    assert_eq!(
        (cover.rows().len(), cover.lower_bound(), cover.combinations()),
        (6, 4, 4 * 45 + 20)
    );
    let (problem, endless) = (free(20), CoverOptions::default().effort(f64::INFINITY));
    let cover = Budget::new()
        .time_limit(std::time::Duration::from_millis(500))
        .scope(|| problem.cover(&endless));
    assert_eq!(
        combinations(&Vec::from_iter(cover.unwrap().rows().map(row_of)), 2).len(),
        4 * 190 + 40
    );
}

#[test]
fn a_diff_takes_a_missing_feature_as_left_out() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for round in 0..150 {
        let models = [0; 2].map(|_| Model::random(rng, true));
        let width = models.iter().map(|model| model.parents.len()).max().unwrap();
        let padded = |row: Row| [row, vec![0; width]].concat()[..width].to_vec();
        let [first, second] = models
            .each_ref()
            .map(|model| BTreeSet::from_iter(model.rows().into_iter().map(padded)));
        let [mut old, new] = models.each_ref().map(|model| open(&model.uvl()));
        assert_eq!(old.difference(&new, Matching::Auto).unwrap().is_none(), first == second);
        if round % 3 == 0 {
            old = old.over(old.names().unwrap());
        }
        let diff = old.diff(&new, Matching::Auto).unwrap();
        assert_eq!(
            diff.added.len() + models[0].parents.len(),
            diff.removed.len() + models[1].parents.len()
        );
        for (part, rows) in [
            (diff.only_first, &first - &second),
            (diff.only_second, &second - &first),
            (diff.both, &first & &second),
        ] {
            assert_eq!(part.count, rows.len().into());
            assert!(
                part.example.map_or(rows.is_empty(), |example| rows.contains(&row_of(example)))
            );
        }
    }
}

#[test]
fn explanations_name_the_groups_and_constraints_as_written() {
    let model = "features\n\tCar\n\t\talternative\n\t\t\tPetrol\n\t\t\t\"E motor\"\n\t\toptional\n\t\t\tTow\n\
                 constraints\n\tTow => Petrol // heavy\n\tTow=>\"E motor\"\n";
    let problem = open(model);
    let lines =
        |rules: &[pleach::problem::Rule]| Vec::from_iter(rules.iter().map(ToString::to_string));
    let wanted = [
        "model:3: Car needs exactly one of Petrol, E motor",
        "model:9: Tow => Petrol",
        "model:10: Tow=>\"E motor\"",
    ];
    assert_eq!(lines(&problem.assuming("Tow", true).explain().unwrap().unwrap().rules), wanted);
    assert_eq!(lines(&problem.reasons(&problem.dead().unwrap()).unwrap()[0].rules), wanted);
    let diff =
        open(&model.replace("\tTow=>\"E motor\"\n", "")).diff(&problem, Matching::Auto).unwrap();
    let small = problem.satisfying("!Petrol").unwrap().with_max_size(2).unwrap();
    let reasons = small.reasons(&small.dead().unwrap()).unwrap();
    assert!(
        reasons[0].needs_narrowing
            && !reasons[1].needs_narrowing
            && lines(&reasons[1].rules) == wanted
    );
    assert_eq!(diff.only_first.broken.unwrap().line, 10);
}

#[test]
fn large_groups_and_deep_constraints_keep_their_counts() {
    let children = String::from_iter((0..100).map(|at| format!("   f{at}\n")));
    let count =
        |group: &str| open(&format!("features\n r\n  {group}\n{children}")).count().unwrap();
    assert_eq!(
        [count("alternative"), count("[2..3]"), count("[99..*]")],
        [100u32, 4950 + 161_700, 101].map(BigUint::from)
    );
    let deep = format!(
        "features\n r\n  optional\n   a\nconstraints\n {}a{}",
        "!(".repeat(50_001),
        ")".repeat(50_001)
    );
    assert_eq!(open(&deep).dead().unwrap().len(), 1);
}

#[test]
fn what_is_not_supported_or_is_wrong_is_named_with_its_line() {
    let cases = [
        ("features\n r\n  optional\n   Integer n\n", ":4: a feature of the type Integer"),
        ("features\n r\n  optional\n   a cardinality [1..3]\n", ":4: a feature's cardinality"),
        ("features\n r {p 1}\nconstraints\n sum(p) > 3\n", ":4: the function \"sum\""),
        ("features\n r {p 1}\nconstraints\n r.p == 3\n", ":4: arithmetic"),
        ("features\n r\nconstraints\n r => s\n", ":4: there is no feature \"s\""),
        ("features\n r\n  or\n   r\n", ":4: there is a feature \"r\" on line 2"),
        ("features\n r\n  or\nconstraints\n", ":3: the group has no feature"),
        ("features\n r\n s\n", ":3: a model has only one root"),
        ("features\n\tr\n\t\tor\n            a\n", ":4: the indentation mixes"),
        ("features\n r\n    or\n      a\n     b\n", ":5: the indentation is that of no line"),
        ("features\n r\nconstraints\n (r\n", ":4: the bracket ("),
        ("features\n r\n  or\n   x.y\n", ":4: nothing is imported as \"x\""),
        (
            "<featureModel><struct><feature name='r'/></struct>\n<constraints><rule><equals/></rule></constraints></featureModel>",
            ":2: <equals>",
        ),
    ];
    for (text, wanted) in cases {
        let error = try_open(text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
