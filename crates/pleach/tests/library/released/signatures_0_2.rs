//! Every export of the release, with its signature. Generated: see docs/releases.md.
#![allow(dead_code, deprecated, unreachable_code, clippy::all)]

#[rustfmt::skip]
mod bdd {
    fn alias(it: pleach::Bdd) -> pleach::Diagram<pleach::kind::BddKind> { it }
}

#[rustfmt::skip]
mod binary_op {
    fn make_false() -> pleach::BinaryOp { pleach::BinaryOp::False { } }
    fn make_nor() -> pleach::BinaryOp { pleach::BinaryOp::Nor { } }
    fn make_less() -> pleach::BinaryOp { pleach::BinaryOp::Less { } }
    fn make_not_first() -> pleach::BinaryOp { pleach::BinaryOp::NotFirst { } }
    fn make_greater() -> pleach::BinaryOp { pleach::BinaryOp::Greater { } }
    fn make_not_second() -> pleach::BinaryOp { pleach::BinaryOp::NotSecond { } }
    fn make_xor() -> pleach::BinaryOp { pleach::BinaryOp::Xor { } }
    fn make_nand() -> pleach::BinaryOp { pleach::BinaryOp::Nand { } }
    fn make_and() -> pleach::BinaryOp { pleach::BinaryOp::And { } }
    fn make_iff() -> pleach::BinaryOp { pleach::BinaryOp::Iff { } }
    fn make_second() -> pleach::BinaryOp { pleach::BinaryOp::Second { } }
    fn make_implies() -> pleach::BinaryOp { pleach::BinaryOp::Implies { } }
    fn make_first() -> pleach::BinaryOp { pleach::BinaryOp::First { } }
    fn make_implied_by() -> pleach::BinaryOp { pleach::BinaryOp::ImpliedBy { } }
    fn make_or() -> pleach::BinaryOp { pleach::BinaryOp::Or { } }
    fn make_true() -> pleach::BinaryOp { pleach::BinaryOp::True { } }
    fn take_apart(it: pleach::BinaryOp) { match it { pleach::BinaryOp::False { .. } => { } pleach::BinaryOp::Nor { .. } => { } pleach::BinaryOp::Less { .. } => { } pleach::BinaryOp::NotFirst { .. } => { } pleach::BinaryOp::Greater { .. } => { } pleach::BinaryOp::NotSecond { .. } => { } pleach::BinaryOp::Xor { .. } => { } pleach::BinaryOp::Nand { .. } => { } pleach::BinaryOp::And { .. } => { } pleach::BinaryOp::Iff { .. } => { } pleach::BinaryOp::Second { .. } => { } pleach::BinaryOp::Implies { .. } => { } pleach::BinaryOp::First { .. } => { } pleach::BinaryOp::ImpliedBy { .. } => { } pleach::BinaryOp::Or { .. } => { } pleach::BinaryOp::True { .. } => { } } }
    const fn constant_all() -> [pleach::BinaryOp; 16] { <pleach::BinaryOp>::ALL }
    fn traits_0(it: pleach::BinaryOp) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod budget {
    fn take_apart(it: pleach::Budget) { match it { pleach::Budget { .. } => { } } }
    fn new() -> pleach::Budget { <pleach::Budget>::new() }
    fn deadline(a0: pleach::Budget, a1: std::time::Instant) -> pleach::Budget { <pleach::Budget>::deadline(a0, a1) }
    fn time_limit(a0: pleach::Budget, a1: std::time::Duration) -> pleach::Budget { <pleach::Budget>::time_limit(a0, a1) }
    fn remaining<'own>(a0: &'own pleach::Budget) -> Option<std::time::Duration> { <pleach::Budget>::remaining(a0) }
    fn cancel<'own>(a0: &'own pleach::Budget) { <pleach::Budget>::cancel(a0) }
    fn scope<'own, T>(a0: &'own pleach::Budget, a1: impl FnOnce() -> T) -> T { <pleach::Budget>::scope::<T>(a0, a1) }
    fn check<'own>(a0: &'own pleach::Budget) -> Result<(), pleach::Stop> { <pleach::Budget>::check(a0) }
    fn report<'own>(a0: &'own pleach::Budget, a1: &'static str, a2: u64, a3: u64) { <pleach::Budget>::report(a0, a1, a2, a3) }
    fn progress<'own>(a0: &'own pleach::Budget) -> pleach::Progress { <pleach::Budget>::progress(a0) }
    fn traits_0(it: pleach::Budget) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod cubes {
    fn take_apart(it: pleach::Cubes) { match it { pleach::Cubes { .. } => { } } }
    fn total<'own>(a0: &'own pleach::Cubes) -> pleach::BigUint { <pleach::Cubes>::total(a0) }
    fn traits_0(it: pleach::Cubes) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + Iterator<Item = Vec<(pleach::Var, u32)>> { it }
}

#[rustfmt::skip]
mod diagram {
    fn take_apart<K: pleach::kind::Kind>(it: pleach::Diagram<K>) { match it { pleach::Diagram { .. } => { } } }
    fn convert<'own, K: pleach::kind::Kind, To: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::Diagram<To>, pleach::Error> { <pleach::Diagram<K>>::convert::<To>(a0, a1) }
    fn subset<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &impl pleach::Spec) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::subset(a0, a1) }
    fn costing_at_most<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: impl Fn(pleach::Var, u32) -> i64 + Sync, a2: i64) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::costing_at_most(a0, a1, a2) }
    fn cubes<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Cubes, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::cubes(a0) }
    fn cover<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Cubes, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::cover(a0) }
    fn cover_within<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>, a1: &pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Cubes, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::cover_within(a0, a1) }
    fn decode<'own, K: pleach::kind::Kind, To: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Manager, a2: &[pleach::Var], a3: pleach::Encoding) -> Result<pleach::Diagram<To>, pleach::Error> { <pleach::Diagram<K>>::decode::<To>(a0, a1, a2, a3) }
    fn encode<'own, K: pleach::kind::Kind, To: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Manager, a2: pleach::Encoding) -> Result<pleach::Encoded<To>, pleach::Error> { <pleach::Diagram<K>>::encode::<To>(a0, a1, a2) }
    fn from_sets(a0: &pleach::Manager, a1: impl IntoIterator<Item = impl IntoIterator<Item = pleach::Var>>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::from_sets(a0, a1) }
    fn join<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::join(a0, a1) }
    fn subsets_of<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::subsets_of(a0, a1) }
    fn supersets_of<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::supersets_of(a0, a1) }
    fn non_subsets_of<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::non_subsets_of(a0, a1) }
    fn non_supersets_of<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::non_supersets_of(a0, a1) }
    fn meet<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::meet(a0, a1) }
    fn quotient<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::quotient(a0, a1) }
    fn remainder<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::remainder(a0, a1) }
    fn hitting_sets<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &[pleach::Var]) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::hitting_sets(a0, a1) }
    fn minimal_hitting_sets<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::minimal_hitting_sets(a0) }
    fn minimal<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::minimal(a0) }
    fn maximal<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::maximal(a0) }
    fn with_sizes<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: impl std::ops::RangeBounds<usize>) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::with_sizes(a0, a1) }
    fn and<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::and(a0, a1) }
    fn or<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::or(a0, a1) }
    fn xor<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::xor(a0, a1) }
    fn difference<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::difference(a0, a1) }
    fn or_all<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: impl IntoIterator<Item = impl std::borrow::Borrow<pleach::Diagram<K>>>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::or_all(a0, a1) }
    fn restrict<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[(pleach::Var, u32)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::restrict(a0, a1) }
    fn not<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::not(a0) }
    fn apply<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>, a1: pleach::BinaryOp, a2: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::apply(a0, a1, a2) }
    fn implies<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::implies(a0, a1) }
    fn iff<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::iff(a0, a1) }
    fn at_least<K: pleach::kind::FreeKind>(a0: &pleach::Manager, a1: usize, a2: impl IntoIterator<Item = impl std::borrow::Borrow<pleach::Diagram<K>>>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::at_least(a0, a1, a2) }
    fn ite<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>, a2: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::ite(a0, a1, a2) }
    fn and_all<K: pleach::kind::FreeKind>(a0: &pleach::Manager, a1: impl IntoIterator<Item = impl std::borrow::Borrow<pleach::Diagram<K>>>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::and_all(a0, a1) }
    fn is_true<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>) -> bool { <pleach::Diagram<K>>::is_true(a0) }
    fn complement<'own>(a0: &'own pleach::Diagram<pleach::kind::ZddKind>, a1: &[pleach::Var]) -> Result<pleach::Diagram<pleach::kind::ZddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::ZddKind>>::complement(a0, a1) }
    fn count<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::BigUint, pleach::Error> { <pleach::Diagram<K>>::count(a0) }
    fn count_over<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::BigUint, pleach::Error> { <pleach::Diagram<K>>::count_over(a0, a1) }
    fn summary<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::Summary, pleach::Error> { <pleach::Diagram<K>>::summary(a0) }
    fn support<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<Vec<pleach::Var>, pleach::Error> { <pleach::Diagram<K>>::support(a0) }
    fn node_count<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> usize { <pleach::Diagram<K>>::node_count(a0) }
    fn tree_size<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::BigUint, pleach::Error> { <pleach::Diagram<K>>::tree_size(a0) }
    fn evaluate<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[u32]) -> Result<bool, pleach::Error> { <pleach::Diagram<K>>::evaluate(a0, a1) }
    fn solution<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Option<Vec<u32>> { <pleach::Diagram<K>>::solution(a0) }
    fn shared_nodes<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: impl IntoIterator<Item = impl std::borrow::Borrow<pleach::Diagram<K>>>) -> Result<pleach::SharedNodes, pleach::Error> { <pleach::Diagram<K>>::shared_nodes(a0, a1) }
    fn snapshot<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::Snapshot, pleach::Error> { <pleach::Diagram<K>>::snapshot(a0) }
    fn snapshot_over<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::Snapshot, pleach::Error> { <pleach::Diagram<K>>::snapshot_over(a0, a1) }
    fn exists<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::exists(a0, a1) }
    fn forall<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::forall(a0, a1) }
    fn and_exists<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>, a2: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::and_exists(a0, a1, a2) }
    fn compose<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: pleach::Var, a2: &pleach::Diagram<K>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::compose(a0, a1, a2) }
    fn rename<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[(pleach::Var, pleach::Var)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::rename(a0, a1) }
    fn copy_to<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Manager, a2: &[(pleach::Var, pleach::Var)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::copy_to(a0, a1, a2) }
    fn assume<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[(pleach::Var, u32)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::assume(a0, a1) }
    fn image<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>, a2: &[(pleach::Var, pleach::Var)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::image(a0, a1, a2) }
    fn preimage<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Diagram<K>, a2: &[(pleach::Var, pleach::Var)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::preimage(a0, a1, a2) }
    fn substitute<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Diagram<K>, a1: &[(pleach::Var, pleach::Diagram<K>)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::substitute(a0, a1) }
    fn constrain<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>, a1: &pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Diagram<pleach::kind::BddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::constrain(a0, a1) }
    fn simplify<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>, a1: &pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Diagram<pleach::kind::BddKind>, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::simplify(a0, a1) }
    fn minimal_solutions<'own>(a0: &'own pleach::Diagram<pleach::kind::BddKind>) -> Result<pleach::Zdd, pleach::Error> { <pleach::Diagram<pleach::kind::BddKind>>::minimal_solutions(a0) }
    fn empty<K: pleach::kind::Kind>(a0: &pleach::Manager) -> pleach::Diagram<K> { <pleach::Diagram<K>>::empty(a0) }
    fn all<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::all(a0, a1) }
    fn literal<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: pleach::Var, a2: u32) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::literal(a0, a1, a2) }
    fn range<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: pleach::Var, a2: std::ops::Range<u32>) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::range(a0, a1, a2) }
    fn cube<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: &[(pleach::Var, u32)]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::cube(a0, a1) }
    fn manager<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> &'own pleach::Manager { <pleach::Diagram<K>>::manager(a0) }
    fn within<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &pleach::Budget) -> pleach::Diagram<K> { <pleach::Diagram<K>>::within(a0, a1) }
    fn with_node_limit<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: usize) -> pleach::Diagram<K> { <pleach::Diagram<K>>::with_node_limit(a0, a1) }
    fn is_empty<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> bool { <pleach::Diagram<K>>::is_empty(a0) }
    fn top_var<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Option<pleach::Var> { <pleach::Diagram<K>>::top_var(a0) }
    fn query<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>) -> Result<pleach::Query, pleach::Error> { <pleach::Diagram<K>>::query(a0) }
    fn query_over<'own, K: pleach::kind::Kind>(a0: &'own pleach::Diagram<K>, a1: &[pleach::Var]) -> Result<pleach::Query, pleach::Error> { <pleach::Diagram<K>>::query_over(a0, a1) }
    fn build<K: pleach::kind::Kind>(a0: &pleach::Manager, a1: &impl pleach::Spec) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::build(a0, a1) }
    fn build_restricted<K: pleach::kind::Kind, S: pleach::Spec>(a0: &pleach::Manager, a1: &S, a2: usize, a3: impl Fn(usize, &S::State, u32) -> f64) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::Diagram<K>>::build_restricted::<S>(a0, a1, a2, a3) }
    fn traits_0<K: pleach::kind::Kind>(it: pleach::Diagram<K>) -> impl Send + Sync + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::Diagram<K>) -> impl Unpin where K: Unpin { it }
    fn traits_2<K: pleach::kind::Kind>(it: pleach::Diagram<K>) -> impl std::panic::UnwindSafe where K: std::panic::UnwindSafe { it }
    fn traits_3<K: pleach::kind::Kind>(it: pleach::Diagram<K>) -> impl std::panic::RefUnwindSafe where K: std::panic::RefUnwindSafe { it }
    fn traits_4<K: pleach::kind::Kind, Other: std::borrow::Borrow<pleach::Diagram<K>>>(it: pleach::Diagram<K>) -> impl std::ops::BitAnd<Other, Output = pleach::Diagram<K>> + std::ops::BitAndAssign<Other> + std::ops::BitOr<Other, Output = pleach::Diagram<K>> + std::ops::BitOrAssign<Other> + std::ops::BitXor<Other, Output = pleach::Diagram<K>> + std::ops::BitXorAssign<Other> + std::ops::Sub<Other, Output = pleach::Diagram<K>> + std::ops::SubAssign<Other> { it }
    fn traits_5<'any, K: pleach::kind::Kind, Other: std::borrow::Borrow<pleach::Diagram<K>>>(it: &'any pleach::Diagram<K>) -> impl std::ops::BitAnd<Other, Output = pleach::Diagram<K>> + std::ops::BitOr<Other, Output = pleach::Diagram<K>> + std::ops::BitXor<Other, Output = pleach::Diagram<K>> + std::ops::Sub<Other, Output = pleach::Diagram<K>> { it }
    fn traits_6<'any, K: pleach::kind::FreeKind>(it: &'any pleach::Diagram<K>) -> impl std::ops::Not<Output = pleach::Diagram<K>> { it }
    fn traits_7<K: pleach::kind::FreeKind>(it: pleach::Diagram<K>) -> impl std::ops::Not<Output = pleach::Diagram<K>> { it }
    fn traits_8<K: Clone + pleach::kind::Kind>(it: pleach::Diagram<K>) -> impl Clone { it }
}

