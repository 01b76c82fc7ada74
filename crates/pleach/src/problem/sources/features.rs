//! Feature models, as clauses with the rules that they stand for.

use pleach_formats::{FeatureModel, Format, read_feature_ide, read_uvl};

use super::kind::Kind;
use crate::problem::source::{Forms, Lazy, Rules, Source};

const WHAT: &str = "a feature model";

pub(super) const KINDS: &[Kind] = &[
    Kind::file(Format::Uvl, WHAT, &["uvl"], &[], |input, _, options| {
        Ok(source(read_uvl(input, &options.source)?))
    }),
    Kind::file(Format::FeatureIde, WHAT, &[], &[], |input, _, _| {
        Ok(source(read_feature_ide(input)?))
    }),
];

fn source(FeatureModel { names, cnf, rules, ends, optional }: FeatureModel) -> Source {
    let forms = Forms { clauses: Some(Lazy::Ready(cnf)), ..Forms::default() };
    Source {
        rules: Some(Rules { listed: rules, ends, optional }),
        ..Source::new(names.into(), forms)
    }
}