#[rustfmt::skip]
mod diagram_builder {
    fn take_apart<K: pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) { match it { pleach::DiagramBuilder { .. } => { } } }
    fn new<K: pleach::kind::Kind>(a0: &pleach::Manager) -> pleach::DiagramBuilder<K> { <pleach::DiagramBuilder<K>>::new(a0) }
    fn node<'own, K: pleach::kind::Kind>(a0: &'own mut pleach::DiagramBuilder<K>, a1: pleach::Var, a2: impl IntoIterator<Item = (u32, pleach::NodeId)>) -> Result<pleach::NodeId, pleach::Error> { <pleach::DiagramBuilder<K>>::node(a0, a1, a2) }
    fn node_with_runs<'own, K: pleach::kind::Kind>(a0: &'own mut pleach::DiagramBuilder<K>, a1: pleach::Var, a2: impl IntoIterator<Item = (std::ops::Range<u32>, pleach::NodeId)>) -> Result<pleach::NodeId, pleach::Error> { <pleach::DiagramBuilder<K>>::node_with_runs(a0, a1, a2) }
    fn finish<K: pleach::kind::Kind>(a0: pleach::DiagramBuilder<K>, a1: pleach::NodeId) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::DiagramBuilder<K>>::finish(a0, a1) }
    fn finish_all<K: pleach::kind::Kind>(a0: pleach::DiagramBuilder<K>, a1: &[pleach::NodeId]) -> Result<Vec<pleach::Diagram<K>>, pleach::Error> { <pleach::DiagramBuilder<K>>::finish_all(a0, a1) }
    fn traits_0<K: pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) -> impl Send + Sync { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) -> impl Unpin where K: Unpin { it }
    fn traits_2<K: pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) -> impl std::panic::UnwindSafe where K: std::panic::UnwindSafe { it }
    fn traits_3<K: pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) -> impl std::panic::RefUnwindSafe where K: std::panic::RefUnwindSafe { it }
    fn traits_4<K: std::fmt::Debug + pleach::kind::Kind>(it: pleach::DiagramBuilder<K>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod encoded {
    fn take_apart<K: pleach::kind::Kind>(it: pleach::Encoded<K>) { match it { pleach::Encoded { diagram: a0, bits: a1, .. } => { let _: pleach::Diagram<K> = a0;let _: Vec<(pleach::Var, Vec<pleach::Var>)> = a1; } } }
    fn traits_0<K: pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl Send + Sync { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl Unpin where K: Unpin { it }
    fn traits_2<K: pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl std::panic::UnwindSafe where K: std::panic::UnwindSafe { it }
    fn traits_3<K: pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl std::panic::RefUnwindSafe where K: std::panic::RefUnwindSafe { it }
    fn traits_4<K: Clone + pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl Clone { it }
    fn traits_5<K: std::fmt::Debug + pleach::kind::Kind>(it: pleach::Encoded<K>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod encoding {
    fn make_one_hot() -> pleach::Encoding { pleach::Encoding::OneHot { } }
    fn make_binary() -> pleach::Encoding { pleach::Encoding::Binary { } }
    fn take_apart(it: pleach::Encoding) { match it { pleach::Encoding::OneHot { .. } => { } pleach::Encoding::Binary { .. } => { } _ => {} } }
    fn bits(a0: pleach::Encoding, a1: u32) -> usize { <pleach::Encoding>::bits(a0, a1) }
    fn traits_0(it: pleach::Encoding) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod error {
    fn make_out_of_memory() -> pleach::Error { pleach::Error::OutOfMemory { } }
    fn make_stopped(a0: pleach::Stop) -> pleach::Error { pleach::Error::Stopped { 0: a0 } }
    fn make_different_managers() -> pleach::Error { pleach::Error::DifferentManagers { } }
    fn make_invalid_argument(a0: String) -> pleach::Error { pleach::Error::InvalidArgument { 0: a0 } }
    fn take_apart(it: pleach::Error) { match it { pleach::Error::MemoryLimit { limit: a0, .. } => { let _: usize = a0; } pleach::Error::OutOfMemory { .. } => { } pleach::Error::Stopped { 0: a0, .. } => { let _: pleach::Stop = a0; } pleach::Error::TooLarge { what: a0, limit: a1, .. } => { let _: &'static str = a0;let _: u64 = a1; } pleach::Error::DifferentManagers { .. } => { } pleach::Error::InvalidArgument { 0: a0, .. } => { let _: String = a0; } _ => {} } }
    fn is_limit<'own>(a0: &'own pleach::Error) -> bool { <pleach::Error>::is_limit(a0) }
    fn traits_0(it: pleach::Error) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display + From<pleach::Stop> { it }
}

#[rustfmt::skip]
mod expression {
    fn take_apart(it: pleach::Expression) { match it { pleach::Expression { .. } => { } } }
    fn build<'own, K: pleach::kind::FreeKind>(a0: &'own pleach::Expression, a1: &pleach::Manager) -> Result<pleach::Diagram<K>, pleach::ExpressionError> { <pleach::Expression>::build::<K>(a0, a1) }
    fn parse(a0: &str) -> Result<pleach::Expression, pleach::ExpressionError> { <pleach::Expression>::parse(a0) }
    fn traits_0(it: pleach::Expression) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::fmt::Display { it }
}

#[rustfmt::skip]
mod expression_error {
    fn make_engine(a0: pleach::Error) -> pleach::ExpressionError { pleach::ExpressionError::Engine { 0: a0 } }
    fn take_apart(it: pleach::ExpressionError) { match it { pleach::ExpressionError::At { text: a0, column: a1, cause: a2, .. } => { let _: String = a0;let _: usize = a1;let _: String = a2; } pleach::ExpressionError::Engine { 0: a0, .. } => { let _: pleach::Error = a0; } _ => {} } }
    fn traits_0(it: pleach::ExpressionError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display + From<pleach::Error> { it }
}

#[rustfmt::skip]
mod fill {
    fn make_free() -> pleach::Fill { pleach::Fill::Free { } }
    fn make_zero() -> pleach::Fill { pleach::Fill::Zero { } }
    fn take_apart(it: pleach::Fill) { match it { pleach::Fill::Free { .. } => { } pleach::Fill::Zero { .. } => { } } }
    fn traits_0(it: pleach::Fill) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod layered {
    fn take_apart(it: pleach::Layered) { match it { pleach::Layered { .. } => { } } }
    fn new(a0: &pleach::Snapshot, a1: usize) -> Result<pleach::Layered, pleach::Error> { <pleach::Layered>::new(a0, a1) }
    fn sizes<'own>(a0: &'own pleach::Layered) -> &'own [u32] { <pleach::Layered>::sizes(a0) }
    fn node_count<'own>(a0: &'own pleach::Layered) -> usize { <pleach::Layered>::node_count(a0) }
    fn nodes<'own>(a0: &'own pleach::Layered, a1: usize) -> std::ops::Range<u32> { <pleach::Layered>::nodes(a0, a1) }
    fn is_true<'own>(a0: &'own pleach::Layered, a1: u32) -> bool { <pleach::Layered>::is_true(a0, a1) }
    fn edges<'own>(a0: &'own pleach::Layered) -> &'own [pleach::LayeredEdge] { <pleach::Layered>::edges(a0) }
    fn layer<'own>(a0: &'own pleach::Layered, a1: usize) -> std::ops::Range<usize> { <pleach::Layered>::layer(a0, a1) }
    fn edges_from<'own>(a0: &'own pleach::Layered, a1: u32) -> &'own [pleach::LayeredEdge] { <pleach::Layered>::edges_from(a0, a1) }
    fn child<'own>(a0: &'own pleach::Layered, a1: u32, a2: u32) -> Option<u32> { <pleach::Layered>::child(a0, a1, a2) }
    fn traits_0(it: pleach::Layered) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod layered_edge {
    fn take_apart(it: pleach::LayeredEdge) { match it { pleach::LayeredEdge { from: a0, value: a1, to: a2, .. } => { let _: u32 = a0;let _: u32 = a1;let _: u32 = a2; } } }
    fn traits_0(it: pleach::LayeredEdge) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod manager {
    fn take_apart(it: pleach::Manager) { match it { pleach::Manager { .. } => { } } }
    fn new() -> pleach::Manager { <pleach::Manager>::new() }
    fn builder() -> pleach::ManagerBuilder { <pleach::Manager>::builder() }
    fn within<'own>(a0: &'own pleach::Manager, a1: &pleach::Budget) -> pleach::Manager { <pleach::Manager>::within(a0, a1) }
    fn limits<'own>(a0: &'own pleach::Manager) -> &'own pleach::limits::Limits { <pleach::Manager>::limits(a0) }
    fn add_vars<'own>(a0: &'own pleach::Manager, a1: &[u32]) -> Result<Vec<pleach::Var>, pleach::Error> { <pleach::Manager>::add_vars(a0, a1) }
    fn bool_var<'own>(a0: &'own pleach::Manager) -> Result<(pleach::Var, pleach::Bdd), pleach::Error> { <pleach::Manager>::bool_var(a0) }
    fn bool_vars<'own>(a0: &'own pleach::Manager, a1: usize) -> Result<Vec<pleach::Bdd>, pleach::Error> { <pleach::Manager>::bool_vars(a0, a1) }
    fn variables<'own>(a0: &'own pleach::Manager) -> Vec<pleach::Var> { <pleach::Manager>::variables(a0) }
    fn constant<'own>(a0: &'own pleach::Manager, a1: bool) -> pleach::Bdd { <pleach::Manager>::constant(a0, a1) }
    fn threads<'own>(a0: &'own pleach::Manager) -> usize { <pleach::Manager>::threads(a0) }
    fn collect_garbage<'own>(a0: &'own pleach::Manager) { <pleach::Manager>::collect_garbage(a0) }
    fn stats<'own>(a0: &'own pleach::Manager) -> pleach::ManagerStats { <pleach::Manager>::stats(a0) }
    fn sibling<'own>(a0: &'own pleach::Manager) -> pleach::Manager { <pleach::Manager>::sibling(a0) }
    fn add_named_var<'own>(a0: &'own pleach::Manager, a1: &str, a2: u32) -> Result<pleach::Var, pleach::Error> { <pleach::Manager>::add_named_var(a0, a1, a2) }
    fn named_bool_var<'own>(a0: &'own pleach::Manager, a1: &str) -> Result<(pleach::Var, pleach::Bdd), pleach::Error> { <pleach::Manager>::named_bool_var(a0, a1) }
    fn var_named<'own>(a0: &'own pleach::Manager, a1: &str) -> Option<pleach::Var> { <pleach::Manager>::var_named(a0, a1) }
    fn name_of<'own>(a0: &'own pleach::Manager, a1: pleach::Var) -> Option<String> { <pleach::Manager>::name_of(a0, a1) }
    fn reorder<'own>(a0: &'own pleach::Manager, a1: &[pleach::Var]) -> Result<(), pleach::Error> { <pleach::Manager>::reorder(a0, a1) }
    fn sift<'own>(a0: &'own pleach::Manager) -> Result<(), pleach::Error> { <pleach::Manager>::sift(a0) }
    fn set_auto_reorder<'own>(a0: &'own pleach::Manager, a1: bool) { <pleach::Manager>::set_auto_reorder(a0, a1) }
    fn keep_together<'own>(a0: &'own pleach::Manager, a1: &[pleach::Var]) -> Result<(), pleach::Error> { <pleach::Manager>::keep_together(a0, a1) }
    fn count<'own>(a0: &'own pleach::Manager, a1: &impl pleach::Spec) -> Result<pleach::BigUint, pleach::Error> { <pleach::Manager>::count(a0, a1) }
    fn count_by_cost<'own>(a0: &'own pleach::Manager, a1: &impl pleach::Spec, a2: impl Fn(pleach::Var, u32) -> u64 + Sync, a3: u64) -> Result<Vec<pleach::BigUint>, pleach::Error> { <pleach::Manager>::count_by_cost(a0, a1, a2, a3) }
    fn traits_0(it: pleach::Manager) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Default + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod manager_builder {
    fn take_apart(it: pleach::ManagerBuilder) { match it { pleach::ManagerBuilder { .. } => { } } }
    fn threads(a0: pleach::ManagerBuilder, a1: usize) -> pleach::ManagerBuilder { <pleach::ManagerBuilder>::threads(a0, a1) }
    fn memory_limit(a0: pleach::ManagerBuilder, a1: usize) -> pleach::ManagerBuilder { <pleach::ManagerBuilder>::memory_limit(a0, a1) }
    fn build(a0: pleach::ManagerBuilder) -> pleach::Manager { <pleach::ManagerBuilder>::build(a0) }
    fn traits_0(it: pleach::ManagerBuilder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod manager_stats {
    fn take_apart(it: pleach::ManagerStats) { match it { pleach::ManagerStats { nodes: a0, bytes: a1, peak_bytes: a2, collections: a3, reorderings: a4, .. } => { let _: usize = a0;let _: usize = a1;let _: usize = a2;let _: u64 = a3;let _: u64 = a4; } } }
    fn traits_0(it: pleach::ManagerStats) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod mdd {
    fn alias(it: pleach::Mdd) -> pleach::Diagram<pleach::kind::MddKind> { it }
}

#[rustfmt::skip]
mod node_id {
    fn take_apart(it: pleach::NodeId) { match it { pleach::NodeId { .. } => { } } }
    const fn constant_false() -> pleach::NodeId { <pleach::NodeId>::FALSE }
    const fn constant_true() -> pleach::NodeId { <pleach::NodeId>::TRUE }
    fn index(a0: pleach::NodeId) -> usize { <pleach::NodeId>::index(a0) }
    fn is_terminal(a0: pleach::NodeId) -> bool { <pleach::NodeId>::is_terminal(a0) }
    fn traits_0(it: pleach::NodeId) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord { it }
}

#[rustfmt::skip]
mod order {
    fn make_auto() -> pleach::Order { pleach::Order::Auto { } }
    fn make_input() -> pleach::Order { pleach::Order::Input { } }
    fn take_apart(it: pleach::Order) { match it { pleach::Order::Auto { .. } => { } pleach::Order::Input { .. } => { } _ => {} } }
    fn traits_0(it: pleach::Order) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod problem {
    fn take_apart(it: pleach::Problem) { match it { pleach::Problem { .. } => { } } }
    fn reach<'own>(a0: &'own pleach::Problem) -> Result<pleach::problem::Reachable, pleach::ProblemError> { <pleach::Problem>::reach(a0) }
    fn compile_dnnf<'own>(a0: &'own pleach::Problem) -> Result<pleach::formats::DnnfArchive, pleach::ProblemError> { <pleach::Problem>::compile_dnnf(a0) }
    fn compile<'own>(a0: &'own pleach::Problem, a1: Option<pleach::problem::DiagramKind>, a2: Option<pleach::Encoding>) -> Result<pleach::formats::Archive, pleach::ProblemError> { <pleach::Problem>::compile(a0, a1, a2) }
    fn satisfying<'own>(a0: &'own pleach::Problem, a1: &str) -> Result<pleach::Problem, pleach::ProblemError> { <pleach::Problem>::satisfying(a0, a1) }
    fn costing_at_most<'own>(a0: &'own pleach::Problem, a1: f64) -> Result<pleach::Problem, pleach::ProblemError> { <pleach::Problem>::costing_at_most(a0, a1) }
    fn count_by_cost<'own>(a0: &'own pleach::Problem) -> Result<Vec<(f64, pleach::BigUint)>, pleach::ProblemError> { <pleach::Problem>::count_by_cost(a0) }
    fn count_by_size<'own>(a0: &'own pleach::Problem) -> Result<Vec<(usize, pleach::BigUint)>, pleach::ProblemError> { <pleach::Problem>::count_by_size(a0) }
    fn count<'own>(a0: &'own pleach::Problem) -> Result<pleach::BigUint, pleach::ProblemError> { <pleach::Problem>::count(a0) }
    fn weighted_count<'own>(a0: &'own pleach::Problem) -> Result<pleach::WideFloat, pleach::ProblemError> { <pleach::Problem>::weighted_count(a0) }
    fn difference<'own>(a0: &'own pleach::Problem, a1: &pleach::Problem, a2: pleach::problem::Matching) -> Result<Option<pleach::problem::Difference>, pleach::ProblemError> { <pleach::Problem>::difference(a0, a1, a2) }
    fn explain<'own>(a0: &'own pleach::Problem) -> Result<Option<pleach::problem::Explanation>, pleach::ProblemError> { <pleach::Problem>::explain(a0) }
    fn split<'own>(a0: &'own pleach::Problem, a1: usize) -> Result<Vec<Vec<(String, String)>>, pleach::ProblemError> { <pleach::Problem>::split(a0, a1) }
    fn names<'own>(a0: &'own pleach::Problem) -> Result<Vec<String>, pleach::ProblemError> { <pleach::Problem>::names(a0) }
    fn solutions<'own>(a0: &'own pleach::Problem) -> Result<pleach::problem::Solutions, pleach::ProblemError> { <pleach::Problem>::solutions(a0) }
    fn samples<'own>(a0: &'own pleach::Problem, a1: u64) -> Result<pleach::problem::Solutions, pleach::ProblemError> { <pleach::Problem>::samples(a0, a1) }
    fn marginals<'own>(a0: &'own pleach::Problem) -> Result<pleach::problem::Marginals, pleach::ProblemError> { <pleach::Problem>::marginals(a0) }
    fn weighted_marginals<'own>(a0: &'own pleach::Problem, a1: Option<f64>) -> Result<pleach::problem::Marginals<pleach::WideFloat>, pleach::ProblemError> { <pleach::Problem>::weighted_marginals(a0, a1) }
    fn best<'own>(a0: &'own pleach::Problem, a1: Option<pleach::Sense>) -> Result<pleach::problem::Solutions, pleach::ProblemError> { <pleach::Problem>::best(a0, a1) }
    fn probability<'own>(a0: &'own pleach::Problem, a1: Option<f64>) -> Result<pleach::WideFloat, pleach::ProblemError> { <pleach::Problem>::probability(a0, a1) }
    fn solve<'own>(a0: &'own pleach::Problem) -> Result<Option<pleach::problem::Solution>, pleach::ProblemError> { <pleach::Problem>::solve(a0) }
    fn open(a0: impl AsRef<std::path::Path>) -> Result<pleach::Problem, pleach::ProblemError> { <pleach::Problem>::open(a0) }
    fn builder(a0: impl AsRef<std::path::Path>) -> pleach::problem::ProblemBuilder { <pleach::Problem>::builder(a0) }
    fn assuming<'own>(a0: &'own pleach::Problem, a1: impl Into<String>, a2: impl std::string::ToString) -> pleach::Problem { <pleach::Problem>::assuming(a0, a1, a2) }
    fn over<'own>(a0: &'own pleach::Problem, a1: impl IntoIterator<Item = impl Into<String>>) -> pleach::Problem { <pleach::Problem>::over(a0, a1) }
    fn weighted<'own>(a0: &'own pleach::Problem, a1: impl IntoIterator<Item = (impl Into<String>, f64)>) -> pleach::Problem { <pleach::Problem>::weighted(a0, a1) }
    fn weighted_by<'own>(a0: &'own pleach::Problem, a1: impl Into<std::path::PathBuf>) -> pleach::Problem { <pleach::Problem>::weighted_by(a0, a1) }
    fn ordered<'own>(a0: &'own pleach::Problem, a1: pleach::Order) -> pleach::Problem { <pleach::Problem>::ordered(a0, a1) }
    fn sifted<'own>(a0: &'own pleach::Problem) -> pleach::Problem { <pleach::Problem>::sifted(a0) }
    fn with_limits_of<'own>(a0: &'own pleach::Problem, a1: &pleach::Manager) -> pleach::Problem { <pleach::Problem>::with_limits_of(a0, a1) }
    fn format<'own>(a0: &'own pleach::Problem) -> Option<pleach::formats::Format> { <pleach::Problem>::format(a0) }
    fn has_objective<'own>(a0: &'own pleach::Problem) -> bool { <pleach::Problem>::has_objective(a0) }
    fn warnings<'own>(a0: &'own pleach::Problem) -> Vec<String> { <pleach::Problem>::warnings(a0) }
    fn engine<'own>(a0: &'own pleach::Problem) -> Option<pleach::problem::Engine> { <pleach::Problem>::engine(a0) }
    fn traits_0(it: pleach::Problem) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod problem_error {
    fn make_read(a0: pleach::formats::ReadError) -> pleach::ProblemError { pleach::ProblemError::Read { 0: a0 } }
    fn make_flatten(a0: pleach::minizinc::FlattenError) -> pleach::ProblemError { pleach::ProblemError::Flatten { 0: a0 } }
    fn make_engine(a0: pleach::Error) -> pleach::ProblemError { pleach::ProblemError::Engine { 0: a0 } }
    fn make_unknown_source(a0: String) -> pleach::ProblemError { pleach::ProblemError::UnknownSource { 0: a0 } }
    fn make_misuse(a0: String) -> pleach::ProblemError { pleach::ProblemError::Misuse { 0: a0 } }
    fn make_expression(a0: pleach::ExpressionError) -> pleach::ProblemError { pleach::ProblemError::Expression { 0: a0 } }
    fn make_bad_weights(a0: String) -> pleach::ProblemError { pleach::ProblemError::BadWeights { 0: a0 } }
    fn take_apart(it: pleach::ProblemError) { match it { pleach::ProblemError::Read { 0: a0, .. } => { let _: pleach::formats::ReadError = a0; } pleach::ProblemError::Flatten { 0: a0, .. } => { let _: pleach::minizinc::FlattenError = a0; } pleach::ProblemError::Engine { 0: a0, .. } => { let _: pleach::Error = a0; } pleach::ProblemError::UnknownSource { 0: a0, .. } => { let _: String = a0; } pleach::ProblemError::TooLarge { source_name: a0, limit: a1, .. } => { let _: String = a0;let _: u32 = a1; } pleach::ProblemError::UnknownName { option: a0, cause: a1, .. } => { let _: &'static str = a0;let _: String = a1; } pleach::ProblemError::Misuse { 0: a0, .. } => { let _: String = a0; } pleach::ProblemError::Expression { 0: a0, .. } => { let _: pleach::ExpressionError = a0; } pleach::ProblemError::BadWeights { 0: a0, .. } => { let _: String = a0; } _ => {} } }
    fn is_limit<'own>(a0: &'own pleach::ProblemError) -> bool { <pleach::ProblemError>::is_limit(a0) }
    fn traits_0(it: pleach::ProblemError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<pleach::formats::ReadError> + From<pleach::Error> + From<pleach::minizinc::FlattenError> + From<pleach::ExpressionError> { it }
}

#[rustfmt::skip]
mod progress {
    fn take_apart(it: pleach::Progress) { match it { pleach::Progress { phase: a0, done: a1, total: a2, .. } => { let _: &'static str = a0;let _: u64 = a1;let _: u64 = a2; } } }
    fn traits_0(it: pleach::Progress) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod query {
    fn take_apart(it: pleach::Query) { match it { pleach::Query { .. } => { } } }
    fn cheapest<'own, F: Fn(pleach::Var, u32) -> f64>(a0: &'own pleach::Query, a1: F) -> Result<impl Iterator<Item = Result<(f64, Vec<u32>), pleach::Error>> + use<F>, pleach::Error> { <pleach::Query>::cheapest::<F>(a0, a1) }
    fn count<'own>(a0: &'own pleach::Query) -> Result<pleach::BigUint, pleach::Error> { <pleach::Query>::count(a0) }
    fn nth<'own>(a0: &'own pleach::Query, a1: &pleach::BigUint) -> Result<Option<Vec<u32>>, pleach::Error> { <pleach::Query>::nth(a0, a1) }
    fn rank<'own>(a0: &'own pleach::Query, a1: &[u32]) -> Result<Option<pleach::BigUint>, pleach::Error> { <pleach::Query>::rank(a0, a1) }
    fn marginals<'own>(a0: &'own pleach::Query) -> Result<Vec<Vec<pleach::BigUint>>, pleach::Error> { <pleach::Query>::marginals(a0) }
    fn samples<'own>(a0: &'own pleach::Query, a1: u64) -> Result<impl Iterator<Item = Vec<u32>> + use<>, pleach::Error> { <pleach::Query>::samples(a0, a1) }
    fn weighted_count<'own>(a0: &'own pleach::Query, a1: impl Fn(pleach::Var, u32) -> f64) -> Result<pleach::WideFloat, pleach::Error> { <pleach::Query>::weighted_count(a0, a1) }
    fn wide_weighted_count<'own>(a0: &'own pleach::Query, a1: impl Fn(pleach::Var, u32) -> pleach::WideFloat) -> Result<pleach::WideFloat, pleach::Error> { <pleach::Query>::wide_weighted_count(a0, a1) }
    fn weighted_marginals<'own>(a0: &'own pleach::Query, a1: impl Fn(pleach::Var, u32) -> pleach::WideFloat) -> Result<Vec<Vec<pleach::WideFloat>>, pleach::Error> { <pleach::Query>::weighted_marginals(a0, a1) }
    fn probability<'own>(a0: &'own pleach::Query, a1: impl Fn(pleach::Var, u32) -> f64) -> Result<pleach::WideFloat, pleach::Error> { <pleach::Query>::probability(a0, a1) }
    fn solutions<'own>(a0: &'own pleach::Query) -> impl Iterator<Item = Vec<u32>> + use<> { <pleach::Query>::solutions(a0) }
    fn traits_0(it: pleach::Query) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod reached {
    fn take_apart(it: pleach::Reached) { match it { pleach::Reached { states: a0, depth: a1, .. } => { let _: pleach::Bdd = a0;let _: u64 = a1; } } }
    fn traits_0(it: pleach::Reached) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod result {
    fn alias<T, E>(it: pleach::Result<T, E>) -> Result<T, E> { it }
}

#[rustfmt::skip]
mod sense {
    fn make_minimize() -> pleach::Sense { pleach::Sense::Minimize { } }
    fn make_maximize() -> pleach::Sense { pleach::Sense::Maximize { } }
    fn take_apart(it: pleach::Sense) { match it { pleach::Sense::Minimize { .. } => { } pleach::Sense::Maximize { .. } => { } } }
    fn traits_0(it: pleach::Sense) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod shared_nodes {
    fn take_apart(it: pleach::SharedNodes) { match it { pleach::SharedNodes { widths: a0, with_complement_edges: a1, .. } => { let _: Vec<usize> = a0;let _: usize = a1; } } }
    fn nodes<'own>(a0: &'own pleach::SharedNodes) -> usize { <pleach::SharedNodes>::nodes(a0) }
    fn width<'own>(a0: &'own pleach::SharedNodes) -> usize { <pleach::SharedNodes>::width(a0) }
    fn traits_0(it: pleach::SharedNodes) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod snapshot {
    fn take_apart(it: pleach::Snapshot) { match it { pleach::Snapshot { .. } => { } } }
    fn variables<'own>(a0: &'own pleach::Snapshot) -> &'own [pleach::Var] { <pleach::Snapshot>::variables(a0) }
    fn fill<'own>(a0: &'own pleach::Snapshot) -> pleach::Fill { <pleach::Snapshot>::fill(a0) }
    fn root<'own>(a0: &'own pleach::Snapshot) -> pleach::NodeId { <pleach::Snapshot>::root(a0) }
    fn node_count<'own>(a0: &'own pleach::Snapshot) -> usize { <pleach::Snapshot>::node_count(a0) }
    fn level<'own>(a0: &'own pleach::Snapshot, a1: usize) -> impl std::iter::DoubleEndedIterator<Item = pleach::NodeId> + ExactSizeIterator + use<> { <pleach::Snapshot>::level(a0, a1) }
    fn position<'own>(a0: &'own pleach::Snapshot, a1: pleach::NodeId) -> usize { <pleach::Snapshot>::position(a0, a1) }
    fn edges<'own>(a0: &'own pleach::Snapshot, a1: pleach::NodeId) -> impl Iterator<Item = (u32, pleach::NodeId)> { <pleach::Snapshot>::edges(a0, a1) }
    fn runs<'own>(a0: &'own pleach::Snapshot, a1: pleach::NodeId) -> impl Iterator<Item = (std::ops::Range<u32>, pleach::NodeId)> { <pleach::Snapshot>::runs(a0, a1) }
    fn traits_0(it: pleach::Snapshot) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + pleach::Spec<State = pleach::NodeId> { it }
}

#[rustfmt::skip]
mod spec {
    fn variables<'own, Own: pleach::Spec>(a0: &'own Own) -> &'own [pleach::Var] { <Own>::variables(a0) }
    fn root<'own, Own: pleach::Spec>(a0: &'own Own) -> Own::State { <Own>::root(a0) }
    fn child<'own, Own: pleach::Spec>(a0: &'own Own, a1: usize, a2: &mut Own::State, a3: u32) -> pleach::Step { <Own>::child(a0, a1, a2, a3) }
    fn start<'own, Own: pleach::Spec>(a0: &'own Own, a1: &mut Own::State) -> pleach::Step { <Own>::start(a0, a1) }
    fn same_until<'own, Own: pleach::Spec>(a0: &'own Own, a1: usize, a2: &Own::State, a3: u32) -> u32 { <Own>::same_until(a0, a1, a2, a3) }
    fn takes_batches<'own, Own: pleach::Spec>(a0: &'own Own, a1: usize) -> bool { <Own>::takes_batches(a0, a1) }
    fn children<'own, Own: pleach::Spec>(a0: &'own Own, a1: usize, a2: pleach::specs::Batch<'_, Own::State>) -> Result<(), pleach::Error> { <Own>::children(a0, a1, a2) }
    fn rearranged<'own, Own: pleach::Spec>(a0: &'own Own, a1: &[usize]) -> Option<Own> where Own: Sized { <Own>::rearranged(a0, a1) }
    fn bounds<Own: pleach::Spec>(it: Own) -> impl Sync { it }
    #[derive(Clone)] struct Least; impl pleach::Spec for Least { type State = u8; fn variables(self: &Self) -> &[pleach::Var] { unreachable!() } fn root(self: &Self) -> Self::State { unreachable!() } fn child(self: &Self, _: usize, _: &mut Self::State, _: u32) -> pleach::Step { unreachable!() } }
    #[derive(Clone)] struct Whole; impl pleach::Spec for Whole { type State = u8; fn variables(self: &Self) -> &[pleach::Var] { unreachable!() } fn root(self: &Self) -> Self::State { unreachable!() } fn child(self: &Self, _: usize, _: &mut Self::State, _: u32) -> pleach::Step { unreachable!() } fn start(self: &Self, _: &mut Self::State) -> pleach::Step { unreachable!() } fn same_until(self: &Self, _: usize, _: &Self::State, _: u32) -> u32 { unreachable!() } fn takes_batches(self: &Self, _: usize) -> bool { unreachable!() } fn children(self: &Self, _: usize, _: pleach::specs::Batch<'_, Self::State>) -> Result<(), pleach::Error> { unreachable!() } fn rearranged(self: &Self, _: &[usize]) -> Option<Self> where Self: Sized { unreachable!() } }
}

#[rustfmt::skip]
mod state {
    fn bounds<Own: pleach::State>(it: Own) -> impl Clone + Eq + std::hash::Hash + Send + Sync { it }
}

#[rustfmt::skip]
mod step {
    fn make_reject() -> pleach::Step { pleach::Step::Reject { } }
    fn make_next() -> pleach::Step { pleach::Step::Next { } }
    fn make_skip(a0: usize, a1: pleach::Fill) -> pleach::Step { pleach::Step::Skip { to: a0, fill: a1 } }
    fn make_accept(a0: pleach::Fill) -> pleach::Step { pleach::Step::Accept { 0: a0 } }
    fn take_apart(it: pleach::Step) { match it { pleach::Step::Reject { .. } => { } pleach::Step::Next { .. } => { } pleach::Step::Skip { to: a0, fill: a1, .. } => { let _: usize = a0;let _: pleach::Fill = a1; } pleach::Step::Accept { 0: a0, .. } => { let _: pleach::Fill = a0; } _ => {} } }
    fn next_if(a0: bool) -> pleach::Step { <pleach::Step>::next_if(a0) }
    fn traits_0(it: pleach::Step) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod stop {
    fn make_deadline() -> pleach::Stop { pleach::Stop::Deadline { } }
    fn make_cancelled() -> pleach::Stop { pleach::Stop::Cancelled { } }
    fn take_apart(it: pleach::Stop) { match it { pleach::Stop::Deadline { .. } => { } pleach::Stop::Cancelled { .. } => { } _ => {} } }
    fn traits_0(it: pleach::Stop) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
    fn traits_1(it: pleach::Error) -> impl From<pleach::Stop> { it }
}

#[rustfmt::skip]
mod summary {
    fn take_apart(it: pleach::Summary) { match it { pleach::Summary { count: a0, widths: a1, .. } => { let _: pleach::BigUint = a0;let _: Vec<usize> = a1; } } }
    fn nodes<'own>(a0: &'own pleach::Summary) -> usize { <pleach::Summary>::nodes(a0) }
    fn width<'own>(a0: &'own pleach::Summary) -> usize { <pleach::Summary>::width(a0) }
    fn traits_0(it: pleach::Summary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod transitions {
    fn take_apart(it: pleach::Transitions) { match it { pleach::Transitions { .. } => { } } }
    fn new(a0: &pleach::Manager, a1: impl IntoIterator<Item = pleach::Bdd>, a2: &[(pleach::Var, pleach::Var)], a3: &[pleach::Var]) -> Result<pleach::Transitions, pleach::Error> { <pleach::Transitions>::new(a0, a1, a2, a3) }
    fn image<'own>(a0: &'own pleach::Transitions, a1: &pleach::Bdd) -> Result<pleach::Bdd, pleach::Error> { <pleach::Transitions>::image(a0, a1) }
    fn reach<'own>(a0: &'own pleach::Transitions, a1: &pleach::Bdd) -> Result<pleach::Reached, pleach::Error> { <pleach::Transitions>::reach(a0, a1) }
    fn traits_0(it: pleach::Transitions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod var {
    fn take_apart(it: pleach::Var) { match it { pleach::Var { .. } => { } } }
    fn list(a0: impl IntoIterator<Item = u32>) -> Vec<pleach::Var> { <pleach::Var>::list(a0) }
    fn index(a0: pleach::Var) -> usize { <pleach::Var>::index(a0) }
    fn size(a0: pleach::Var) -> u32 { <pleach::Var>::size(a0) }
    fn traits_0(it: pleach::Var) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord + std::fmt::Display { it }
}

#[rustfmt::skip]
mod wide_float {
    fn take_apart(it: pleach::WideFloat) { match it { pleach::WideFloat { .. } => { } } }
    fn from_decimal(a0: f64, a1: i64) -> Option<pleach::WideFloat> { <pleach::WideFloat>::from_decimal(a0, a1) }
    fn to_f64(a0: pleach::WideFloat) -> f64 { <pleach::WideFloat>::to_f64(a0) }
    fn ln(a0: pleach::WideFloat) -> f64 { <pleach::WideFloat>::ln(a0) }
    fn traits_0(it: pleach::WideFloat) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + std::ops::Add<Output = pleach::WideFloat> + std::ops::Mul<Output = pleach::WideFloat> + std::ops::Div<Output = pleach::WideFloat> + std::fmt::Display { it }
}

#[rustfmt::skip]
mod words {
    fn take_apart(it: pleach::Words) { match it { pleach::Words { .. } => { } } }
    fn traits_0(it: pleach::Words) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash + From<Vec<u64>> + std::ops::Deref<Target = Vec<u64>> + std::ops::DerefMut { it }
}

#[rustfmt::skip]
mod zdd {
    fn alias(it: pleach::Zdd) -> pleach::Diagram<pleach::kind::ZddKind> { it }
}

#[rustfmt::skip]
mod cnf_cnf {
    fn take_apart(it: pleach::cnf::Cnf) { match it { pleach::cnf::Cnf { .. } => { } } }
    fn new(a0: usize) -> Result<pleach::cnf::Cnf, pleach::Error> { <pleach::cnf::Cnf>::new(a0) }
    fn add_clause<'own>(a0: &'own mut pleach::cnf::Cnf, a1: &[i32]) -> Result<(), pleach::Error> { <pleach::cnf::Cnf>::add_clause(a0, a1) }
    fn variable_count<'own>(a0: &'own pleach::cnf::Cnf) -> usize { <pleach::cnf::Cnf>::variable_count(a0) }
    fn clause_count<'own>(a0: &'own pleach::cnf::Cnf) -> usize { <pleach::cnf::Cnf>::clause_count(a0) }
    fn clauses<'own>(a0: &'own pleach::cnf::Cnf) -> impl Iterator<Item = &'own [i32]> { <pleach::cnf::Cnf>::clauses(a0) }
    fn to_dnnf<'own>(a0: &'own pleach::cnf::Cnf, a1: &pleach::Manager) -> Result<pleach::cnf::Dnnf, pleach::Error> { <pleach::cnf::Cnf>::to_dnnf(a0, a1) }
    fn compile<'own, K: pleach::kind::Kind>(a0: &'own pleach::cnf::Cnf, a1: &pleach::Manager, a2: pleach::Order) -> Result<pleach::cnf::CompiledCnf<K>, pleach::Error> { <pleach::cnf::Cnf>::compile::<K>(a0, a1, a2) }
    fn build<'own, K: pleach::kind::Kind>(a0: &'own pleach::cnf::Cnf, a1: &pleach::Manager, a2: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::cnf::Cnf>::build::<K>(a0, a1, a2) }
    fn traits_0(it: pleach::cnf::Cnf) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod cnf_compiled_cnf {
    fn take_apart<K: pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) { match it { pleach::cnf::CompiledCnf { diagram: a0, variables: a1, .. } => { let _: pleach::Diagram<K> = a0;let _: Vec<pleach::Var> = a1; } } }
    fn traits_0<K: pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl Send + Sync { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl Unpin where K: Unpin { it }
    fn traits_2<K: pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl std::panic::UnwindSafe where K: std::panic::UnwindSafe { it }
    fn traits_3<K: pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl std::panic::RefUnwindSafe where K: std::panic::RefUnwindSafe { it }
    fn traits_4<K: Clone + pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl Clone { it }
    fn traits_5<K: std::fmt::Debug + pleach::kind::Kind>(it: pleach::cnf::CompiledCnf<K>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod cnf_dnnf {
    fn take_apart(it: pleach::cnf::Dnnf) { match it { pleach::cnf::Dnnf { .. } => { } } }
    fn cheapest<'own, F: Fn(i32) -> f64>(a0: &'own pleach::cnf::Dnnf, a1: F) -> Result<impl Iterator<Item = Result<(f64, Vec<bool>), pleach::Error>> + use<F>, pleach::Error> { <pleach::cnf::Dnnf>::cheapest::<F>(a0, a1) }
    fn marginals<'own>(a0: &'own pleach::cnf::Dnnf) -> Result<Vec<[pleach::BigUint; 2]>, pleach::Error> { <pleach::cnf::Dnnf>::marginals(a0) }
    fn weighted_marginals<'own>(a0: &'own pleach::cnf::Dnnf, a1: impl Fn(i32) -> pleach::WideFloat) -> Result<Vec<[pleach::WideFloat; 2]>, pleach::Error> { <pleach::cnf::Dnnf>::weighted_marginals(a0, a1) }
    fn solutions<'own>(a0: &'own pleach::cnf::Dnnf) -> impl Iterator<Item = Vec<bool>> + use<> { <pleach::cnf::Dnnf>::solutions(a0) }
    fn samples<'own>(a0: &'own pleach::cnf::Dnnf, a1: u64) -> Result<impl Iterator<Item = Vec<bool>> + use<>, pleach::Error> { <pleach::cnf::Dnnf>::samples(a0, a1) }
    fn variable_count<'own>(a0: &'own pleach::cnf::Dnnf) -> usize { <pleach::cnf::Dnnf>::variable_count(a0) }
    fn node_count<'own>(a0: &'own pleach::cnf::Dnnf) -> usize { <pleach::cnf::Dnnf>::node_count(a0) }
    fn count<'own>(a0: &'own pleach::cnf::Dnnf) -> Result<pleach::BigUint, pleach::Error> { <pleach::cnf::Dnnf>::count(a0) }
    fn weighted_count<'own>(a0: &'own pleach::cnf::Dnnf, a1: impl Fn(i32) -> pleach::WideFloat) -> Result<pleach::WideFloat, pleach::Error> { <pleach::cnf::Dnnf>::weighted_count(a0, a1) }
    fn assuming<'own>(a0: &'own pleach::cnf::Dnnf, a1: &[i32]) -> Result<pleach::cnf::Dnnf, pleach::Error> { <pleach::cnf::Dnnf>::assuming(a0, a1) }
    fn traits_0(it: pleach::cnf::Dnnf) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod cnf_count {
    fn count(a0: &pleach::Manager, a1: &pleach::cnf::Cnf) -> Result<pleach::BigUint, pleach::Error> { pleach::cnf::count(a0, a1) }
}

#[rustfmt::skip]
mod formats_any_diagram {
    fn make_bdd(a0: pleach::Bdd) -> pleach::formats::AnyDiagram { pleach::formats::AnyDiagram::Bdd { 0: a0 } }
    fn make_zdd(a0: pleach::Zdd) -> pleach::formats::AnyDiagram { pleach::formats::AnyDiagram::Zdd { 0: a0 } }
    fn make_mdd(a0: pleach::Mdd) -> pleach::formats::AnyDiagram { pleach::formats::AnyDiagram::Mdd { 0: a0 } }
    fn take_apart(it: pleach::formats::AnyDiagram) { match it { pleach::formats::AnyDiagram::Bdd { 0: a0, .. } => { let _: pleach::Bdd = a0; } pleach::formats::AnyDiagram::Zdd { 0: a0, .. } => { let _: pleach::Zdd = a0; } pleach::formats::AnyDiagram::Mdd { 0: a0, .. } => { let _: pleach::Mdd = a0; } } }
    fn summary<'own>(a0: &'own pleach::formats::AnyDiagram) -> Result<pleach::Summary, pleach::Error> { <pleach::formats::AnyDiagram>::summary(a0) }
    fn tree_size<'own>(a0: &'own pleach::formats::AnyDiagram) -> Result<pleach::BigUint, pleach::Error> { <pleach::formats::AnyDiagram>::tree_size(a0) }
    fn snapshot<'own>(a0: &'own pleach::formats::AnyDiagram) -> Result<pleach::Snapshot, pleach::Error> { <pleach::formats::AnyDiagram>::snapshot(a0) }
    fn query<'own>(a0: &'own pleach::formats::AnyDiagram) -> Result<pleach::Query, pleach::Error> { <pleach::formats::AnyDiagram>::query(a0) }
    fn traits_0(it: pleach::formats::AnyDiagram) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::formats::AnyDiagram) -> impl From<pleach::Diagram<K>> { it }
}

#[rustfmt::skip]
mod formats_archive {
    fn take_apart(it: pleach::formats::Archive) { match it { pleach::formats::Archive { weights: a0, notes: a1, .. } => { let _: std::collections::BTreeMap<String, pleach::formats::Weights> = a0;let _: std::collections::BTreeMap<String, String> = a1; } } }
    fn shared_nodes<'own>(a0: &'own pleach::formats::Archive) -> Result<pleach::SharedNodes, pleach::Error> { <pleach::formats::Archive>::shared_nodes(a0) }
    const fn constant_literal_weights() -> &'static str { <pleach::formats::Archive>::LITERAL_WEIGHTS }
    fn multiplier<'own>(a0: &'own pleach::formats::Archive) -> Result<Option<pleach::formats::Multiplier>, pleach::Error> { <pleach::formats::Archive>::multiplier(a0) }
    fn weighted_count<'own>(a0: &'own pleach::formats::Archive) -> Result<pleach::WideFloat, pleach::Error> { <pleach::formats::Archive>::weighted_count(a0) }
    fn converted<K: pleach::kind::Kind>(a0: pleach::formats::Archive) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::converted::<K>(a0) }
    fn encoded<K: pleach::kind::Kind>(a0: pleach::formats::Archive, a1: pleach::Encoding) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::encoded::<K>(a0, a1) }
    fn encoding<'own>(a0: &'own pleach::formats::Archive) -> Option<pleach::Encoding> { <pleach::formats::Archive>::encoding(a0) }
    fn decoded(a0: pleach::formats::Archive) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::decoded(a0) }
    fn is_boolean<'own>(a0: &'own pleach::formats::Archive) -> bool { <pleach::formats::Archive>::is_boolean(a0) }
    fn finder<'own>(a0: &'own pleach::formats::Archive) -> pleach::formats::Finder<'own> { <pleach::formats::Archive>::finder(a0) }
    fn load(a0: pleach::formats::Input<'_>, a1: &pleach::Manager) -> Result<pleach::formats::Archive, pleach::formats::ReadError> { <pleach::formats::Archive>::load(a0, a1) }
    fn save<'own>(a0: &'own pleach::formats::Archive, a1: impl std::io::Write) -> Result<(), pleach::formats::WriteError> { <pleach::formats::Archive>::save(a0, a1) }
    fn of_dimacs<K: pleach::kind::Kind>(a0: &pleach::formats::Dimacs, a1: pleach::cnf::CompiledCnf<K>, a2: &pleach::Manager) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::of_dimacs::<K>(a0, a1, a2) }
    fn of_network<K: pleach::kind::Kind>(a0: &pleach::formats::Network, a1: pleach::graph::CompiledGraph<K>, a2: &pleach::Manager) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::of_network::<K>(a0, a1, a2) }
    fn new(a0: &pleach::Manager) -> pleach::formats::Archive { <pleach::formats::Archive>::new(a0) }
    fn with_labels(a0: &pleach::Manager, a1: Vec<pleach::formats::Label>) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::with_labels(a0, a1) }
    fn add_root<'own>(a0: &'own mut pleach::formats::Archive, a1: impl Into<String>, a2: impl Into<pleach::formats::AnyDiagram>) -> Result<(), pleach::Error> { <pleach::formats::Archive>::add_root(a0, a1, a2) }
    fn manager<'own>(a0: &'own pleach::formats::Archive) -> &'own pleach::Manager { <pleach::formats::Archive>::manager(a0) }
    fn roots<'own>(a0: &'own pleach::formats::Archive) -> &'own [(String, pleach::formats::AnyDiagram)] { <pleach::formats::Archive>::roots(a0) }
    fn labels<'own>(a0: &'own pleach::formats::Archive) -> &'own [pleach::formats::Label] { <pleach::formats::Archive>::labels(a0) }
    fn with_roots(a0: pleach::formats::Archive, a1: impl IntoIterator<Item = (String, pleach::formats::AnyDiagram)>) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::with_roots(a0, a1) }
    fn assuming(a0: pleach::formats::Archive, a1: &[(pleach::Var, u32)]) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::assuming(a0, a1) }
    fn over(a0: pleach::formats::Archive, a1: &[pleach::Var]) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::formats::Archive>::over(a0, a1) }
    fn read_dddmp(a0: pleach::formats::Input<'_>, a1: &pleach::Manager) -> Result<pleach::formats::Archive, pleach::formats::ReadError> { <pleach::formats::Archive>::read_dddmp(a0, a1) }
    fn write_dddmp<'own>(a0: &'own pleach::formats::Archive, a1: impl std::io::Write) -> Result<(), pleach::formats::WriteError> { <pleach::formats::Archive>::write_dddmp(a0, a1) }
    fn to_dot<'own>(a0: &'own pleach::formats::Archive) -> Result<String, pleach::Error> { <pleach::formats::Archive>::to_dot(a0) }
    fn to_svg<'own>(a0: &'own pleach::formats::Archive) -> Result<String, pleach::Error> { <pleach::formats::Archive>::to_svg(a0) }
    fn traits_0(it: pleach::formats::Archive) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_decimal_mark {
    fn make_point() -> pleach::formats::DecimalMark { pleach::formats::DecimalMark::Point { } }
    fn make_comma() -> pleach::formats::DecimalMark { pleach::formats::DecimalMark::Comma { } }
    fn take_apart(it: pleach::formats::DecimalMark) { match it { pleach::formats::DecimalMark::Point { .. } => { } pleach::formats::DecimalMark::Comma { .. } => { } _ => {} } }
    fn traits_0(it: pleach::formats::DecimalMark) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod formats_dimacs {
    fn take_apart(it: pleach::formats::Dimacs) { match it { pleach::formats::Dimacs { cnf: a0, names: a1, shown: a2, weights: a3, multiplier: a4, warnings: a5, .. } => { let _: pleach::cnf::Cnf = a0;let _: std::collections::BTreeMap<usize, String> = a1;let _: Option<Vec<usize>> = a2;let _: std::collections::BTreeMap<i32, f64> = a3;let _: Option<pleach::formats::Multiplier> = a4;let _: Vec<pleach::formats::ReadError> = a5; } } }
    fn read(a0: pleach::formats::Input<'_>) -> Result<pleach::formats::Dimacs, pleach::formats::ReadError> { <pleach::formats::Dimacs>::read(a0) }
    fn traits_0(it: pleach::formats::Dimacs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_dnnf_archive {
    fn take_apart(it: pleach::formats::DnnfArchive) { match it { pleach::formats::DnnfArchive { .. } => { } } }
    fn new(a0: &pleach::formats::Archive, a1: pleach::cnf::Dnnf) -> Result<pleach::formats::DnnfArchive, pleach::Error> { <pleach::formats::DnnfArchive>::new(a0, a1) }
    fn dnnf<'own>(a0: &'own pleach::formats::DnnfArchive) -> &'own pleach::cnf::Dnnf { <pleach::formats::DnnfArchive>::dnnf(a0) }
    fn names<'own>(a0: &'own pleach::formats::DnnfArchive) -> &'own pleach::formats::Archive { <pleach::formats::DnnfArchive>::names(a0) }
    fn load(a0: pleach::formats::Input<'_>, a1: &pleach::Manager) -> Result<pleach::formats::DnnfArchive, pleach::formats::ReadError> { <pleach::formats::DnnfArchive>::load(a0, a1) }
    fn save<'own>(a0: &'own pleach::formats::DnnfArchive, a1: impl std::io::Write) -> Result<(), pleach::formats::WriteError> { <pleach::formats::DnnfArchive>::save(a0, a1) }
    fn read_nnf(a0: pleach::formats::Input<'_>, a1: &pleach::Manager) -> Result<pleach::formats::DnnfArchive, pleach::formats::ReadError> { <pleach::formats::DnnfArchive>::read_nnf(a0, a1) }
    fn write_nnf<'own>(a0: &'own pleach::formats::DnnfArchive, a1: impl std::io::Write) -> Result<(), pleach::formats::WriteError> { <pleach::formats::DnnfArchive>::write_nnf(a0, a1) }
    fn traits_0(it: pleach::formats::DnnfArchive) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_finder {
    fn take_apart<'a>(it: pleach::formats::Finder<'a>) { match it { pleach::formats::Finder { .. } => { } } }
    fn label<'own, 'a>(a0: &'own pleach::formats::Finder<'a>, a1: &str) -> Result<&'a pleach::formats::Label, pleach::Error> { <pleach::formats::Finder<'a>>::label(a0, a1) }
    fn assignment<'own, 'a>(a0: &'own pleach::formats::Finder<'a>, a1: &str) -> Result<(pleach::Var, u32), pleach::Error> { <pleach::formats::Finder<'a>>::assignment(a0, a1) }
    fn variables<'own, 'a>(a0: &'own pleach::formats::Finder<'a>, a1: &str) -> Result<Vec<pleach::Var>, pleach::Error> { <pleach::formats::Finder<'a>>::variables(a0, a1) }
    fn traits_0<'a>(it: pleach::formats::Finder<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_format {
    fn make_cnf() -> pleach::formats::Format { pleach::formats::Format::Cnf { } }
    fn make_gml() -> pleach::formats::Format { pleach::formats::Format::Gml { } }
    fn make_col() -> pleach::formats::Format { pleach::formats::Format::Col { } }
    fn make_edges() -> pleach::formats::Format { pleach::formats::Format::Edges { } }
    fn make_pleach() -> pleach::formats::Format { pleach::formats::Format::Pleach { } }
    fn make_dddmp() -> pleach::formats::Format { pleach::formats::Format::Dddmp { } }
    fn make_flat_zinc() -> pleach::formats::Format { pleach::formats::Format::FlatZinc { } }
    fn make_mini_zinc() -> pleach::formats::Format { pleach::formats::Format::MiniZinc { } }
    fn make_nnf() -> pleach::formats::Format { pleach::formats::Format::Nnf { } }
    fn make_aiger() -> pleach::formats::Format { pleach::formats::Format::Aiger { } }
    fn make_blif() -> pleach::formats::Format { pleach::formats::Format::Blif { } }
    fn make_bench() -> pleach::formats::Format { pleach::formats::Format::Bench { } }
    fn make_graph_ml() -> pleach::formats::Format { pleach::formats::Format::GraphMl { } }
    fn make_node_link() -> pleach::formats::Format { pleach::formats::Format::NodeLink { } }
    fn take_apart(it: pleach::formats::Format) { match it { pleach::formats::Format::Cnf { .. } => { } pleach::formats::Format::Gml { .. } => { } pleach::formats::Format::Col { .. } => { } pleach::formats::Format::Edges { .. } => { } pleach::formats::Format::Pleach { .. } => { } pleach::formats::Format::Dddmp { .. } => { } pleach::formats::Format::FlatZinc { .. } => { } pleach::formats::Format::MiniZinc { .. } => { } pleach::formats::Format::Nnf { .. } => { } pleach::formats::Format::Aiger { .. } => { } pleach::formats::Format::Blif { .. } => { } pleach::formats::Format::Bench { .. } => { } pleach::formats::Format::GraphMl { .. } => { } pleach::formats::Format::NodeLink { .. } => { } _ => {} } }
    fn of_path(a0: impl AsRef<std::path::Path>) -> Option<pleach::formats::Format> { <pleach::formats::Format>::of_path(a0) }
    fn of_content(a0: &mut pleach::formats::Input<'_>) -> Result<Option<pleach::formats::Format>, pleach::formats::ReadError> { <pleach::formats::Format>::of_content(a0) }
    fn traits_0(it: pleach::formats::Format) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod formats_input {
    fn take_apart<'a>(it: pleach::formats::Input<'a>) { match it { pleach::formats::Input { .. } => { } } }
    fn new<'a>(a0: impl Into<String>, a1: impl std::io::Read + Send + 'a) -> pleach::formats::Input<'a> { <pleach::formats::Input<'a>>::new(a0, a1) }
    fn open<'a>(a0: impl AsRef<std::path::Path>) -> Result<pleach::formats::Input<'a>, pleach::formats::ReadError> { <pleach::formats::Input<'a>>::open(a0) }
    fn memory_limit<'a>(a0: pleach::formats::Input<'a>, a1: usize) -> pleach::formats::Input<'a> { <pleach::formats::Input<'a>>::memory_limit(a0, a1) }
    fn options<'a>(a0: pleach::formats::Input<'a>, a1: pleach::formats::ReadOptions) -> pleach::formats::Input<'a> { <pleach::formats::Input<'a>>::options(a0, a1) }
    fn on_warning<'a>(a0: pleach::formats::Input<'a>, a1: impl FnMut(pleach::formats::ReadError) + Send + 'a) -> pleach::formats::Input<'a> { <pleach::formats::Input<'a>>::on_warning(a0, a1) }
    fn traits_0<'a>(it: pleach::formats::Input<'a>) -> impl Send + Unpin { it }
    fn traits_1<'any>(it: pleach::formats::Input<'any>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_label {
    fn take_apart(it: pleach::formats::Label) { match it { pleach::formats::Label { var: a0, name: a1, aliases: a2, values: a3, .. } => { let _: pleach::Var = a0;let _: String = a1;let _: Vec<String> = a2;let _: pleach::formats::Values = a3; } } }
    fn new(a0: pleach::Var, a1: impl Into<String>, a2: pleach::formats::Values) -> pleach::formats::Label { <pleach::formats::Label>::new(a0, a1, a2) }
    fn value_name<'own>(a0: &'own pleach::formats::Label, a1: u32) -> String { <pleach::formats::Label>::value_name(a0, a1) }
    fn traits_0(it: pleach::formats::Label) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod formats_multiplier {
    fn take_apart(it: pleach::formats::Multiplier) { match it { pleach::formats::Multiplier { .. } => { } } }
    fn whole<'own>(a0: &'own pleach::formats::Multiplier) -> Option<&'own pleach::BigUint> { <pleach::formats::Multiplier>::whole(a0) }
    fn traits_0(it: pleach::formats::Multiplier) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::fmt::Display { it }
}

#[rustfmt::skip]
mod formats_network {
    fn take_apart(it: pleach::formats::Network) { match it { pleach::formats::Network { graph: a0, max_edges: a1, ends: a2, warnings: a3, .. } => { let _: pleach::graph::Graph = a0;let _: Option<usize> = a1;let _: Option<(usize, usize)> = a2;let _: Vec<pleach::formats::ReadError> = a3; } } }
    fn read(a0: pleach::formats::Input<'_>, a1: pleach::formats::Format) -> Result<pleach::formats::Network, pleach::formats::ReadError> { <pleach::formats::Network>::read(a0, a1) }
    fn grid(a0: usize, a1: usize) -> Result<pleach::formats::Network, pleach::Error> { <pleach::formats::Network>::grid(a0, a1) }
    fn names<'own>(a0: &'own pleach::formats::Network) -> &'own [String] { <pleach::formats::Network>::names(a0) }
    fn vertex<'own>(a0: &'own pleach::formats::Network, a1: &str) -> Result<usize, pleach::Error> { <pleach::formats::Network>::vertex(a0, a1) }
    fn attribute<'own>(a0: &'own pleach::formats::Network, a1: &str) -> Result<Vec<Option<f64>>, pleach::Error> { <pleach::formats::Network>::attribute(a0, a1) }
    fn traits_0(it: pleach::formats::Network) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod formats_read_error {
    fn take_apart(it: pleach::formats::ReadError) { match it { pleach::formats::ReadError { .. } => { } } }
    fn line<'own>(a0: &'own pleach::formats::ReadError) -> Option<u64> { <pleach::formats::ReadError>::line(a0) }
    fn place<'own>(a0: &'own pleach::formats::ReadError) -> String { <pleach::formats::ReadError>::place(a0) }
    fn cause<'own>(a0: &'own pleach::formats::ReadError) -> &'own str { <pleach::formats::ReadError>::cause(a0) }
    fn is_limit<'own>(a0: &'own pleach::formats::ReadError) -> bool { <pleach::formats::ReadError>::is_limit(a0) }
    fn traits_0(it: pleach::formats::ReadError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}

#[rustfmt::skip]
mod formats_read_options {
    fn take_apart(it: pleach::formats::ReadOptions) { match it { pleach::formats::ReadOptions { names: a0, ends: a1, titles: a2, hash_names: a3, simple: a4, undirected: a5, directed: a6, allows_arcs: a7, decimal: a8, ignore_header: a9, project: a10, variables: a11, .. } => { let _: Option<pleach::formats::VertexNames> = a0;let _: Option<[String; 2]> = a1;let _: Option<bool> = a2;let _: bool = a3;let _: bool = a4;let _: bool = a5;let _: bool = a6;let _: bool = a7;let _: Option<pleach::formats::DecimalMark> = a8;let _: bool = a9;let _: Option<bool> = a10;let _: Option<usize> = a11; } } }
    fn traits_0(it: pleach::formats::ReadOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod formats_values {
    fn make_boolean() -> pleach::formats::Values { pleach::formats::Values::Boolean { } }
    fn make_from(a0: i64) -> pleach::formats::Values { pleach::formats::Values::From { 0: a0 } }
    fn make_named(a0: Vec<String>) -> pleach::formats::Values { pleach::formats::Values::Named { 0: a0 } }
    fn take_apart(it: pleach::formats::Values) { match it { pleach::formats::Values::Boolean { .. } => { } pleach::formats::Values::From { 0: a0, .. } => { let _: i64 = a0; } pleach::formats::Values::Named { 0: a0, .. } => { let _: Vec<String> = a0; } _ => {} } }
    fn traits_0(it: pleach::formats::Values) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod formats_vertex_names {
    fn make_id() -> pleach::formats::VertexNames { pleach::formats::VertexNames::Id { } }
    fn make_label() -> pleach::formats::VertexNames { pleach::formats::VertexNames::Label { } }
    fn take_apart(it: pleach::formats::VertexNames) { match it { pleach::formats::VertexNames::Id { .. } => { } pleach::formats::VertexNames::Label { .. } => { } _ => {} } }
    fn traits_0(it: pleach::formats::VertexNames) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod formats_weights {
    fn take_apart(it: pleach::formats::Weights) { match it { pleach::formats::Weights { .. } => { } } }
    fn iter<'own>(a0: &'own pleach::formats::Weights) -> impl Iterator<Item = (pleach::Var, u32, f64)> { <pleach::formats::Weights>::iter(a0) }
    fn read(a0: pleach::formats::Input<'_>, a1: &pleach::formats::Finder<'_>) -> Result<pleach::formats::Weights, pleach::formats::ReadError> { <pleach::formats::Weights>::read(a0, a1) }
    fn traits_0(it: pleach::formats::Weights) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + std::iter::FromIterator<(pleach::Var, u32, f64)> { it }
}

#[rustfmt::skip]
mod formats_write_error {
    fn make_refused(a0: String) -> pleach::formats::WriteError { pleach::formats::WriteError::Refused { 0: a0 } }
    fn make_engine(a0: pleach::Error) -> pleach::formats::WriteError { pleach::formats::WriteError::Engine { 0: a0 } }
    fn make_io(a0: std::io::Error) -> pleach::formats::WriteError { pleach::formats::WriteError::Io { 0: a0 } }
    fn take_apart(it: pleach::formats::WriteError) { match it { pleach::formats::WriteError::Refused { 0: a0, .. } => { let _: String = a0; } pleach::formats::WriteError::Engine { 0: a0, .. } => { let _: pleach::Error = a0; } pleach::formats::WriteError::Io { 0: a0, .. } => { let _: std::io::Error = a0; } _ => {} } }
    fn traits_0(it: pleach::formats::WriteError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<pleach::Error> + From<std::io::Error> { it }
}

#[rustfmt::skip]
mod graph_compiled_graph {
    fn take_apart<K: pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) { match it { pleach::graph::CompiledGraph { diagram: a0, variables: a1, .. } => { let _: pleach::Diagram<K> = a0;let _: Vec<pleach::Var> = a1; } } }
    fn traits_0<K: pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl Send + Sync { it }
    fn traits_1<K: pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl Unpin where K: Unpin { it }
    fn traits_2<K: pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl std::panic::UnwindSafe where K: std::panic::UnwindSafe { it }
    fn traits_3<K: pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl std::panic::RefUnwindSafe where K: std::panic::RefUnwindSafe { it }
    fn traits_4<K: Clone + pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl Clone { it }
    fn traits_5<K: std::fmt::Debug + pleach::kind::Kind>(it: pleach::graph::CompiledGraph<K>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod graph_end {
    fn take_apart(it: pleach::graph::End) { match it { pleach::graph::End { vertex: a0, slot: a1, enters: a2, later: a3, .. } => { let _: usize = a0;let _: usize = a1;let _: bool = a2;let _: usize = a3; } } }
    fn traits_0(it: pleach::graph::End) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod graph_family {
    fn take_apart(it: pleach::graph::Family) { match it { pleach::graph::Family { .. } => { } } }
    fn all() -> pleach::graph::Family { <pleach::graph::Family>::all() }
    fn paths() -> pleach::graph::Family { <pleach::graph::Family>::paths() }
    fn cycles() -> pleach::graph::Family { <pleach::graph::Family>::cycles() }
    fn hamiltonian_paths() -> pleach::graph::Family { <pleach::graph::Family>::hamiltonian_paths() }
    fn hamiltonian_cycles() -> pleach::graph::Family { <pleach::graph::Family>::hamiltonian_cycles() }
    fn spanning_trees() -> pleach::graph::Family { <pleach::graph::Family>::spanning_trees() }
    fn forests() -> pleach::graph::Family { <pleach::graph::Family>::forests() }
    fn rooted_forests(a0: impl IntoIterator<Item = usize>) -> pleach::graph::Family { <pleach::graph::Family>::rooted_forests(a0) }
    fn connected() -> pleach::graph::Family { <pleach::graph::Family>::connected() }
    fn connecting(a0: impl IntoIterator<Item = usize>) -> pleach::graph::Family { <pleach::graph::Family>::connecting(a0) }
    fn trees() -> pleach::graph::Family { <pleach::graph::Family>::trees() }
    fn connected_subgraphs() -> pleach::graph::Family { <pleach::graph::Family>::connected_subgraphs() }
    fn partitions(a0: usize, a1: std::ops::RangeInclusive<u64>) -> pleach::graph::Family { <pleach::graph::Family>::partitions(a0, a1) }
    fn weighted_partitions(a0: usize, a1: std::ops::RangeInclusive<u64>, a2: Vec<u32>) -> pleach::graph::Family { <pleach::graph::Family>::weighted_partitions(a0, a1, a2) }
    fn matchings() -> pleach::graph::Family { <pleach::graph::Family>::matchings() }
    fn perfect_matchings() -> pleach::graph::Family { <pleach::graph::Family>::perfect_matchings() }
    fn end_at(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::end_at(a0, a1) }
    fn source(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::source(a0, a1) }
    fn target(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::target(a0, a1) }
    fn degree(a0: pleach::graph::Family, a1: usize, a2: impl std::ops::RangeBounds<usize>) -> pleach::graph::Family { <pleach::graph::Family>::degree(a0, a1, a2) }
    fn through(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::through(a0, a1) }
    fn avoid(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::avoid(a0, a1) }
    fn max_edges(a0: pleach::graph::Family, a1: usize) -> pleach::graph::Family { <pleach::graph::Family>::max_edges(a0, a1) }
    fn traits_0(it: pleach::graph::Family) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod graph_frontier {
    fn take_apart(it: pleach::graph::Frontier) { match it { pleach::graph::Frontier { .. } => { } } }
    fn new(a0: &pleach::graph::Graph, a1: &[usize]) -> Result<pleach::graph::Frontier, pleach::Error> { <pleach::graph::Frontier>::new(a0, a1) }
    fn width<'own>(a0: &'own pleach::graph::Frontier) -> usize { <pleach::graph::Frontier>::width(a0) }
    fn ends<'own>(a0: &'own pleach::graph::Frontier, a1: usize) -> &'own [pleach::graph::End; 2] { <pleach::graph::Frontier>::ends(a0, a1) }
    fn traits_0(it: pleach::graph::Frontier) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod graph_graph {
    fn take_apart(it: pleach::graph::Graph) { match it { pleach::graph::Graph { .. } => { } } }
    fn count<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: &pleach::graph::Family, a3: pleach::Order) -> Result<pleach::BigUint, pleach::Error> { <pleach::graph::Graph>::count(a0, a1, a2, a3) }
    fn count_by_size<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: &pleach::graph::Family) -> Result<Vec<pleach::BigUint>, pleach::Error> { <pleach::graph::Graph>::count_by_size(a0, a1, a2) }
    fn count_by_cost<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: &pleach::graph::Family, a3: &[u64], a4: u64) -> Result<Vec<pleach::BigUint>, pleach::Error> { <pleach::graph::Graph>::count_by_cost(a0, a1, a2, a3, a4) }
    fn edge_order<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager) -> Result<Vec<usize>, pleach::Error> { <pleach::graph::Graph>::edge_order(a0, a1) }
    fn compile<'own, K: pleach::kind::Kind>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: &pleach::graph::Family, a3: pleach::Order) -> Result<pleach::graph::CompiledGraph<K>, pleach::Error> { <pleach::graph::Graph>::compile::<K>(a0, a1, a2, a3) }
    fn build<'own, K: pleach::kind::Kind>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: &pleach::graph::Family, a3: &[pleach::Var]) -> Result<pleach::Diagram<K>, pleach::Error> { <pleach::graph::Graph>::build::<K>(a0, a1, a2, a3) }
    fn spec<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::graph::Family, a2: &[pleach::Var]) -> Result<impl pleach::Spec + Send + use<>, pleach::Error> { <pleach::graph::Graph>::spec(a0, a1, a2) }
    fn count_vertices<'own>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: pleach::graph::VertexFamily, a3: pleach::Order) -> Result<pleach::BigUint, pleach::Error> { <pleach::graph::Graph>::count_vertices(a0, a1, a2, a3) }
    fn compile_vertices<'own, K: pleach::kind::Kind>(a0: &'own pleach::graph::Graph, a1: &pleach::Manager, a2: pleach::graph::VertexFamily, a3: pleach::Order) -> Result<pleach::graph::CompiledGraph<K>, pleach::Error> { <pleach::graph::Graph>::compile_vertices::<K>(a0, a1, a2, a3) }
    fn new(a0: usize) -> Result<pleach::graph::Graph, pleach::Error> { <pleach::graph::Graph>::new(a0) }
    fn directed(a0: usize) -> Result<pleach::graph::Graph, pleach::Error> { <pleach::graph::Graph>::directed(a0) }
    fn is_directed<'own>(a0: &'own pleach::graph::Graph) -> bool { <pleach::graph::Graph>::is_directed(a0) }
    fn grid(a0: usize, a1: usize) -> Result<pleach::graph::Graph, pleach::Error> { <pleach::graph::Graph>::grid(a0, a1) }
    fn add_edge<'own>(a0: &'own mut pleach::graph::Graph, a1: usize, a2: usize) -> Result<usize, pleach::Error> { <pleach::graph::Graph>::add_edge(a0, a1, a2) }
    fn vertex_count<'own>(a0: &'own pleach::graph::Graph) -> usize { <pleach::graph::Graph>::vertex_count(a0) }
    fn edges<'own>(a0: &'own pleach::graph::Graph) -> &'own [(usize, usize)] { <pleach::graph::Graph>::edges(a0) }
    fn edges_at<'own>(a0: &'own pleach::graph::Graph, a1: usize) -> Vec<usize> { <pleach::graph::Graph>::edges_at(a0, a1) }
    fn neighbours<'own>(a0: &'own pleach::graph::Graph, a1: usize) -> Vec<usize> { <pleach::graph::Graph>::neighbours(a0, a1) }
    fn edge_between<'own>(a0: &'own pleach::graph::Graph, a1: usize, a2: usize) -> Option<usize> { <pleach::graph::Graph>::edge_between(a0, a1, a2) }
    fn traits_0(it: pleach::graph::Graph) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Default + PartialEq + Eq + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod graph_labels {
    fn make_labels<const BITS: usize>() -> pleach::graph::Labels<BITS> { pleach::graph::Labels { } }
    fn take_apart<const BITS: usize>(it: pleach::graph::Labels<BITS>) { match it { pleach::graph::Labels { .. } => { } } }
    const fn constant_per_word<const BITS: usize>() -> usize { <pleach::graph::Labels<BITS>>::PER_WORD }
    const fn constant_max<const BITS: usize>() -> u64 { <pleach::graph::Labels<BITS>>::MAX }
    fn get<const BITS: usize>(a0: &[u64], a1: usize) -> u64 { <pleach::graph::Labels<BITS>>::get(a0, a1) }
    fn set<const BITS: usize>(a0: &mut [u64], a1: usize, a2: u64) { <pleach::graph::Labels<BITS>>::set(a0, a1, a2) }
    fn replace<const BITS: usize>(a0: &mut [u64], a1: u64, a2: u64) { <pleach::graph::Labels<BITS>>::replace(a0, a1, a2) }
    fn first<const BITS: usize>(a0: &[u64], a1: u64) -> Option<usize> { <pleach::graph::Labels<BITS>>::first(a0, a1) }
    fn rename<const BITS: usize>(a0: &mut [u64], a1: u64) -> bool { <pleach::graph::Labels<BITS>>::rename(a0, a1) }
    fn is_clear<const BITS: usize>(a0: &[u64]) -> bool { <pleach::graph::Labels<BITS>>::is_clear(a0) }
    fn traits_0<const BITS: usize>(it: pleach::graph::Labels<BITS>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod graph_vertex_family {
    fn make_independent_sets() -> pleach::graph::VertexFamily { pleach::graph::VertexFamily::IndependentSets { } }
    fn make_vertex_covers() -> pleach::graph::VertexFamily { pleach::graph::VertexFamily::VertexCovers { } }
    fn make_dominating_sets() -> pleach::graph::VertexFamily { pleach::graph::VertexFamily::DominatingSets { } }
    fn make_cliques() -> pleach::graph::VertexFamily { pleach::graph::VertexFamily::Cliques { } }
    fn make_colourings(a0: u32) -> pleach::graph::VertexFamily { pleach::graph::VertexFamily::Colourings { 0: a0 } }
    fn take_apart(it: pleach::graph::VertexFamily) { match it { pleach::graph::VertexFamily::IndependentSets { .. } => { } pleach::graph::VertexFamily::VertexCovers { .. } => { } pleach::graph::VertexFamily::DominatingSets { .. } => { } pleach::graph::VertexFamily::Cliques { .. } => { } pleach::graph::VertexFamily::Colourings { 0: a0, .. } => { let _: u32 = a0; } _ => {} } }
    fn traits_0(it: pleach::graph::VertexFamily) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod kind_bdd_kind {
    fn take_apart(it: pleach::kind::BddKind) { match it { } }
    fn traits_0(it: pleach::kind::BddKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + pleach::kind::Kind + pleach::kind::FreeKind { it }
}

#[rustfmt::skip]
mod kind_free_kind {
    fn bounds<Own: pleach::kind::FreeKind>(it: Own) -> impl pleach::kind::Kind { it }
}

#[rustfmt::skip]
mod kind_kind {
    const fn constant_fill<Own: pleach::kind::Kind>() -> pleach::Fill { <Own>::FILL }
    fn bounds<Own: pleach::kind::Kind>(it: Own) -> impl Copy + Send + Sync + 'static { it }
}

#[rustfmt::skip]
mod kind_mdd_kind {
    fn take_apart(it: pleach::kind::MddKind) { match it { } }
    fn traits_0(it: pleach::kind::MddKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + pleach::kind::Kind + pleach::kind::FreeKind { it }
}

#[rustfmt::skip]
mod kind_zdd_kind {
    fn take_apart(it: pleach::kind::ZddKind) { match it { } }
    fn traits_0(it: pleach::kind::ZddKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + pleach::kind::Kind { it }
}

#[rustfmt::skip]
mod limits_charge {
    fn take_apart(it: pleach::limits::Charge) { match it { pleach::limits::Charge { .. } => { } } }
    fn memory<'own>(a0: &'own pleach::limits::Charge) -> &'own pleach::limits::Memory { <pleach::limits::Charge>::memory(a0) }
    fn bytes<'own>(a0: &'own pleach::limits::Charge) -> usize { <pleach::limits::Charge>::bytes(a0) }
    fn set<'own>(a0: &'own mut pleach::limits::Charge, a1: usize) -> Result<(), pleach::Error> { <pleach::limits::Charge>::set(a0, a1) }
    fn add<'own>(a0: &'own mut pleach::limits::Charge, a1: usize) -> Result<(), pleach::Error> { <pleach::limits::Charge>::add(a0, a1) }
    fn traits_0(it: pleach::limits::Charge) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + std::ops::Drop { it }
}

#[rustfmt::skip]
mod limits_limits {
    fn take_apart(it: pleach::limits::Limits) { match it { pleach::limits::Limits { .. } => { } } }
    fn within<'own>(a0: &'own pleach::limits::Limits, a1: &pleach::Budget) -> pleach::limits::Limits { <pleach::limits::Limits>::within(a0, a1) }
    fn check<'own>(a0: &'own pleach::limits::Limits) -> Result<(), pleach::Error> { <pleach::limits::Limits>::check(a0) }
    fn budget<'own>(a0: &'own pleach::limits::Limits) -> pleach::Budget { <pleach::limits::Limits>::budget(a0) }
    fn report<'own>(a0: &'own pleach::limits::Limits, a1: &'static str, a2: usize, a3: usize) { <pleach::limits::Limits>::report(a0, a1, a2, a3) }
    fn memory<'own>(a0: &'own pleach::limits::Limits) -> &'own pleach::limits::Memory { <pleach::limits::Limits>::memory(a0) }
    fn traits_0(it: pleach::limits::Limits) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod limits_memory {
    fn take_apart(it: pleach::limits::Memory) { match it { pleach::limits::Memory { .. } => { } } }
    fn limit<'own>(a0: &'own pleach::limits::Memory) -> usize { <pleach::limits::Memory>::limit(a0) }
    fn used<'own>(a0: &'own pleach::limits::Memory) -> usize { <pleach::limits::Memory>::used(a0) }
    fn available<'own>(a0: &'own pleach::limits::Memory) -> usize { <pleach::limits::Memory>::available(a0) }
    fn peak<'own>(a0: &'own pleach::limits::Memory) -> usize { <pleach::limits::Memory>::peak(a0) }
    fn charge<'own>(a0: &'own pleach::limits::Memory) -> pleach::limits::Charge { <pleach::limits::Memory>::charge(a0) }
    fn reserve<'own>(a0: &'own pleach::limits::Memory, a1: usize) -> Result<pleach::limits::Charge, pleach::Error> { <pleach::limits::Memory>::reserve(a0, a1) }
    fn traits_0(it: pleach::limits::Memory) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod minizinc_answer {
    fn take_apart<'a>(it: pleach::minizinc::Answer<'a>) { match it { pleach::minizinc::Answer { .. } => { } } }
    fn objective<'own>(a0: &'own pleach::minizinc::Answer<'_>) -> Option<i64> { <pleach::minizinc::Answer<'_>>::objective(a0) }
    fn cells<'own>(a0: &'own pleach::minizinc::Answer<'_>) -> impl Iterator<Item = pleach::minizinc::Cell> { <pleach::minizinc::Answer<'_>>::cells(a0) }
    fn traits_0<'a>(it: pleach::minizinc::Answer<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
    fn traits_1<'any>(it: pleach::minizinc::Answer<'any>) -> impl std::fmt::Display { it }
}

#[rustfmt::skip]
mod minizinc_cell {
    fn take_apart(it: pleach::minizinc::Cell) { match it { pleach::minizinc::Cell { name: a0, value: a1, value_name: a2, is_boolean: a3, .. } => { let _: String = a0;let _: i64 = a1;let _: Option<String> = a2;let _: bool = a3; } } }
    fn traits_0(it: pleach::minizinc::Cell) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod minizinc_flat_zinc {
    fn take_apart(it: pleach::minizinc::FlatZinc) { match it { pleach::minizinc::FlatZinc { .. } => { } } }
    const fn constant_objective() -> &'static str { <pleach::minizinc::FlatZinc>::OBJECTIVE }
    fn compile<'own>(a0: &'own pleach::minizinc::FlatZinc, a1: &pleach::Manager, a2: pleach::Order) -> Result<pleach::formats::Archive, pleach::Error> { <pleach::minizinc::FlatZinc>::compile(a0, a1, a2) }
    fn count<'own>(a0: &'own pleach::minizinc::FlatZinc, a1: &pleach::Manager) -> Result<pleach::BigUint, pleach::Error> { <pleach::minizinc::FlatZinc>::count(a0, a1) }
    fn warnings<'own>(a0: &'own pleach::minizinc::FlatZinc) -> &'own [String] { <pleach::minizinc::FlatZinc>::warnings(a0) }
    fn has_objective<'own>(a0: &'own pleach::minizinc::FlatZinc) -> bool { <pleach::minizinc::FlatZinc>::has_objective(a0) }
    fn flatten(a0: &[std::path::PathBuf], a1: &[String], a2: &pleach::Budget) -> Result<pleach::minizinc::FlatZinc, pleach::minizinc::FlattenError> { <pleach::minizinc::FlatZinc>::flatten(a0, a1, a2) }
    fn read(a0: pleach::formats::Input<'_>) -> Result<pleach::minizinc::FlatZinc, pleach::formats::ReadError> { <pleach::minizinc::FlatZinc>::read(a0) }
    fn solve<'a>(a0: &'a pleach::minizinc::FlatZinc, a1: &pleach::Manager, a2: &pleach::minizinc::SolveOptions, a3: impl FnMut(pleach::minizinc::Answer<'a>) -> bool) -> Result<pleach::minizinc::Verdict, pleach::Error> { <pleach::minizinc::FlatZinc>::solve(a0, a1, a2, a3) }
    fn traits_0(it: pleach::minizinc::FlatZinc) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug + Default + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }
}

#[rustfmt::skip]
mod minizinc_flatten_error {
    fn make_missing() -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Missing { } }
    fn make_refused(a0: String) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Refused { 0: a0 } }
    fn make_read(a0: pleach::formats::ReadError) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Read { 0: a0 } }
    fn make_stopped(a0: pleach::Stop) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Stopped { 0: a0 } }
    fn make_io(a0: std::io::Error) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Io { 0: a0 } }
    fn make_unsupported(a0: String) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Unsupported { 0: a0 } }
    fn make_memory(a0: pleach::Error) -> pleach::minizinc::FlattenError { pleach::minizinc::FlattenError::Memory { 0: a0 } }
    fn take_apart(it: pleach::minizinc::FlattenError) { match it { pleach::minizinc::FlattenError::Missing { .. } => { } pleach::minizinc::FlattenError::Refused { 0: a0, .. } => { let _: String = a0; } pleach::minizinc::FlattenError::Read { 0: a0, .. } => { let _: pleach::formats::ReadError = a0; } pleach::minizinc::FlattenError::Stopped { 0: a0, .. } => { let _: pleach::Stop = a0; } pleach::minizinc::FlattenError::Io { 0: a0, .. } => { let _: std::io::Error = a0; } pleach::minizinc::FlattenError::Unsupported { 0: a0, .. } => { let _: String = a0; } pleach::minizinc::FlattenError::Memory { 0: a0, .. } => { let _: pleach::Error = a0; } _ => {} } }
    fn traits_0(it: pleach::minizinc::FlattenError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<pleach::formats::ReadError> + From<pleach::Stop> + From<std::io::Error> + From<pleach::Error> { it }
}

#[rustfmt::skip]
mod minizinc_solve_options {
    fn take_apart(it: pleach::minizinc::SolveOptions) { match it { pleach::minizinc::SolveOptions { is_free: a0, seed: a1, .. } => { let _: bool = a0;let _: Option<u64> = a1; } } }
    fn traits_0(it: pleach::minizinc::SolveOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod minizinc_verdict {
    fn take_apart(it: pleach::minizinc::Verdict) { match it { pleach::minizinc::Verdict { is_complete: a0, was_stopped: a1, was_clamped: a2, stats: a3, .. } => { let _: bool = a0;let _: bool = a1;let _: bool = a2;let _: pleach::solver::SearchStats = a3; } } }
    fn traits_0(it: pleach::minizinc::Verdict) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod problem_clause {
    fn take_apart(it: pleach::problem::Clause) { match it { pleach::problem::Clause { number: a0, literals: a1, .. } => { let _: usize = a0;let _: Vec<(String, bool)> = a1; } } }
    fn traits_0(it: pleach::problem::Clause) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod problem_diagram_kind {
    fn make_bdd() -> pleach::problem::DiagramKind { pleach::problem::DiagramKind::Bdd { } }
    fn make_zdd() -> pleach::problem::DiagramKind { pleach::problem::DiagramKind::Zdd { } }
    fn make_mdd() -> pleach::problem::DiagramKind { pleach::problem::DiagramKind::Mdd { } }
    fn take_apart(it: pleach::problem::DiagramKind) { match it { pleach::problem::DiagramKind::Bdd { .. } => { } pleach::problem::DiagramKind::Zdd { .. } => { } pleach::problem::DiagramKind::Mdd { .. } => { } _ => {} } }
    fn traits_0(it: pleach::problem::DiagramKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod problem_difference {
    fn take_apart(it: pleach::problem::Difference) { match it { pleach::problem::Difference { output: a0, assignment: a1, holds_in_first: a2, .. } => { let _: Option<String> = a0;let _: pleach::problem::Solution = a1;let _: bool = a2; } } }
    fn traits_0(it: pleach::problem::Difference) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}

#[rustfmt::skip]
mod problem_engine {
    fn make_diagram() -> pleach::problem::Engine { pleach::problem::Engine::Diagram { } }
    fn make_frontier_count() -> pleach::problem::Engine { pleach::problem::Engine::FrontierCount { } }
    fn make_component_search() -> pleach::problem::Engine { pleach::problem::Engine::ComponentSearch { } }
    fn make_search() -> pleach::problem::Engine { pleach::problem::Engine::Search { } }
    fn make_dnnf() -> pleach::problem::Engine { pleach::problem::Engine::Dnnf { } }
    fn take_apart(it: pleach::problem::Engine) { match it { pleach::problem::Engine::Diagram { .. } => { } pleach::problem::Engine::FrontierCount { .. } => { } pleach::problem::Engine::ComponentSearch { .. } => { } pleach::problem::Engine::Search { .. } => { } pleach::problem::Engine::Dnnf { .. } => { } _ => {} } }
    fn traits_0(it: pleach::problem::Engine) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it }
}

#[rustfmt::skip]
mod problem_explanation {
    fn take_apart(it: pleach::problem::Explanation) { match it { pleach::problem::Explanation { assumptions: a0, clauses: a1, .. } => { let _: Vec<(String, String)> = a0;let _: Vec<pleach::problem::Clause> = a1; } } }
    fn traits_0(it: pleach::problem::Explanation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod problem_family_name {
    fn make_paths() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Paths { } }
    fn make_cycles() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Cycles { } }
    fn make_hamiltonian_paths() -> pleach::problem::FamilyName { pleach::problem::FamilyName::HamiltonianPaths { } }
    fn make_hamiltonian_cycles() -> pleach::problem::FamilyName { pleach::problem::FamilyName::HamiltonianCycles { } }
    fn make_spanning_trees() -> pleach::problem::FamilyName { pleach::problem::FamilyName::SpanningTrees { } }
    fn make_forests() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Forests { } }
    fn make_connected() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Connected { } }
    fn make_matchings() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Matchings { } }
    fn make_perfect_matchings() -> pleach::problem::FamilyName { pleach::problem::FamilyName::PerfectMatchings { } }
    fn make_trees() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Trees { } }
    fn make_connected_subgraphs() -> pleach::problem::FamilyName { pleach::problem::FamilyName::ConnectedSubgraphs { } }
    fn make_partitions() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Partitions { } }
    fn make_independent_sets() -> pleach::problem::FamilyName { pleach::problem::FamilyName::IndependentSets { } }
    fn make_vertex_covers() -> pleach::problem::FamilyName { pleach::problem::FamilyName::VertexCovers { } }
    fn make_dominating_sets() -> pleach::problem::FamilyName { pleach::problem::FamilyName::DominatingSets { } }
    fn make_cliques() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Cliques { } }
    fn make_colourings() -> pleach::problem::FamilyName { pleach::problem::FamilyName::Colourings { } }
    fn take_apart(it: pleach::problem::FamilyName) { match it { pleach::problem::FamilyName::Paths { .. } => { } pleach::problem::FamilyName::Cycles { .. } => { } pleach::problem::FamilyName::HamiltonianPaths { .. } => { } pleach::problem::FamilyName::HamiltonianCycles { .. } => { } pleach::problem::FamilyName::SpanningTrees { .. } => { } pleach::problem::FamilyName::Forests { .. } => { } pleach::problem::FamilyName::Connected { .. } => { } pleach::problem::FamilyName::Matchings { .. } => { } pleach::problem::FamilyName::PerfectMatchings { .. } => { } pleach::problem::FamilyName::Trees { .. } => { } pleach::problem::FamilyName::ConnectedSubgraphs { .. } => { } pleach::problem::FamilyName::Partitions { .. } => { } pleach::problem::FamilyName::IndependentSets { .. } => { } pleach::problem::FamilyName::VertexCovers { .. } => { } pleach::problem::FamilyName::DominatingSets { .. } => { } pleach::problem::FamilyName::Cliques { .. } => { } pleach::problem::FamilyName::Colourings { .. } => { } _ => {} } }
    const fn constant_all() -> &'static [pleach::problem::FamilyName] { <pleach::problem::FamilyName>::ALL }
    fn name(a0: pleach::problem::FamilyName) -> &'static str { <pleach::problem::FamilyName>::name(a0) }
    fn named(a0: &str) -> Option<pleach::problem::FamilyName> { <pleach::problem::FamilyName>::named(a0) }
    fn traits_0(it: pleach::problem::FamilyName) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it }
}

#[rustfmt::skip]
mod problem_marginals {
    fn take_apart<T>(it: pleach::problem::Marginals<T>) { match it { pleach::problem::Marginals { .. } => { } } }
    fn total<'own, T>(a0: &'own pleach::problem::Marginals<T>) -> &'own T { <pleach::problem::Marginals<T>>::total(a0) }
    fn iter<'own, T>(a0: &'own pleach::problem::Marginals<T>) -> impl Iterator<Item = (&'own str, impl Iterator<Item = (pleach::problem::Value<'own>, &'own T)>)> { <pleach::problem::Marginals<T>>::iter(a0) }
    fn get<'own, T>(a0: &'own pleach::problem::Marginals<T>, a1: &str, a2: pleach::problem::Value<'_>) -> Option<&'own T> { <pleach::problem::Marginals<T>>::get(a0, a1, a2) }
    fn traits_0<T>(it: pleach::problem::Marginals<T>) -> impl Send where T: Send { it }
    fn traits_1<T>(it: pleach::problem::Marginals<T>) -> impl Sync where T: Sync { it }
    fn traits_2<T>(it: pleach::problem::Marginals<T>) -> impl Unpin where T: Unpin { it }
    fn traits_3<T>(it: pleach::problem::Marginals<T>) -> impl std::panic::UnwindSafe where T: std::panic::UnwindSafe { it }
    fn traits_4<T>(it: pleach::problem::Marginals<T>) -> impl std::panic::RefUnwindSafe where T: std::panic::RefUnwindSafe { it }
    fn traits_5<T: Clone>(it: pleach::problem::Marginals<T>) -> impl Clone { it }
    fn traits_6<T: std::fmt::Debug>(it: pleach::problem::Marginals<T>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod problem_matching {
    fn make_by_name() -> pleach::problem::Matching { pleach::problem::Matching::ByName { } }
    fn make_by_position() -> pleach::problem::Matching { pleach::problem::Matching::ByPosition { } }
    fn take_apart(it: pleach::problem::Matching) { match it { pleach::problem::Matching::ByName { .. } => { } pleach::problem::Matching::ByPosition { .. } => { } _ => {} } }
    fn traits_0(it: pleach::problem::Matching) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod problem_problem_builder {
    fn take_apart(it: pleach::problem::ProblemBuilder) { match it { pleach::problem::ProblemBuilder { .. } => { } } }
    fn limits_of(a0: pleach::problem::ProblemBuilder, a1: &pleach::Manager) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::limits_of(a0, a1) }
    fn format(a0: pleach::problem::ProblemBuilder, a1: pleach::formats::Format) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::format(a0, a1) }
    fn content(a0: pleach::problem::ProblemBuilder, a1: impl AsRef<[u8]>) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::content(a0, a1) }
    fn reading(a0: pleach::problem::ProblemBuilder, a1: pleach::formats::ReadOptions) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::reading(a0, a1) }
    fn data(a0: pleach::problem::ProblemBuilder, a1: impl Into<std::path::PathBuf>) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::data(a0, a1) }
    fn define(a0: pleach::problem::ProblemBuilder, a1: impl Into<String>) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::define(a0, a1) }
    fn root(a0: pleach::problem::ProblemBuilder, a1: impl Into<String>) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::root(a0, a1) }
    fn subgraphs(a0: pleach::problem::ProblemBuilder, a1: pleach::problem::Subgraphs) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::subgraphs(a0, a1) }
    fn on_warning(a0: pleach::problem::ProblemBuilder, a1: impl Fn(&str) + Send + Sync + 'static) -> pleach::problem::ProblemBuilder { <pleach::problem::ProblemBuilder>::on_warning(a0, a1) }
    fn open(a0: pleach::problem::ProblemBuilder) -> Result<pleach::Problem, pleach::ProblemError> { <pleach::problem::ProblemBuilder>::open(a0) }
    fn traits_0(it: pleach::problem::ProblemBuilder) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod problem_reachable {
    fn take_apart(it: pleach::problem::Reachable) { match it { pleach::problem::Reachable { states: a0, depth: a1, .. } => { let _: pleach::Problem = a0;let _: u64 = a1; } } }
    fn traits_0(it: pleach::problem::Reachable) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod problem_solution {
    fn take_apart(it: pleach::problem::Solution) { match it { pleach::problem::Solution { .. } => { } } }
    fn iter<'own>(a0: &'own pleach::problem::Solution) -> impl ExactSizeIterator<Item = (&'own str, pleach::problem::Value<'own>)> + Clone { <pleach::problem::Solution>::iter(a0) }
    fn get<'own>(a0: &'own pleach::problem::Solution, a1: &str) -> Option<pleach::problem::Value<'own>> { <pleach::problem::Solution>::get(a0, a1) }
    fn cost<'own>(a0: &'own pleach::problem::Solution) -> Option<f64> { <pleach::problem::Solution>::cost(a0) }
    fn traits_0<'any>(it: pleach::problem::Solution) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + PartialEq + From<&'any pleach::minizinc::Answer<'any>> + std::fmt::Debug + std::fmt::Display { it }
}

#[rustfmt::skip]
mod problem_solutions {
    fn take_apart(it: pleach::problem::Solutions) { match it { pleach::problem::Solutions { .. } => { } } }
    fn traits_0(it: pleach::problem::Solutions) -> impl Send + Sync + Unpin + std::fmt::Debug + Iterator<Item = Result<pleach::problem::Solution, pleach::ProblemError>> { it }
}

#[rustfmt::skip]
mod problem_subgraphs {
    fn take_apart(it: pleach::problem::Subgraphs) { match it { pleach::problem::Subgraphs { .. } => { } } }
    fn new(a0: pleach::problem::FamilyName) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::new(a0) }
    fn from(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::from(a0, a1) }
    fn to(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::to(a0, a1) }
    fn root(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::root(a0, a1) }
    fn terminal(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::terminal(a0, a1) }
    fn max_edges(a0: pleach::problem::Subgraphs, a1: usize) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::max_edges(a0, a1) }
    fn through(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::through(a0, a1) }
    fn avoid(a0: pleach::problem::Subgraphs, a1: impl std::string::ToString) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::avoid(a0, a1) }
    fn parts(a0: pleach::problem::Subgraphs, a1: usize) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::parts(a0, a1) }
    fn part_size(a0: pleach::problem::Subgraphs, a1: std::ops::RangeInclusive<u64>) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::part_size(a0, a1) }
    fn vertex_weights(a0: pleach::problem::Subgraphs, a1: impl Into<std::path::PathBuf>) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::vertex_weights(a0, a1) }
    fn colours(a0: pleach::problem::Subgraphs, a1: u32) -> pleach::problem::Subgraphs { <pleach::problem::Subgraphs>::colours(a0, a1) }
    fn traits_0(it: pleach::problem::Subgraphs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq { it }
}

#[rustfmt::skip]
mod problem_value {
    fn make_bool<'a>(a0: bool) -> pleach::problem::Value<'a> { pleach::problem::Value::Bool { 0: a0 } }
    fn make_int<'a>(a0: i128) -> pleach::problem::Value<'a> { pleach::problem::Value::Int { 0: a0 } }
    fn make_name<'a>(a0: &'a str) -> pleach::problem::Value<'a> { pleach::problem::Value::Name { 0: a0 } }
    fn take_apart<'a>(it: pleach::problem::Value<'a>) { match it { pleach::problem::Value::Bool { 0: a0, .. } => { let _: bool = a0; } pleach::problem::Value::Int { 0: a0, .. } => { let _: i128 = a0; } pleach::problem::Value::Name { 0: a0, .. } => { let _: &'a str = a0; } _ => {} } }
    fn traits_0<'a>(it: pleach::problem::Value<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
    fn traits_1<'any>(it: pleach::problem::Value<'any>) -> impl std::fmt::Display { it }
}

#[rustfmt::skip]
mod search_beam {
    fn take_apart<T, M>(it: pleach::search::Beam<T, M>) { match it { pleach::search::Beam { .. } => { } } }
    fn new<T: Clone, M: Copy>(a0: &impl pleach::search::Space<State = T, Move = M>, a1: Vec<T>) -> pleach::search::Beam<T, M> { <pleach::search::Beam<T, M>>::new(a0, a1) }
    fn group_share<T: Clone, M: Copy>(a0: pleach::search::Beam<T, M>, a1: f64) -> pleach::search::Beam<T, M> { <pleach::search::Beam<T, M>>::group_share(a0, a1) }
    fn bytes_per_state<T: Clone, M: Copy>(a0: usize) -> usize { <pleach::search::Beam<T, M>>::bytes_per_state(a0) }
    fn depth<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Beam<T, M>) -> usize { <pleach::search::Beam<T, M>>::depth(a0) }
    fn states<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Beam<T, M>) -> &'own [T] { <pleach::search::Beam<T, M>>::states(a0) }
    fn goal<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Beam<T, M>) -> Option<usize> { <pleach::search::Beam<T, M>>::goal(a0) }
    fn path<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Beam<T, M>, a1: usize) -> Option<pleach::search::Path<M>> { <pleach::search::Beam<T, M>>::path(a0, a1) }
    fn step<'own, T: Clone, M: Copy>(a0: &'own mut pleach::search::Beam<T, M>, a1: &impl pleach::search::Space<State = T, Move = M>, a2: usize) -> bool { <pleach::search::Beam<T, M>>::step(a0, a1, a2) }
    fn traits_0<T, M>(it: pleach::search::Beam<T, M>) -> impl Send where T: Send, M: Send { it }
    fn traits_1<T, M>(it: pleach::search::Beam<T, M>) -> impl Sync where T: Sync, M: Sync { it }
    fn traits_2<T, M>(it: pleach::search::Beam<T, M>) -> impl Unpin where T: Unpin, M: Unpin { it }
    fn traits_3<T, M>(it: pleach::search::Beam<T, M>) -> impl std::panic::UnwindSafe where T: std::panic::UnwindSafe, M: std::panic::UnwindSafe { it }
    fn traits_4<T, M>(it: pleach::search::Beam<T, M>) -> impl std::panic::RefUnwindSafe where T: std::panic::RefUnwindSafe, M: std::panic::RefUnwindSafe { it }
    fn traits_5<T: std::fmt::Debug, M: std::fmt::Debug>(it: pleach::search::Beam<T, M>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod search_bounds {
    fn make_bounds(a0: i32, a1: i32, a2: i32) -> pleach::search::Bounds { pleach::search::Bounds { lower: a0, estimate: a1, upper: a2 } }
    fn take_apart(it: pleach::search::Bounds) { match it { pleach::search::Bounds { lower: a0, estimate: a1, upper: a2, .. } => { let _: i32 = a0;let _: i32 = a1;let _: i32 = a2; } } }
    fn exact(a0: i32) -> pleach::search::Bounds { <pleach::search::Bounds>::exact(a0) }
    fn traits_0(it: pleach::search::Bounds) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod search_choice {
    fn take_apart<M>(it: pleach::search::Choice<M>) { match it { pleach::search::Choice { step: a0, bounds: a1, position: a2, is_proved: a3, nodes: a4, .. } => { let _: M = a0;let _: pleach::search::Bounds = a1;let _: pleach::search::Bounds = a2;let _: bool = a3;let _: u64 = a4; } } }
    fn traits_0<M>(it: pleach::search::Choice<M>) -> impl Send where M: Send { it }
    fn traits_1<M>(it: pleach::search::Choice<M>) -> impl Sync where M: Sync { it }
    fn traits_2<M>(it: pleach::search::Choice<M>) -> impl Unpin where M: Unpin { it }
    fn traits_3<M>(it: pleach::search::Choice<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn traits_4<M>(it: pleach::search::Choice<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn traits_5<M: Clone>(it: pleach::search::Choice<M>) -> impl Clone { it }
    fn traits_6<M: Copy>(it: pleach::search::Choice<M>) -> impl Copy { it }
    fn traits_7<M: std::fmt::Debug>(it: pleach::search::Choice<M>) -> impl std::fmt::Debug { it }
    fn traits_8<M: PartialEq>(it: pleach::search::Choice<M>) -> impl PartialEq { it }
    fn traits_9<M: Eq>(it: pleach::search::Choice<M>) -> impl Eq { it }
}

#[rustfmt::skip]
mod search_chokudai {
    fn take_apart<T, M>(it: pleach::search::Chokudai<T, M>) { match it { pleach::search::Chokudai { .. } => { } } }
    fn new<T: Clone, M: Copy>(a0: &impl pleach::search::Space<State = T, Move = M>, a1: Vec<T>) -> pleach::search::Chokudai<T, M> { <pleach::search::Chokudai<T, M>>::new(a0, a1) }
    fn pass<'own, T: Clone, M: Copy>(a0: &'own mut pleach::search::Chokudai<T, M>, a1: &impl pleach::search::Space<State = T, Move = M>, a2: usize, a3: &pleach::Budget) -> Result<usize, pleach::Stop> { <pleach::search::Chokudai<T, M>>::pass(a0, a1, a2, a3) }
    fn best<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Chokudai<T, M>) -> Option<(i32, pleach::search::Path<M>)> { <pleach::search::Chokudai<T, M>>::best(a0) }
    fn bytes<'own, T: Clone, M: Copy>(a0: &'own pleach::search::Chokudai<T, M>) -> usize { <pleach::search::Chokudai<T, M>>::bytes(a0) }
    fn traits_0<T, M>(it: pleach::search::Chokudai<T, M>) -> impl Unpin where M: Unpin { it }
    fn traits_1<T, M>(it: pleach::search::Chokudai<T, M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe, T: std::panic::RefUnwindSafe { it }
    fn traits_2<T, M>(it: pleach::search::Chokudai<T, M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe, T: std::panic::RefUnwindSafe { it }
    fn traits_3<T: std::fmt::Debug, M: std::fmt::Debug>(it: pleach::search::Chokudai<T, M>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod search_game {
    fn moves<'own, Own: pleach::search::Game>(a0: &'own Own, a1: &Own::State, a2: impl FnMut(Own::Move, Own::State, i32)) { <Own>::moves(a0, a1, a2) }
    fn bounds<'own, Own: pleach::search::Game>(a0: &'own Own, a1: &Own::State) -> pleach::search::Bounds { <Own>::bounds(a0, a1) }
    fn player<'own, Own: pleach::search::Game>(a0: &'own Own, a1: &Own::State) -> pleach::search::Player { <Own>::player(a0, a1) }
    fn repetition<'own, Own: pleach::search::Game>(a0: &'own Own) -> Option<i32> { <Own>::repetition(a0) }
    #[derive(Clone)] struct Least; impl pleach::search::Game for Least { type State = u8; type Move = u8; fn moves(self: &Self, _: &Self::State, _: impl FnMut(Self::Move, Self::State, i32)) { unreachable!() } fn bounds(self: &Self, _: &Self::State) -> pleach::search::Bounds { unreachable!() } }
    #[derive(Clone)] struct Whole; impl pleach::search::Game for Whole { type State = u8; type Move = u8; fn moves(self: &Self, _: &Self::State, _: impl FnMut(Self::Move, Self::State, i32)) { unreachable!() } fn bounds(self: &Self, _: &Self::State) -> pleach::search::Bounds { unreachable!() } fn player(self: &Self, _: &Self::State) -> pleach::search::Player { unreachable!() } fn repetition(self: &Self) -> Option<i32> { unreachable!() } }
}

#[rustfmt::skip]
mod search_offers {
    fn take_apart<M>(it: pleach::search::Offers<M>) { match it { pleach::search::Offers { .. } => { } } }
    fn push<'own, M>(a0: &'own mut pleach::search::Offers<M>, a1: M, a2: i32, a3: u64) { <pleach::search::Offers<M>>::push(a0, a1, a2, a3) }
    fn push_in<'own, M>(a0: &'own mut pleach::search::Offers<M>, a1: u8, a2: M, a3: i32, a4: u64) { <pleach::search::Offers<M>>::push_in(a0, a1, a2, a3, a4) }
    fn finish<'own, M>(a0: &'own mut pleach::search::Offers<M>, a1: i32) { <pleach::search::Offers<M>>::finish(a0, a1) }
    fn traits_0<M>(it: pleach::search::Offers<M>) -> impl Send where M: Send { it }
    fn traits_1<M>(it: pleach::search::Offers<M>) -> impl Sync where M: Sync { it }
    fn traits_2<M>(it: pleach::search::Offers<M>) -> impl Unpin where M: Unpin { it }
    fn traits_3<M>(it: pleach::search::Offers<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn traits_4<M>(it: pleach::search::Offers<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn traits_5<M: std::fmt::Debug>(it: pleach::search::Offers<M>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod search_path {
    fn take_apart<M>(it: pleach::search::Path<M>) { match it { pleach::search::Path { root: a0, moves: a1, .. } => { let _: usize = a0;let _: Vec<M> = a1; } } }
    fn traits_0<M>(it: pleach::search::Path<M>) -> impl Send where M: Send { it }
    fn traits_1<M>(it: pleach::search::Path<M>) -> impl Sync where M: Sync { it }
    fn traits_2<M>(it: pleach::search::Path<M>) -> impl Unpin where M: Unpin { it }
    fn traits_3<M>(it: pleach::search::Path<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn traits_4<M>(it: pleach::search::Path<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn traits_5<M: Clone>(it: pleach::search::Path<M>) -> impl Clone { it }
    fn traits_6<M: std::fmt::Debug>(it: pleach::search::Path<M>) -> impl std::fmt::Debug { it }
    fn traits_7<M: PartialEq>(it: pleach::search::Path<M>) -> impl PartialEq { it }
    fn traits_8<M: Eq>(it: pleach::search::Path<M>) -> impl Eq { it }
}

#[rustfmt::skip]
mod search_player {
    fn make_max() -> pleach::search::Player { pleach::search::Player::Max { } }
    fn make_min() -> pleach::search::Player { pleach::search::Player::Min { } }
    fn take_apart(it: pleach::search::Player) { match it { pleach::search::Player::Max { .. } => { } pleach::search::Player::Min { .. } => { } } }
    fn traits_0(it: pleach::search::Player) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod search_proof_error {
    fn make_no_move() -> pleach::search::ProofError { pleach::search::ProofError::NoMove { } }
    fn take_apart(it: pleach::search::ProofError) { match it { pleach::search::ProofError::NoMove { .. } => { } pleach::search::ProofError::Contradiction { depth: a0, lower: a1, upper: a2, .. } => { let _: usize = a0;let _: i32 = a1;let _: i32 = a2; } _ => {} } }
    fn traits_0(it: pleach::search::ProofError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}

#[rustfmt::skip]
mod search_prover {
    fn take_apart(it: pleach::search::Prover) { match it { pleach::search::Prover { .. } => { } } }
    fn new() -> pleach::search::Prover { <pleach::search::Prover>::new() }
    fn within(a0: pleach::search::Prover, a1: &pleach::Budget) -> pleach::search::Prover { <pleach::search::Prover>::within(a0, a1) }
    fn max_nodes(a0: pleach::search::Prover, a1: u64) -> pleach::search::Prover { <pleach::search::Prover>::max_nodes(a0, a1) }
    fn memory_limit(a0: pleach::search::Prover, a1: usize) -> pleach::search::Prover { <pleach::search::Prover>::memory_limit(a0, a1) }
    fn b_star<'own, G: pleach::search::Game>(a0: &'own pleach::search::Prover, a1: &G, a2: G::State, a3: pleach::search::Strategy) -> Result<pleach::search::Choice<G::Move>, pleach::search::ProofError> { <pleach::search::Prover>::b_star::<G>(a0, a1, a2, a3) }
    fn probable_b_star<'own, G: pleach::search::Game>(a0: &'own pleach::search::Prover, a1: &G, a2: G::State) -> Result<pleach::search::Choice<G::Move>, pleach::search::ProofError> { <pleach::search::Prover>::probable_b_star::<G>(a0, a1, a2) }
    fn conspiracy<'own, G: pleach::search::Game>(a0: &'own pleach::search::Prover, a1: &G, a2: G::State, a3: usize) -> Result<pleach::search::Choice<G::Move>, pleach::search::ProofError> { <pleach::search::Prover>::conspiracy::<G>(a0, a1, a2, a3) }
    fn traits_0(it: pleach::search::Prover) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod search_space {
    fn offer<'own, Own: pleach::search::Space>(a0: &'own Own, a1: &Own::State, a2: &mut pleach::search::Offers<Own::Move>) { <Own>::offer(a0, a1, a2) }
    fn apply<'own, Own: pleach::search::Space>(a0: &'own Own, a1: &mut Own::State, a2: Own::Move, a3: i32) { <Own>::apply(a0, a1, a2, a3) }
    fn prefetch<'own, Own: pleach::search::Space>(a0: &'own Own, a1: &Own::State) { <Own>::prefetch(a0, a1) }
    #[derive(Clone)] struct Least; impl pleach::search::Space for Least { type State = u8; type Move = u8; fn offer(self: &Self, _: &Self::State, _: &mut pleach::search::Offers<Self::Move>) { unreachable!() } fn apply(self: &Self, _: &mut Self::State, _: Self::Move, _: i32) { unreachable!() } }
    #[derive(Clone)] struct Whole; impl pleach::search::Space for Whole { type State = u8; type Move = u8; fn offer(self: &Self, _: &Self::State, _: &mut pleach::search::Offers<Self::Move>) { unreachable!() } fn apply(self: &Self, _: &mut Self::State, _: Self::Move, _: i32) { unreachable!() } fn prefetch(self: &Self, _: &Self::State) { unreachable!() } }
}

#[rustfmt::skip]
mod search_strategy {
    fn make_auto() -> pleach::search::Strategy { pleach::search::Strategy::Auto { } }
    fn make_prove_best() -> pleach::search::Strategy { pleach::search::Strategy::ProveBest { } }
    fn make_disprove_rest() -> pleach::search::Strategy { pleach::search::Strategy::DisproveRest { } }
    fn take_apart(it: pleach::search::Strategy) { match it { pleach::search::Strategy::Auto { .. } => { } pleach::search::Strategy::ProveBest { .. } => { } pleach::search::Strategy::DisproveRest { .. } => { } _ => {} } }
    fn traits_0(it: pleach::search::Strategy) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod search_key_of {
    fn key_of<T: std::hash::Hash + ?Sized>(a0: &T) -> u64 { pleach::search::key_of::<T>(a0) }
}

#[rustfmt::skip]
mod sliding_blank {
    fn make_anywhere() -> pleach::sliding::Blank { pleach::sliding::Blank::Anywhere { } }
    fn make_corner() -> pleach::sliding::Blank { pleach::sliding::Blank::Corner { } }
    fn take_apart(it: pleach::sliding::Blank) { match it { pleach::sliding::Blank::Anywhere { .. } => { } pleach::sliding::Blank::Corner { .. } => { } } }
    fn traits_0(it: pleach::sliding::Blank) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod sliding_board {
    fn take_apart(it: pleach::sliding::Board) { match it { pleach::sliding::Board { .. } => { } } }
    fn new(a0: &[u8]) -> Result<pleach::sliding::Board, pleach::Error> { <pleach::sliding::Board>::new(a0) }
    fn is_perfect<'own>(a0: &'own pleach::sliding::Board) -> bool { <pleach::sliding::Board>::is_perfect(a0) }
    fn size<'own>(a0: &'own pleach::sliding::Board) -> usize { <pleach::sliding::Board>::size(a0) }
    fn tiles<'own>(a0: &'own pleach::sliding::Board) -> &'own [u8] { <pleach::sliding::Board>::tiles(a0) }
    fn largest_tree<'own>(a0: &'own pleach::sliding::Board) -> usize { <pleach::sliding::Board>::largest_tree(a0) }
    fn after<'own>(a0: &'own pleach::sliding::Board, a1: &[pleach::sliding::Move]) -> Result<pleach::sliding::Board, pleach::sliding::IllegalRoute> { <pleach::sliding::Board>::after(a0, a1) }
    fn hint<'own>(a0: &'own pleach::sliding::Board, a1: &pleach::Manager) -> Result<pleach::sliding::Hint, pleach::Error> { <pleach::sliding::Board>::hint(a0, a1) }
    fn to_svg<'own>(a0: &'own pleach::sliding::Board, a1: &[pleach::sliding::Move]) -> Result<String, pleach::sliding::IllegalRoute> { <pleach::sliding::Board>::to_svg(a0, a1) }
    fn traits_0(it: pleach::sliding::Board) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sliding_boards {
    fn make_priced() -> pleach::sliding::Boards { pleach::sliding::Boards::Priced { } }
    fn make_search() -> pleach::sliding::Boards { pleach::sliding::Boards::Search { } }
    fn take_apart(it: pleach::sliding::Boards) { match it { pleach::sliding::Boards::Priced { .. } => { } pleach::sliding::Boards::Search { .. } => { } _ => {} } }
    fn traits_0(it: pleach::sliding::Boards) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod sliding_hint {
    fn take_apart(it: pleach::sliding::Hint) { match it { pleach::sliding::Hint { step: a0, lower: a1, upper: a2, is_proved: a3, .. } => { let _: Option<pleach::sliding::Move> = a0;let _: Option<usize> = a1;let _: Option<usize> = a2;let _: bool = a3; } } }
    fn traits_0(it: pleach::sliding::Hint) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod sliding_illegal_route {
    fn make_off_board(a0: usize) -> pleach::sliding::IllegalRoute { pleach::sliding::IllegalRoute::OffBoard { 0: a0 } }
    fn make_too_long(a0: usize) -> pleach::sliding::IllegalRoute { pleach::sliding::IllegalRoute::TooLong { 0: a0 } }
    fn take_apart(it: pleach::sliding::IllegalRoute) { match it { pleach::sliding::IllegalRoute::OffBoard { 0: a0, .. } => { let _: usize = a0; } pleach::sliding::IllegalRoute::TooLong { 0: a0, .. } => { let _: usize = a0; } _ => {} } }
    fn traits_0(it: pleach::sliding::IllegalRoute) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sliding_instance {
    fn take_apart(it: pleach::sliding::Instance) { match it { pleach::sliding::Instance { .. } => { } } }
    fn generate(a0: usize, a1: u64) -> Result<pleach::sliding::Instance, pleach::Error> { <pleach::sliding::Instance>::generate(a0, a1) }
    fn new(a0: pleach::sliding::Board) -> pleach::sliding::Instance { <pleach::sliding::Instance>::new(a0) }
    fn board<'own>(a0: &'own pleach::sliding::Instance) -> &'own pleach::sliding::Board { <pleach::sliding::Instance>::board(a0) }
    fn move_limit<'own>(a0: &'own pleach::sliding::Instance) -> usize { <pleach::sliding::Instance>::move_limit(a0) }
    fn score<'own>(a0: &'own pleach::sliding::Instance, a1: &[pleach::sliding::Move]) -> Result<u32, pleach::sliding::IllegalRoute> { <pleach::sliding::Instance>::score(a0, a1) }
    fn read(a0: pleach::formats::Input<'_>) -> Result<pleach::sliding::Instance, pleach::formats::ReadError> { <pleach::sliding::Instance>::read(a0) }
    fn traits_0(it: pleach::sliding::Instance) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sliding_method {
    fn make_beam() -> pleach::sliding::Method { pleach::sliding::Method::Beam { } }
    fn make_pieces() -> pleach::sliding::Method { pleach::sliding::Method::Pieces { } }
    fn take_apart(it: pleach::sliding::Method) { match it { pleach::sliding::Method::Beam { .. } => { } pleach::sliding::Method::Pieces { .. } => { } _ => {} } }
    fn traits_0(it: pleach::sliding::Method) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod sliding_move {
    fn make_left() -> pleach::sliding::Move { pleach::sliding::Move::Left { } }
    fn make_up() -> pleach::sliding::Move { pleach::sliding::Move::Up { } }
    fn make_right() -> pleach::sliding::Move { pleach::sliding::Move::Right { } }
    fn make_down() -> pleach::sliding::Move { pleach::sliding::Move::Down { } }
    fn take_apart(it: pleach::sliding::Move) { match it { pleach::sliding::Move::Left { .. } => { } pleach::sliding::Move::Up { .. } => { } pleach::sliding::Move::Right { .. } => { } pleach::sliding::Move::Down { .. } => { } } }
    fn traits_0(it: pleach::sliding::Move) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sliding_outcome {
    fn make_perfect() -> pleach::sliding::Outcome { pleach::sliding::Outcome::Perfect { } }
    fn make_no_perfect_board() -> pleach::sliding::Outcome { pleach::sliding::Outcome::NoPerfectBoard { } }
    fn make_out_of_reach() -> pleach::sliding::Outcome { pleach::sliding::Outcome::OutOfReach { } }
    fn make_not_found() -> pleach::sliding::Outcome { pleach::sliding::Outcome::NotFound { } }
    fn take_apart(it: pleach::sliding::Outcome) { match it { pleach::sliding::Outcome::Perfect { .. } => { } pleach::sliding::Outcome::NoPerfectBoard { .. } => { } pleach::sliding::Outcome::OutOfReach { .. } => { } pleach::sliding::Outcome::NotFound { .. } => { } _ => {} } }
    fn traits_0(it: pleach::sliding::Outcome) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod sliding_planner {
    fn take_apart(it: pleach::sliding::Planner) { match it { pleach::sliding::Planner { .. } => { } } }
    fn new() -> pleach::sliding::Planner { <pleach::sliding::Planner>::new() }
    fn method(a0: pleach::sliding::Planner, a1: pleach::sliding::Method) -> pleach::sliding::Planner { <pleach::sliding::Planner>::method(a0, a1) }
    fn boards(a0: pleach::sliding::Planner, a1: pleach::sliding::Boards) -> pleach::sliding::Planner { <pleach::sliding::Planner>::boards(a0, a1) }
    fn seed(a0: pleach::sliding::Planner, a1: u64) -> pleach::sliding::Planner { <pleach::sliding::Planner>::seed(a0, a1) }
    fn work(a0: pleach::sliding::Planner, a1: u64) -> pleach::sliding::Planner { <pleach::sliding::Planner>::work(a0, a1) }
    fn solve<'own>(a0: &'own pleach::sliding::Planner, a1: &pleach::Manager, a2: &pleach::sliding::Instance) -> Result<pleach::sliding::Route, pleach::Error> { <pleach::sliding::Planner>::solve(a0, a1, a2) }
    fn traits_0(it: pleach::sliding::Planner) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod sliding_route {
    fn take_apart(it: pleach::sliding::Route) { match it { pleach::sliding::Route { moves: a0, score: a1, outcome: a2, .. } => { let _: Vec<pleach::sliding::Move> = a0;let _: u32 = a1;let _: pleach::sliding::Outcome = a2; } } }
    fn traits_0(it: pleach::sliding::Route) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sliding_tree_boards {
    fn take_apart(it: pleach::sliding::TreeBoards) { match it { pleach::sliding::TreeBoards { .. } => { } } }
    fn new(a0: &pleach::Manager, a1: usize, a2: pleach::sliding::Blank) -> Result<pleach::sliding::TreeBoards, pleach::Error> { <pleach::sliding::TreeBoards>::new(a0, a1, a2) }
    fn with_tiles_of(a0: &pleach::Manager, a1: &pleach::sliding::Board, a2: pleach::sliding::Blank) -> Result<pleach::sliding::TreeBoards, pleach::Error> { <pleach::sliding::TreeBoards>::with_tiles_of(a0, a1, a2) }
    fn pin<'own>(a0: &'own mut pleach::sliding::TreeBoards, a1: usize, a2: u8) -> Result<(), pleach::Error> { <pleach::sliding::TreeBoards>::pin(a0, a1, a2) }
    fn count<'own>(a0: &'own pleach::sliding::TreeBoards, a1: &pleach::Manager) -> Result<pleach::BigUint, pleach::Error> { <pleach::sliding::TreeBoards>::count(a0, a1) }
    fn search<'own>(a0: &'own pleach::sliding::TreeBoards, a1: &pleach::Manager, a2: u64, a3: impl FnMut(pleach::sliding::Board) -> bool) -> Result<(), pleach::Error> { <pleach::sliding::TreeBoards>::search(a0, a1, a2, a3) }
    fn traits_0(it: pleach::sliding::TreeBoards) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec { it }
}

#[rustfmt::skip]
mod sliding_read_moves {
    fn read_moves(a0: pleach::formats::Input<'_>) -> Result<Vec<pleach::sliding::Move>, pleach::formats::ReadError> { pleach::sliding::read_moves(a0) }
}

#[rustfmt::skip]
mod solver_branching {
    fn make_auto() -> pleach::solver::Branching { pleach::solver::Branching::Auto { } }
    fn make_input_order() -> pleach::solver::Branching { pleach::solver::Branching::InputOrder { } }
    fn make_smallest_domain() -> pleach::solver::Branching { pleach::solver::Branching::SmallestDomain { } }
    fn make_failure_weighted() -> pleach::solver::Branching { pleach::solver::Branching::FailureWeighted { } }
    fn make_largest_domain() -> pleach::solver::Branching { pleach::solver::Branching::LargestDomain { } }
    fn make_smallest_value() -> pleach::solver::Branching { pleach::solver::Branching::SmallestValue { } }
    fn make_largest_value() -> pleach::solver::Branching { pleach::solver::Branching::LargestValue { } }
    fn make_most_constraints() -> pleach::solver::Branching { pleach::solver::Branching::MostConstraints { } }
    fn make_smallest_domain_then_most_constraints() -> pleach::solver::Branching { pleach::solver::Branching::SmallestDomainThenMostConstraints { } }
    fn make_largest_regret() -> pleach::solver::Branching { pleach::solver::Branching::LargestRegret { } }
    fn take_apart(it: pleach::solver::Branching) { match it { pleach::solver::Branching::Auto { .. } => { } pleach::solver::Branching::InputOrder { .. } => { } pleach::solver::Branching::SmallestDomain { .. } => { } pleach::solver::Branching::FailureWeighted { .. } => { } pleach::solver::Branching::LargestDomain { .. } => { } pleach::solver::Branching::SmallestValue { .. } => { } pleach::solver::Branching::LargestValue { .. } => { } pleach::solver::Branching::MostConstraints { .. } => { } pleach::solver::Branching::SmallestDomainThenMostConstraints { .. } => { } pleach::solver::Branching::LargestRegret { .. } => { } _ => {} } }
    fn traits_0(it: pleach::solver::Branching) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod solver_choice {
    fn take_apart(it: pleach::solver::Choice) { match it { pleach::solver::Choice { var: a0, value: a1, is_taken: a2, .. } => { let _: pleach::solver::IntVar = a0;let _: i64 = a1;let _: bool = a2; } } }
    fn traits_0(it: pleach::solver::Choice) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod solver_choices {
    fn take_apart<'a>(it: pleach::solver::Choices<'a>) { match it { pleach::solver::Choices { .. } => { } } }
    fn has<'own>(a0: &'own pleach::solver::Choices<'_>, a1: pleach::solver::IntVar, a2: i64) -> bool { <pleach::solver::Choices<'_>>::has(a0, a1, a2) }
    fn is_open<'own>(a0: &'own pleach::solver::Choices<'_>, a1: pleach::solver::IntVar) -> bool { <pleach::solver::Choices<'_>>::is_open(a0, a1) }
    fn traits_0<'a>(it: pleach::solver::Choices<'a>) -> impl Unpin + Clone + Copy { it }
    fn traits_1<'any>(it: pleach::solver::Choices<'any>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod solver_compiled_model {
    fn take_apart(it: pleach::solver::CompiledModel) { match it { pleach::solver::CompiledModel { .. } => { } } }
    fn diagram<'own>(a0: &'own pleach::solver::CompiledModel) -> &'own pleach::Mdd { <pleach::solver::CompiledModel>::diagram(a0) }
    fn var<'own>(a0: &'own pleach::solver::CompiledModel, a1: pleach::solver::IntVar) -> Option<pleach::Var> { <pleach::solver::CompiledModel>::var(a0, a1) }
    fn value<'own>(a0: &'own pleach::solver::CompiledModel, a1: pleach::solver::IntVar, a2: u32) -> Option<i64> { <pleach::solver::CompiledModel>::value(a0, a1, a2) }
    fn traits_0(it: pleach::solver::CompiledModel) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod solver_domain {
    fn take_apart(it: pleach::solver::Domain) { match it { pleach::solver::Domain { .. } => { } } }
    fn complement<'own>(a0: &'own pleach::solver::Domain) -> pleach::solver::Domain { <pleach::solver::Domain>::complement(a0) }
    fn contains<'own>(a0: &'own pleach::solver::Domain, a1: i64) -> bool { <pleach::solver::Domain>::contains(a0, a1) }
    fn bounds<'own>(a0: &'own pleach::solver::Domain) -> Option<(i64, i64)> { <pleach::solver::Domain>::bounds(a0) }
    fn values<'own>(a0: &'own pleach::solver::Domain) -> impl Iterator<Item = i64> { <pleach::solver::Domain>::values(a0) }
    fn traits_0(it: pleach::solver::Domain) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Default + PartialEq + Eq + std::hash::Hash + std::fmt::Debug + std::iter::FromIterator<i64> + From<i64> + From<std::ops::RangeInclusive<i64>> + From<std::ops::Range<i64>> + From<std::ops::RangeFrom<i64>> + From<std::ops::RangeTo<i64>> + From<std::ops::RangeToInclusive<i64>> + From<std::ops::RangeFull> { it }
}

#[rustfmt::skip]
mod solver_int_var {
    fn take_apart(it: pleach::solver::IntVar) { match it { pleach::solver::IntVar { .. } => { } } }
    fn index(a0: pleach::solver::IntVar) -> usize { <pleach::solver::IntVar>::index(a0) }
    fn traits_0(it: pleach::solver::IntVar) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord + std::fmt::Debug + std::ops::Add<i64, Output = pleach::solver::Term> + std::ops::Sub<i64, Output = pleach::solver::Term> { it }
    fn traits_1(it: pleach::solver::Solution) -> impl std::ops::Index<pleach::solver::IntVar, Output = i64> { it }
    fn traits_2(it: pleach::solver::Term) -> impl From<pleach::solver::IntVar> { it }
}

#[rustfmt::skip]
mod solver_model {
    fn take_apart(it: pleach::solver::Model) { match it { pleach::solver::Model { .. } => { } } }
    fn post<'own>(a0: &'own mut pleach::solver::Model, a1: &pleach::Mdd, a2: impl IntoIterator<Item = (pleach::Var, impl Into<pleach::solver::Term>)>) -> Result<(), pleach::Error> { <pleach::solver::Model>::post(a0, a1, a2) }
    fn post_spec<'own>(a0: &'own mut pleach::solver::Model, a1: impl pleach::Spec + Send + 'static, a2: impl IntoIterator<Item = impl Into<pleach::solver::Term>>) -> Result<(), pleach::Error> { <pleach::solver::Model>::post_spec(a0, a1, a2) }
    fn post_lazily<'own>(a0: &'own mut pleach::solver::Model, a1: impl pleach::Spec + Send + 'static, a2: impl IntoIterator<Item = impl Into<pleach::solver::Term>>) -> Result<(), pleach::Error> { <pleach::solver::Model>::post_lazily(a0, a1, a2) }
    fn all_different<'own>(a0: &'own mut pleach::solver::Model, a1: impl IntoIterator<Item = impl Into<pleach::solver::Term>>) -> Result<(), pleach::Error> { <pleach::solver::Model>::all_different(a0, a1) }
    fn linear<'own>(a0: &'own mut pleach::solver::Model, a1: &[(i64, pleach::solver::IntVar)], a2: pleach::specs::Relation, a3: i64) -> Result<(), pleach::Error> { <pleach::solver::Model>::linear(a0, a1, a2, a3) }
    fn cumulative<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: &[pleach::solver::IntVar], a3: &[pleach::solver::IntVar], a4: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::cumulative(a0, a1, a2, a3, a4) }
    fn disjunctive<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: &[pleach::solver::IntVar]) -> Result<(), pleach::Error> { <pleach::solver::Model>::disjunctive(a0, a1, a2) }
    fn circuit<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: i64) -> Result<(), pleach::Error> { <pleach::solver::Model>::circuit(a0, a1, a2) }
    fn subcircuit<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: i64) -> Result<(), pleach::Error> { <pleach::solver::Model>::subcircuit(a0, a1, a2) }
    fn all_different_except<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: impl Into<pleach::solver::Domain>) -> Result<(), pleach::Error> { <pleach::solver::Model>::all_different_except(a0, a1, a2) }
    fn global_cardinality<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: &[(i64, pleach::solver::IntVar)]) -> Result<(), pleach::Error> { <pleach::solver::Model>::global_cardinality(a0, a1, a2) }
    fn lexicographic<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: &[pleach::solver::IntVar], a3: bool) -> Result<(), pleach::Error> { <pleach::solver::Model>::lexicographic(a0, a1, a2, a3) }
    fn sum_in<'own>(a0: &'own mut pleach::solver::Model, a1: &[(i64, pleach::solver::IntVar)], a2: impl Into<pleach::solver::Domain>) -> Result<(), pleach::Error> { <pleach::solver::Model>::sum_in(a0, a1, a2) }
    fn sum_iff<'own>(a0: &'own mut pleach::solver::Model, a1: &[(i64, pleach::solver::IntVar)], a2: impl Into<pleach::solver::Domain>, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::sum_iff(a0, a1, a2, a3) }
    fn sum_if<'own>(a0: &'own mut pleach::solver::Model, a1: &[(i64, pleach::solver::IntVar)], a2: impl Into<pleach::solver::Domain>, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::sum_if(a0, a1, a2, a3) }
    fn product<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: pleach::solver::IntVar, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::product(a0, a1, a2, a3) }
    fn quotient<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: pleach::solver::IntVar, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::quotient(a0, a1, a2, a3) }
    fn remainder<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: pleach::solver::IntVar, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::remainder(a0, a1, a2, a3) }
    fn power<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: pleach::solver::IntVar, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::power(a0, a1, a2, a3) }
    fn absolute<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::absolute(a0, a1, a2) }
    fn minimum<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::minimum(a0, a1, a2) }
    fn maximum<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::maximum(a0, a1, a2) }
    fn element<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: i64, a3: pleach::solver::IntVar, a4: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::element(a0, a1, a2, a3, a4) }
    fn table<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Result<(), pleach::Error> { <pleach::solver::Model>::table(a0, a1, a2) }
    fn automaton<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: u32, a3: impl IntoIterator<Item = (u32, i64, u32)>, a4: impl IntoIterator<Item = u32>) -> Result<(), pleach::Error> { <pleach::solver::Model>::automaton(a0, a1, a2, a3, a4) }
    fn parity<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar]) -> Result<(), pleach::Error> { <pleach::solver::Model>::parity(a0, a1) }
    fn sliding_sum<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: usize, a3: std::ops::RangeInclusive<i64>) -> Result<(), pleach::Error> { <pleach::solver::Model>::sliding_sum(a0, a1, a2, a3) }
    fn occurrences<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: i64, a3: pleach::solver::IntVar) -> Result<(), pleach::Error> { <pleach::solver::Model>::occurrences(a0, a1, a2, a3) }
    fn inverse<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: i64, a3: &[pleach::solver::IntVar], a4: i64) -> Result<(), pleach::Error> { <pleach::solver::Model>::inverse(a0, a1, a2, a3, a4) }
    fn new() -> pleach::solver::Model { <pleach::solver::Model>::new() }
    fn with_limits_of(a0: &pleach::Manager) -> pleach::solver::Model { <pleach::solver::Model>::with_limits_of(a0) }
    fn int_var<'own>(a0: &'own mut pleach::solver::Model, a1: impl IntoIterator<Item = i64>) -> Result<pleach::solver::IntVar, pleach::Error> { <pleach::solver::Model>::int_var(a0, a1) }
    fn int_vars<'own>(a0: &'own mut pleach::solver::Model, a1: usize, a2: impl IntoIterator<Item = i64>) -> Result<Vec<pleach::solver::IntVar>, pleach::Error> { <pleach::solver::Model>::int_vars(a0, a1, a2) }
    fn bool_var<'own>(a0: &'own mut pleach::solver::Model) -> Result<pleach::solver::IntVar, pleach::Error> { <pleach::solver::Model>::bool_var(a0) }
    fn var_in<'own>(a0: &'own mut pleach::solver::Model, a1: impl Into<pleach::solver::Domain>) -> Result<pleach::solver::IntVar, pleach::Error> { <pleach::solver::Model>::var_in(a0, a1) }
    fn restrict<'own>(a0: &'own mut pleach::solver::Model, a1: pleach::solver::IntVar, a2: impl Into<pleach::solver::Domain>) -> Result<(), pleach::Error> { <pleach::solver::Model>::restrict(a0, a1, a2) }
    fn domain<'own>(a0: &'own pleach::solver::Model, a1: pleach::solver::IntVar) -> Result<pleach::solver::Domain, pleach::Error> { <pleach::solver::Model>::domain(a0, a1) }
    fn show_only<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar]) -> Result<(), pleach::Error> { <pleach::solver::Model>::show_only(a0, a1) }
    fn branch_first<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar], a2: pleach::solver::Branching, a3: pleach::solver::ValueOrder) -> Result<(), pleach::Error> { <pleach::solver::Model>::branch_first(a0, a1, a2, a3) }
    fn suggest_order<'own>(a0: &'own mut pleach::solver::Model, a1: &[pleach::solver::IntVar]) -> Result<(), pleach::Error> { <pleach::solver::Model>::suggest_order(a0, a1) }
    fn solver<'own>(a0: &'own pleach::solver::Model) -> Result<pleach::solver::Solver, pleach::Error> { <pleach::solver::Model>::solver(a0) }
    fn count<'own>(a0: &'own pleach::solver::Model) -> Result<pleach::BigUint, pleach::Error> { <pleach::solver::Model>::count(a0) }
    fn compile<'own>(a0: &'own pleach::solver::Model, a1: &pleach::Manager, a2: pleach::Order) -> Result<pleach::solver::CompiledModel, pleach::Error> { <pleach::solver::Model>::compile(a0, a1, a2) }
    fn traits_0(it: pleach::solver::Model) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug + Default { it }
}

#[rustfmt::skip]
mod solver_optimum {
    fn take_apart(it: pleach::solver::Optimum) { match it { pleach::solver::Optimum { solution: a0, is_proved: a1, .. } => { let _: pleach::solver::Solution = a0;let _: bool = a1; } } }
    fn traits_0(it: pleach::solver::Optimum) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod solver_search_stats {
    fn take_apart(it: pleach::solver::SearchStats) { match it { pleach::solver::SearchStats { nodes: a0, failures: a1, propagations: a2, restarts: a3, .. } => { let _: u64 = a0;let _: u64 = a1;let _: u64 = a2;let _: u64 = a3; } } }
    fn traits_0(it: pleach::solver::SearchStats) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::ops::AddAssign { it }
}

#[rustfmt::skip]
mod solver_solution {
    fn take_apart(it: pleach::solver::Solution) { match it { pleach::solver::Solution { .. } => { } } }
    fn values<'own>(a0: &'own pleach::solver::Solution) -> &'own [i64] { <pleach::solver::Solution>::values(a0) }
    fn traits_0(it: pleach::solver::Solution) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord + std::fmt::Debug + std::ops::Index<pleach::solver::IntVar, Output = i64> { it }
}

#[rustfmt::skip]
mod solver_solutions {
    fn take_apart<'a>(it: pleach::solver::Solutions<'a>) { match it { pleach::solver::Solutions { .. } => { } } }
    fn traits_0<'a>(it: pleach::solver::Solutions<'a>) -> impl Send + Unpin { it }
    fn traits_1<'any>(it: pleach::solver::Solutions<'any>) -> impl std::fmt::Debug + Iterator<Item = Result<pleach::solver::Solution, pleach::Error>> + std::ops::Drop { it }
}

#[rustfmt::skip]
mod solver_solver {
    fn take_apart(it: pleach::solver::Solver) { match it { pleach::solver::Solver { .. } => { } } }
    fn explain<'own>(a0: &'own mut pleach::solver::Solver) -> Result<Option<Vec<pleach::solver::Choice>>, pleach::Error> { <pleach::solver::Solver>::explain(a0) }
    fn branching(a0: pleach::solver::Solver, a1: pleach::solver::Branching) -> pleach::solver::Solver { <pleach::solver::Solver>::branching(a0, a1) }
    fn branch_first<'own>(a0: &'own mut pleach::solver::Solver, a1: &[pleach::solver::IntVar], a2: pleach::solver::Branching, a3: pleach::solver::ValueOrder) -> Result<(), pleach::Error> { <pleach::solver::Solver>::branch_first(a0, a1, a2, a3) }
    fn seed(a0: pleach::solver::Solver, a1: u64) -> pleach::solver::Solver { <pleach::solver::Solver>::seed(a0, a1) }
    fn set_seed<'own>(a0: &'own mut pleach::solver::Solver, a1: u64) { <pleach::solver::Solver>::set_seed(a0, a1) }
    fn weigh_values<'own>(a0: &'own mut pleach::solver::Solver, a1: impl Fn(pleach::solver::Choices<'_>, pleach::solver::IntVar, i64) -> f64 + Send + 'static) { <pleach::solver::Solver>::weigh_values(a0, a1) }
    fn set_node_limit<'own>(a0: &'own mut pleach::solver::Solver, a1: u64) { <pleach::solver::Solver>::set_node_limit(a0, a1) }
    fn set_budget<'own>(a0: &'own mut pleach::solver::Solver, a1: &pleach::Budget) { <pleach::solver::Solver>::set_budget(a0, a1) }
    fn stats<'own>(a0: &'own pleach::solver::Solver) -> pleach::solver::SearchStats { <pleach::solver::Solver>::stats(a0) }
    fn assign<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar, a2: i64) -> Result<(), pleach::Error> { <pleach::solver::Solver>::assign(a0, a1, a2) }
    fn exclude<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar, a2: i64) -> Result<(), pleach::Error> { <pleach::solver::Solver>::exclude(a0, a1, a2) }
    fn push<'own>(a0: &'own mut pleach::solver::Solver) -> Result<(), pleach::Error> { <pleach::solver::Solver>::push(a0) }
    fn pop<'own>(a0: &'own mut pleach::solver::Solver) { <pleach::solver::Solver>::pop(a0) }
    fn reset<'own>(a0: &'own mut pleach::solver::Solver) { <pleach::solver::Solver>::reset(a0) }
    fn propagate<'own>(a0: &'own mut pleach::solver::Solver) -> Result<bool, pleach::Error> { <pleach::solver::Solver>::propagate(a0) }
    fn domain<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar) -> Result<Vec<i64>, pleach::Error> { <pleach::solver::Solver>::domain(a0, a1) }
    fn bounds<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar) -> Result<Option<(i64, i64)>, pleach::Error> { <pleach::solver::Solver>::bounds(a0, a1) }
    fn solutions<'own>(a0: &'own mut pleach::solver::Solver) -> pleach::solver::Solutions<'own> { <pleach::solver::Solver>::solutions(a0) }
    fn solve<'own>(a0: &'own mut pleach::solver::Solver) -> Result<Option<pleach::solver::Solution>, pleach::Error> { <pleach::solver::Solver>::solve(a0) }
    fn count_up_to<'own>(a0: &'own mut pleach::solver::Solver, a1: u64) -> Result<u64, pleach::Error> { <pleach::solver::Solver>::count_up_to(a0, a1) }
    fn count<'own>(a0: &'own mut pleach::solver::Solver) -> Result<pleach::BigUint, pleach::Error> { <pleach::solver::Solver>::count(a0) }
    fn compile<'own>(a0: &'own mut pleach::solver::Solver, a1: &pleach::Manager) -> Result<pleach::solver::CompiledModel, pleach::Error> { <pleach::solver::Solver>::compile(a0, a1) }
    fn minimize<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar) -> Result<Option<pleach::solver::Optimum>, pleach::Error> { <pleach::solver::Solver>::minimize(a0, a1) }
    fn maximize<'own>(a0: &'own mut pleach::solver::Solver, a1: pleach::solver::IntVar) -> Result<Option<pleach::solver::Optimum>, pleach::Error> { <pleach::solver::Solver>::maximize(a0, a1) }
    fn traits_0(it: pleach::solver::Solver) -> impl Send + Unpin + std::fmt::Debug { it }
}

#[rustfmt::skip]
mod solver_term {
    fn take_apart(it: pleach::solver::Term) { match it { pleach::solver::Term { .. } => { } } }
    fn traits_0(it: pleach::solver::Term) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + From<pleach::solver::IntVar> + std::ops::Add<i64, Output = pleach::solver::Term> + std::ops::Sub<i64, Output = pleach::solver::Term> { it }
    fn traits_1<'any, T: Into<pleach::solver::Term> + Copy>(it: pleach::solver::Term) -> impl From<&'any T> { it }
}

#[rustfmt::skip]
mod solver_value_order {
    fn make_smallest() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::Smallest { } }
    fn make_largest() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::Largest { } }
    fn make_median() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::Median { } }
    fn make_random() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::Random { } }
    fn make_middle() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::Middle { } }
    fn make_lower_half() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::LowerHalf { } }
    fn make_upper_half() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::UpperHalf { } }
    fn make_random_half() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::RandomHalf { } }
    fn make_first_range() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::FirstRange { } }
    fn make_not_smallest() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::NotSmallest { } }
    fn make_not_largest() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::NotLargest { } }
    fn make_not_median() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::NotMedian { } }
    fn make_not_random() -> pleach::solver::ValueOrder { pleach::solver::ValueOrder::NotRandom { } }
    fn take_apart(it: pleach::solver::ValueOrder) { match it { pleach::solver::ValueOrder::Smallest { .. } => { } pleach::solver::ValueOrder::Largest { .. } => { } pleach::solver::ValueOrder::Median { .. } => { } pleach::solver::ValueOrder::Random { .. } => { } pleach::solver::ValueOrder::Middle { .. } => { } pleach::solver::ValueOrder::LowerHalf { .. } => { } pleach::solver::ValueOrder::UpperHalf { .. } => { } pleach::solver::ValueOrder::RandomHalf { .. } => { } pleach::solver::ValueOrder::FirstRange { .. } => { } pleach::solver::ValueOrder::NotSmallest { .. } => { } pleach::solver::ValueOrder::NotLargest { .. } => { } pleach::solver::ValueOrder::NotMedian { .. } => { } pleach::solver::ValueOrder::NotRandom { .. } => { } _ => {} } }
    fn traits_0(it: pleach::solver::ValueOrder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod specs_all_different {
    fn take_apart(it: pleach::specs::AllDifferent) { match it { pleach::specs::AllDifferent { .. } => { } } }
    fn new(a0: &[pleach::Var]) -> pleach::specs::AllDifferent { <pleach::specs::AllDifferent>::new(a0) }
    fn traits_0(it: pleach::specs::AllDifferent) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = pleach::Words> { it }
}

#[rustfmt::skip]
mod specs_batch {
    fn take_apart<'a, S>(it: pleach::specs::Batch<'a, S>) { match it { pleach::specs::Batch { branches: a0, spare: a1, outcomes: a2, .. } => { let _: &'a mut [pleach::specs::Branch<S>] = a0;let _: &'a mut [pleach::specs::Branch<S>] = a1;let _: pleach::specs::Outcomes<'a, S> = a2; } } }
    fn traits_0<'a, S>(it: pleach::specs::Batch<'a, S>) -> impl Unpin { it }
}

#[rustfmt::skip]
mod specs_branch {
    fn take_apart<S>(it: pleach::specs::Branch<S>) { match it { pleach::specs::Branch { state: a0, .. } => { let _: S = a0; } } }
    fn traits_0<S>(it: pleach::specs::Branch<S>) -> impl Send where S: Send { it }
    fn traits_1<S>(it: pleach::specs::Branch<S>) -> impl Sync where S: Sync { it }
    fn traits_2<S>(it: pleach::specs::Branch<S>) -> impl Unpin where S: Unpin { it }
    fn traits_3<S>(it: pleach::specs::Branch<S>) -> impl std::panic::UnwindSafe where S: std::panic::UnwindSafe { it }
    fn traits_4<S>(it: pleach::specs::Branch<S>) -> impl std::panic::RefUnwindSafe where S: std::panic::RefUnwindSafe { it }
    fn traits_5<S: Clone>(it: pleach::specs::Branch<S>) -> impl Clone { it }
    fn traits_6<S: std::fmt::Debug>(it: pleach::specs::Branch<S>) -> impl std::fmt::Debug { it }
}

#[rustfmt::skip]
mod specs_cardinality {
    fn take_apart(it: pleach::specs::Cardinality) { match it { pleach::specs::Cardinality { .. } => { } } }
    fn exactly(a0: &[pleach::Var], a1: usize) -> pleach::specs::Cardinality { <pleach::specs::Cardinality>::exactly(a0, a1) }
    fn at_most(a0: &[pleach::Var], a1: usize) -> pleach::specs::Cardinality { <pleach::specs::Cardinality>::at_most(a0, a1) }
    fn at_least(a0: &[pleach::Var], a1: usize) -> pleach::specs::Cardinality { <pleach::specs::Cardinality>::at_least(a0, a1) }
    fn traits_0(it: pleach::specs::Cardinality) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = u32> { it }
}

#[rustfmt::skip]
mod specs_intersection {
    fn take_apart<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) { match it { pleach::specs::Intersection { .. } => { } } }
    fn new<A: pleach::Spec, B: pleach::Spec>(a0: A, a1: B) -> Result<pleach::specs::Intersection<A, B>, pleach::Error> { <pleach::specs::Intersection<A, B>>::new(a0, a1) }
    fn traits_0<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) -> impl Send where A: Send, B: Send { it }
    fn traits_1<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) -> impl Sync + std::fmt::Debug + pleach::Spec { it }
    fn traits_2<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) -> impl Unpin where A: Unpin, A::State: Unpin, B: Unpin, B::State: Unpin { it }
    fn traits_3<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) -> impl std::panic::UnwindSafe where A: std::panic::UnwindSafe, A::State: std::panic::UnwindSafe, B: std::panic::UnwindSafe, B::State: std::panic::UnwindSafe { it }
    fn traits_4<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Intersection<A, B>) -> impl std::panic::RefUnwindSafe where A: std::panic::RefUnwindSafe, A::State: std::panic::RefUnwindSafe, B: std::panic::RefUnwindSafe, B::State: std::panic::RefUnwindSafe { it }
}

#[rustfmt::skip]
mod specs_linear {
    fn take_apart(it: pleach::specs::Linear) { match it { pleach::specs::Linear { .. } => { } } }
    fn new(a0: &[(i64, pleach::Var)], a1: pleach::specs::Relation, a2: impl Into<i128>) -> pleach::specs::Linear { <pleach::specs::Linear>::new(a0, a1, a2) }
    fn traits_0(it: pleach::specs::Linear) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = i128> { it }
}

#[rustfmt::skip]
mod specs_outcomes {
    fn take_apart<'a, S>(it: pleach::specs::Outcomes<'a, S>) { match it { pleach::specs::Outcomes { .. } => { } } }
    fn report<'own, S>(a0: &'own mut pleach::specs::Outcomes<'_, S>, a1: pleach::Step, a2: &[pleach::specs::Branch<S>]) -> Result<(), pleach::Error> { <pleach::specs::Outcomes<'_, S>>::report(a0, a1, a2) }
    fn traits_0<'a, S>(it: pleach::specs::Outcomes<'a, S>) -> impl Unpin { it }
}

#[rustfmt::skip]
mod specs_queens {
    fn take_apart(it: pleach::specs::Queens) { match it { pleach::specs::Queens { .. } => { } } }
    fn new(a0: &[pleach::Var]) -> Result<pleach::specs::Queens, pleach::Error> { <pleach::specs::Queens>::new(a0) }
    fn traits_0(it: pleach::specs::Queens) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = (u32, u32, u32)> { it }
}

#[rustfmt::skip]
mod specs_regular {
    fn take_apart(it: pleach::specs::Regular) { match it { pleach::specs::Regular { .. } => { } } }
    fn new(a0: &[pleach::Var], a1: u32, a2: impl IntoIterator<Item = (u32, u32, u32)>, a3: impl IntoIterator<Item = u32>) -> Result<pleach::specs::Regular, pleach::Error> { <pleach::specs::Regular>::new(a0, a1, a2, a3) }
    fn traits_0(it: pleach::specs::Regular) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = u32> { it }
}

#[rustfmt::skip]
mod specs_relation {
    fn make_equal() -> pleach::specs::Relation { pleach::specs::Relation::Equal { } }
    fn make_not_equal() -> pleach::specs::Relation { pleach::specs::Relation::NotEqual { } }
    fn make_at_most() -> pleach::specs::Relation { pleach::specs::Relation::AtMost { } }
    fn make_at_least() -> pleach::specs::Relation { pleach::specs::Relation::AtLeast { } }
    fn take_apart(it: pleach::specs::Relation) { match it { pleach::specs::Relation::Equal { .. } => { } pleach::specs::Relation::NotEqual { .. } => { } pleach::specs::Relation::AtMost { .. } => { } pleach::specs::Relation::AtLeast { .. } => { } _ => {} } }
    fn traits_0(it: pleach::specs::Relation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}

#[rustfmt::skip]
mod specs_table {
    fn take_apart(it: pleach::specs::Table) { match it { pleach::specs::Table { .. } => { } } }
    fn new(a0: &[pleach::Var], a1: impl IntoIterator<Item = impl AsRef<[u32]>>) -> Result<pleach::specs::Table, pleach::Error> { <pleach::specs::Table>::new(a0, a1) }
    fn traits_0(it: pleach::specs::Table) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = (u32, u32)> { it }
}

#[rustfmt::skip]
mod specs_union {
    fn take_apart<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) { match it { pleach::specs::Union { .. } => { } } }
    fn new<A: pleach::Spec, B: pleach::Spec>(a0: A, a1: B) -> Result<pleach::specs::Union<A, B>, pleach::Error> { <pleach::specs::Union<A, B>>::new(a0, a1) }
    fn traits_0<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) -> impl Send where A: Send, B: Send { it }
    fn traits_1<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) -> impl Sync + std::fmt::Debug + pleach::Spec { it }
    fn traits_2<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) -> impl Unpin where A: Unpin, A::State: Unpin, B: Unpin, B::State: Unpin { it }
    fn traits_3<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) -> impl std::panic::UnwindSafe where A: std::panic::UnwindSafe, A::State: std::panic::UnwindSafe, B: std::panic::UnwindSafe, B::State: std::panic::UnwindSafe { it }
    fn traits_4<A: pleach::Spec, B: pleach::Spec>(it: pleach::specs::Union<A, B>) -> impl std::panic::RefUnwindSafe where A: std::panic::RefUnwindSafe, A::State: std::panic::RefUnwindSafe, B: std::panic::RefUnwindSafe, B::State: std::panic::RefUnwindSafe { it }
}

#[rustfmt::skip]
mod specs_value_counts {
    fn take_apart(it: pleach::specs::ValueCounts) { match it { pleach::specs::ValueCounts { .. } => { } } }
    fn new(a0: &[pleach::Var], a1: impl IntoIterator<Item = (u32, std::ops::RangeInclusive<usize>)>) -> Result<pleach::specs::ValueCounts, pleach::Error> { <pleach::specs::ValueCounts>::new(a0, a1) }
    fn traits_0(it: pleach::specs::ValueCounts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + pleach::Spec<State = pleach::Words> { it }
}

#[rustfmt::skip]
mod sudoku_answer {
    fn make_none() -> pleach::sudoku::Answer { pleach::sudoku::Answer::None { } }
    fn make_unique(a0: pleach::sudoku::Grid) -> pleach::sudoku::Answer { pleach::sudoku::Answer::Unique { 0: a0 } }
    fn make_multiple(a0: pleach::sudoku::Grid) -> pleach::sudoku::Answer { pleach::sudoku::Answer::Multiple { 0: a0 } }
    fn take_apart(it: pleach::sudoku::Answer) { match it { pleach::sudoku::Answer::None { .. } => { } pleach::sudoku::Answer::Unique { 0: a0, .. } => { let _: pleach::sudoku::Grid = a0; } pleach::sudoku::Answer::Multiple { 0: a0, .. } => { let _: pleach::sudoku::Grid = a0; } } }
    fn traits_0(it: pleach::sudoku::Answer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod sudoku_clash {
    fn take_apart(it: pleach::sudoku::Clash) { match it { pleach::sudoku::Clash { .. } => { } } }
    fn cells<'own>(a0: &'own pleach::sudoku::Clash) -> [usize; 2] { <pleach::sudoku::Clash>::cells(a0) }
    fn traits_0(it: pleach::sudoku::Clash) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sudoku_grid {
    fn take_apart(it: pleach::sudoku::Grid) { match it { pleach::sudoku::Grid { .. } => { } } }
    fn new(a0: &[u8]) -> Result<pleach::sudoku::Grid, pleach::Error> { <pleach::sudoku::Grid>::new(a0) }
    fn size<'own>(a0: &'own pleach::sudoku::Grid) -> usize { <pleach::sudoku::Grid>::size(a0) }
    fn value<'own>(a0: &'own pleach::sudoku::Grid, a1: usize) -> Option<u8> { <pleach::sudoku::Grid>::value(a0, a1) }
    fn candidates<'own>(a0: &'own pleach::sudoku::Grid, a1: usize) -> impl Iterator<Item = u8> + use<> { <pleach::sudoku::Grid>::candidates(a0, a1) }
    fn line<'own>(a0: &'own pleach::sudoku::Grid) -> Option<u64> { <pleach::sudoku::Grid>::line(a0) }
    fn traits_0(it: pleach::sudoku::Grid) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }
}

#[rustfmt::skip]
mod sudoku_puzzles {
    fn take_apart<'a>(it: pleach::sudoku::Puzzles<'a>) { match it { pleach::sudoku::Puzzles { .. } => { } } }
    fn new<'a>(a0: pleach::formats::Input<'a>) -> pleach::sudoku::Puzzles<'a> { <pleach::sudoku::Puzzles<'a>>::new(a0) }
    fn traits_0<'a>(it: pleach::sudoku::Puzzles<'a>) -> impl Send + Unpin + std::fmt::Debug { it }
    fn traits_1<'any>(it: pleach::sudoku::Puzzles<'any>) -> impl Iterator<Item = Result<pleach::sudoku::Grid, pleach::formats::ReadError>> { it }
}

#[rustfmt::skip]
mod sudoku_rules {
    fn take_apart(it: pleach::sudoku::Rules) { match it { pleach::sudoku::Rules { .. } => { } } }
    fn standard(a0: usize) -> Result<pleach::sudoku::Rules, pleach::Error> { <pleach::sudoku::Rules>::standard(a0) }
    fn irregular(a0: usize, a1: &[usize]) -> Result<pleach::sudoku::Rules, pleach::Error> { <pleach::sudoku::Rules>::irregular(a0, a1) }
    fn with_region(a0: pleach::sudoku::Rules, a1: impl IntoIterator<Item = usize>) -> Result<pleach::sudoku::Rules, pleach::Error> { <pleach::sudoku::Rules>::with_region(a0, a1) }
    fn with_diagonals(a0: pleach::sudoku::Rules) -> pleach::sudoku::Rules { <pleach::sudoku::Rules>::with_diagonals(a0) }
    fn regions<'own>(a0: &'own pleach::sudoku::Rules) -> impl Iterator<Item = &'own [usize]> { <pleach::sudoku::Rules>::regions(a0) }
    fn clash<'own>(a0: &'own pleach::sudoku::Rules, a1: &pleach::sudoku::Grid) -> Option<pleach::sudoku::Clash> { <pleach::sudoku::Rules>::clash(a0, a1) }
    fn model<'own>(a0: &'own pleach::sudoku::Rules, a1: &pleach::Manager) -> Result<(pleach::solver::Model, Vec<pleach::solver::IntVar>), pleach::Error> { <pleach::sudoku::Rules>::model(a0, a1) }
    fn traits_0(it: pleach::sudoku::Rules) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}

#[rustfmt::skip]
mod sudoku_sudoku_solver {
    fn take_apart(it: pleach::sudoku::SudokuSolver) { match it { pleach::sudoku::SudokuSolver { .. } => { } } }
    fn new(a0: pleach::sudoku::Rules, a1: &pleach::Manager) -> Result<pleach::sudoku::SudokuSolver, pleach::Error> { <pleach::sudoku::SudokuSolver>::new(a0, a1) }
    fn branching(a0: pleach::sudoku::SudokuSolver, a1: pleach::solver::Branching) -> pleach::sudoku::SudokuSolver { <pleach::sudoku::SudokuSolver>::branching(a0, a1) }
    fn rules<'own>(a0: &'own pleach::sudoku::SudokuSolver) -> &'own pleach::sudoku::Rules { <pleach::sudoku::SudokuSolver>::rules(a0) }
    fn stats<'own>(a0: &'own pleach::sudoku::SudokuSolver) -> pleach::solver::SearchStats { <pleach::sudoku::SudokuSolver>::stats(a0) }
    fn solve<'own>(a0: &'own mut pleach::sudoku::SudokuSolver, a1: &pleach::sudoku::Grid) -> Result<pleach::sudoku::Answer, pleach::Error> { <pleach::sudoku::SudokuSolver>::solve(a0, a1) }
    fn count<'own>(a0: &'own mut pleach::sudoku::SudokuSolver, a1: &pleach::sudoku::Grid) -> Result<pleach::BigUint, pleach::Error> { <pleach::sudoku::SudokuSolver>::count(a0, a1) }
    fn count_up_to<'own>(a0: &'own mut pleach::sudoku::SudokuSolver, a1: &pleach::sudoku::Grid, a2: u64) -> Result<u64, pleach::Error> { <pleach::sudoku::SudokuSolver>::count_up_to(a0, a1, a2) }
    fn compile<'own>(a0: &'own mut pleach::sudoku::SudokuSolver, a1: &pleach::sudoku::Grid, a2: &pleach::Manager) -> Result<pleach::solver::CompiledModel, pleach::Error> { <pleach::sudoku::SudokuSolver>::compile(a0, a1, a2) }
    fn traits_0(it: pleach::sudoku::SudokuSolver) -> impl Send + Unpin + std::fmt::Debug { it }
}
