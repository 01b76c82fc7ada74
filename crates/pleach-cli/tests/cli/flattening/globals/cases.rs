//! Calls of globals over `x = [a, b, c, d]`, each from 0 to 3, and what they mean.
//!
//! `helpers.mzn` reads a value as a Boolean, as a set whose bits are its members, or as an optional
//! value that is absent at 0.

#[derive(Clone, Copy)]
pub(super) struct Case(pub(super) &'static str, pub(super) fn([i32; 4]) -> bool);

fn times(items: &[i32], value: i32) -> i32 {
    items.iter().filter(|&&item| item == value).count() as i32
}

fn distinct_but(items: &[i32], free: &[i32]) -> bool {
    items.iter().all(|item| free.contains(item) || times(items, *item) == 1)
}

fn place_of(items: &[i32], value: i32) -> i32 {
    items.iter().position(|&item| item == value).map_or(0, |place| place as i32 + 1)
}

fn sorted<const N: usize>(mut items: [i32; N]) -> [i32; N] {
    items.sort_unstable();
    items
}

fn precedes(first: i32, second: i32, items: &[i32]) -> bool {
    place_of(items, second) == 0 || (1..place_of(items, second)).contains(&place_of(items, first))
}

/// Whether two intervals, each a start and a length, have no inner point in common.
fn apart(start: i32, length: i32, other: i32, other_length: i32) -> bool {
    start + length <= other || other + other_length <= start
}

/// Whether tasks, each a start, a length and a use, never use more than `most`.
fn fit(tasks: &[(i32, i32, i32)], most: i32) -> bool {
    let running = |time| tasks.iter().filter(move |task| (task.0..task.0 + task.1).contains(&time));
    (0..9).all(|time| running(time).map(|task| task.2).sum::<i32>() <= most)
}

fn load(bins: [i32; 3], bin: i32) -> i32 {
    (0..3).filter(|&item| bins[item] == bin).map(|item| [1, 2, 2][item]).sum()
}

/// Whether the values that are not their own place form one cycle, and how many they are.
fn cycle(next: [i32; 4]) -> Option<usize> {
    let moved = Vec::from_iter((0..4).filter(|&place| next[place] != place as i32));
    let Some(&first) = moved.first() else { return Some(0) };
    let walk = std::iter::successors(Some(first), |&place| Some(next[place] as usize));
    let length = walk.skip(1).take(4).position(|place| place == first)? + 1;
    (length == moved.len() && distinct_but(&next, &[])).then_some(length)
}

/// The place of a set in MiniZinc's order: {}, {1}, {1, 2}, {2}.
fn rank(set: i32) -> i32 {
    [0, 1, 3, 2][set as usize]
}

/// The bits of the set that has 2 for the low bit of a value, and 4 for the high one.
fn spread(value: i32) -> i32 {
    value % 2 * 2 + value / 2 * 8
}

fn members(set: i32) -> Vec<i32> {
    (1..5).filter(|member| set >> (member - 1) & 1 == 1).collect()
}

/// A write outside the array changes nothing.
fn written(mut items: [i32; 2], place: i32, value: i32) -> [i32; 2] {
    if let 1 | 2 = place {
        items[place as usize - 1] = value;
    }
    items
}

/// Words over 1 to 3 with no 3 after a 2, which do not end in 2.
fn accepted(word: &[i32]) -> bool {
    !word.contains(&0) && word.windows(2).all(|pair| pair != [2, 3]) && word.last() != Some(&2)
}

#[rustfmt::skip]
pub(super) const GLOBALS: &[Case] = &[
    Case("all_different(x)", |x| distinct_but(&x, &[])),
    Case("all_different([bag(a), bag(b), bag(c)])", |x| distinct_but(&x[..3], &[])),
    Case("all_different([maybe(v) | v in x])", |x| distinct_but(&x, &[0])),
    Case("all_different_except(x, {1, 2})", |x| distinct_but(&x, &[1, 2])),
    Case("all_different_except_0(x)", |x| distinct_but(&x, &[0])),
    Case("all_disjoint([bag(a), bag(b), bag(c)])", |[a, b, c, _]| a & b == 0 && (a | b) & c == 0),
    Case("all_equal([a, b, c])", |[a, b, c, _]| a == b && b == c),
    Case("all_equal([bag(a), bag(b), bag(c)])", |[a, b, c, _]| a == b && b == c),
    Case("among(d, [a, b, c], {1, 3})", |[a, b, c, d]| d == a % 2 + b % 2 + c % 2),
    Case("arg_min([a, b, c]) = d", |[a, b, c, d]| d == place_of(&[a, b, c], a.min(b).min(c))),
    Case("arg_max([a, b, c]) = d", |[a, b, c, d]| d == place_of(&[a, b, c], a.max(b).max(c))),
    Case("arg_max([odd(a), odd(b), odd(c)]) = d", |[a, b, c, d]| d == place_of(&[a % 2, b % 2, c % 2], 1).max(1)),
    Case("minimum_arg([a, b, c], d)", |[a, b, c, d]| d == place_of(&[a, b, c], a.min(b).min(c))),
    Case("maximum_arg([a, b, c], d)", |[a, b, c, d]| d == place_of(&[a, b, c], a.max(b).max(c))),
    Case("arg_sort([a, b], [c, d])", |[a, b, c, d]| [c, d] == if a <= b { [1, 2] } else { [2, 1] }),
    Case("at_least(2, x, 1)", |x| times(&x, 1) >= 2),
    Case("at_most(1, x, 1)", |x| times(&x, 1) <= 1),
    Case("exactly(2, x, 3)", |x| times(&x, 3) == 2),
    Case("at_least(2, [bag(v) | v in x], {1})", |x| times(&x, 1) >= 2),
    Case("at_most(1, [bag(v) | v in x], {2})", |x| times(&x, 2) <= 1),
    Case("exactly(2, [bag(v) | v in x], {1, 2})", |x| times(&x, 3) == 2),
    Case("at_most1([bag(v) | v in x])", |x| times(&x, 3) <= 1),
    Case("bin_packing(3, [a, b, c], [1, 2, 2])", |[a, b, c, _]| (0..4).all(|bin| load([a, b, c], bin) <= 3)),
    Case("bin_packing_capa([2, 3], [a, b, c], [1, 2, 2])", |[a, b, c, _]| [load([a, b, c], 1), load([a, b, c], 2)] == [2, 3]),
    Case("bin_packing_load([d, 2], [a, b, c], [1, 2, 2])", |[a, b, c, d]| d == 3 && [load([a, b, c], 1), load([a, b, c], 2)] == [3, 2]),
    Case("count([a, b, c], 1, d)", |x| times(&x[..3], 1) == x[3]),
    Case("count([a, b], c, d)", |x| times(&x[..2], x[2]) == x[3]),
    Case("count(x, 2) > 1", |x| times(&x, 2) > 1),
    Case("count_neq([a, b], c, d)", |x| times(&x[..2], x[2]) != x[3]),
    Case("count_lt([a, b, c], 1, d)", |x| x[3] < times(&x[..3], 1)),
    Case("count_leq([a, b, c], 1, d)", |x| x[3] <= times(&x[..3], 1)),
    Case("count_gt([a, b, c], 1, d)", |x| x[3] > times(&x[..3], 1)),
    Case("count_geq([a, b, c], 1, d)", |x| x[3] >= times(&x[..3], 1)),
    Case("cumulative([a, b, c], [2, 2, 1], [1, 2, 1], d)", |[a, b, c, d]| fit(&[(a, 2, 1), (b, 2, 2), (c, 1, 1)], d)),
    Case("cumulative([a, b, 1], [c, 2, 1], [2, d, 1], 3)", |[a, b, c, d]| fit(&[(a, c, 2), (b, 2, d), (1, 1, 1)], 3)),
    Case("cumulative([maybe(a), maybe(b), c], [2, 2, 1], [1, 2, 1], 2)", |[a, b, c, _]| fit(&[(a, 2, a.min(1)), (b, 2, 2 * b.min(1)), (c, 1, 1)], 2)),
    Case("increasing(x)", |x| x.is_sorted()),
    Case("increasing([odd(v) | v in x])", |x| x.is_sorted_by_key(|v| v % 2)),
    Case("increasing([bag(a), bag(b), bag(c)])", |x| x[..3].is_sorted_by_key(|&v| rank(v))),
    Case("decreasing(x)", |x| x.is_sorted_by_key(|v| -v)),
    Case("strictly_increasing([a, b, c])", |[a, b, c, _]| a < b && b < c),
    Case("strictly_decreasing([a, b, c])", |[a, b, c, _]| a > b && b > c),
    Case("diffn([a, b], [c, d], [2, 1], [1, 2])", |[a, b, c, d]| apart(a, 2, b, 1) || apart(c, 1, d, 2)),
    Case("diffn([a, b], [c, 1], [d, 2], [1, 2])", |[a, b, c, d]| apart(a, d, b, 2) || apart(c, 1, 1, 2)),
    Case("diffn_nonstrict([a, b], [c, 1], [d, 2], [1, 2])", |[a, b, c, d]| d == 0 || apart(a, d, b, 2) || apart(c, 1, 1, 2)),
    Case("diffn_k([| a, c | b, d |], [| 2, 1 | 1, 2 |])", |[a, b, c, d]| apart(a, 2, b, 1) || apart(c, 1, d, 2)),
    Case("diffn_nonstrict_k([| a, c | b, d |], [| 2, 1 | 1, 2 |])", |[a, b, c, d]| apart(a, 2, b, 1) || apart(c, 1, d, 2)),
    Case("disjoint(bag(a), bag(b))", |[a, b, ..]| a & b == 0),
    Case("disjunctive([a, b], [c, d])", |[a, b, c, d]| c == 0 || d == 0 || apart(a, c, b, d)),
    Case("disjunctive_strict([a, b], [c, d])", |[a, b, c, d]| apart(a, c, b, d)),
    Case("disjunctive([maybe(a), maybe(b)], [c, 2])", |[a, b, c, _]| a * b * c == 0 || apart(a, c, b, 2)),
    Case("disjunctive_strict([maybe(a), maybe(b)], [c, 2])", |[a, b, c, _]| a * b == 0 || apart(a, c, b, 2)),
    Case("distribute([c, 1], [d, 2], [a, b, 1])", |[a, b, c, d]| times(&[a, b, 1], d) == c && times(&[a, b], 2) == 1),
    Case("element(a, [b, c], d)", |[a, b, c, d]| a == 1 && b == d || a == 2 && c == d),
    Case("element(a, [odd(b), odd(c)], odd(d))", |[a, b, c, d]| (a == 1 && b % 2 == 1 || a == 2 && c % 2 == 1) == (d % 2 == 1)),
    Case("geost(1, [| 2 | 1 |], [| 0 | 0 |], [{1}, {2}], [| a | b |], [1 + odd(c), 1])", |[a, b, c, _]| apart(a, 2 - c % 2, b, 2)),
    Case("geost_bb(1, [| 2 |], [| 0 |], [{1}], [| a | b |], [1, 1], [c], [d + 2])", |[a, b, c, d]| apart(a, 2, b, 2) && c <= a.min(b) && a.max(b) <= d),
    Case("geost_smallest_bb(1, [| 2 |], [| 0 |], [{1}], [| a | b |], [1, 1], [c], [d + 2])", |[a, b, c, d]| apart(a, 2, b, 2) && c == a.min(b) && a.max(b) == d),
    Case("global_cardinality([a, b, c], [1, 2], [d, 1])", |x| times(&x[..3], 1) == x[3] && times(&x[..3], 2) == 1),
    Case("global_cardinality([a, b, c], [1, 2])[1] = d", |x| times(&x[..3], 1) == x[3]),
    Case("global_cardinality(x, [1, 2], [1, 0], [2, 1])", |x| (1..3).contains(&times(&x, 1)) && times(&x, 2) < 2),
    Case("global_cardinality([maybe(a), maybe(b), c], [0, 1], [d, 1])", |x| times(&x[2..3], 0) == x[3] && times(&x[..3], 1) == 1),
    Case("global_cardinality_closed([a, b, c], [1, 2], [d, 1])", |[a, b, c, d]| sorted([a, b, c, d]) == [1, 1, 2, 2] && d == 2),
    Case("global_cardinality_closed(x, [1, 2], [1, 0], [3, 2])", |x| times(&x, 1) + times(&x, 2) == 4 && (1..3).contains(&times(&x, 2))),
    Case("global_cardinality_low_up(x, [1, 2], [1, 0], [2, 1])", |x| (1..3).contains(&times(&x, 1)) && times(&x, 2) < 2),
    Case("global_cardinality_low_up_closed(x, [1, 2], [1, 0], [3, 2])", |x| times(&x, 1) + times(&x, 2) == 4 && (1..3).contains(&times(&x, 2))),
    Case("int_set_channel([a, b], [bag(c), bag(d)])", |[a, b, c, d]| c + d == 3 && c & d == 0 && [a, b] == [2 - c % 2, 2 - c / 2]),
    Case("inverse([a, b], [c, d])", |x| x == [1, 2, 1, 2] || x == [2, 1, 2, 1]),
    Case("inverse(array1d(0..3, x), array1d(0..3, x))", |x| (0..4).all(|place| x[x[place] as usize] == place as i32)),
    Case("inverse_in_range([a, b], [c, d])", |[a, b, c, d]| (0..4).all(|pair| ([a, b][pair / 2] == pair as i32 % 2 + 1) == ([c, d][pair % 2] == pair as i32 / 2 + 1))),
    Case("inverse_set([bag(a), bag(b)], [bag(c), bag(d)])", |[a, b, c, d]| c == a % 2 + b % 2 * 2 && d == a / 2 + b / 2 * 2),
    Case("knapsack([1, 2], [2, 1], [a, b], c, d)", |[a, b, c, d]| c == a + 2 * b && d == 2 * a + b),
    Case("lex_less([a, b], [c, d])", |[a, b, c, d]| [a, b] < [c, d]),
    Case("lex_less([a, b], [c, d, 0])", |[a, b, c, d]| [a, b] <= [c, d]),
    Case("lex_lesseq([a, b], [c, d])", |[a, b, c, d]| [a, b] <= [c, d]),
    Case("lex_lesseq([a, b, 0], [c, d])", |[a, b, c, d]| [a, b] < [c, d]),
    Case("lex_greater([a, b], [c, d])", |[a, b, c, d]| [a, b] > [c, d]),
    Case("lex_greatereq([a, b], [c, d])", |[a, b, c, d]| [a, b] >= [c, d]),
    Case("lex_less([big(a), odd(a)], [big(b), odd(b)])", |[a, b, ..]| a < b),
    Case("lex_lesseq([big(a), odd(a)], [big(b), odd(b)])", |[a, b, ..]| a <= b),
    Case("lex_less([bag(a), bag(b)], [bag(c), bag(d)])", |[a, b, c, d]| [a, b].map(rank) < [c, d].map(rank)),
    Case("lex_lesseq([bag(a), bag(b)], [bag(c), bag(d)])", |[a, b, c, d]| [a, b].map(rank) <= [c, d].map(rank)),
    Case("lex_chain_less([| a, b | c, d |])", |[a, b, c, d]| [a, c] < [b, d]),
    Case("lex_chain_lesseq([| a, b | c, d |])", |[a, b, c, d]| [a, c] <= [b, d]),
    Case("lex_chain_greater([| a, b | c, d |])", |[a, b, c, d]| [a, c] > [b, d]),
    Case("lex_chain_greatereq([| a, b | c, d |])", |[a, b, c, d]| [a, c] >= [b, d]),
    Case("lex_chain_lesseq_orbitope([| odd(a), odd(b) | odd(c), odd(d) |], 0)", |[a, b, c, d]| [a % 2, c % 2] <= [b % 2, d % 2]),
    Case("lex_chain_greatereq_orbitope([| odd(a), odd(b) | odd(c), odd(d) |], 0)", |[a, b, c, d]| [a % 2, c % 2] >= [b % 2, d % 2]),
    Case("lex2([| a, b | c, d |])", |[a, b, c, d]| [a, b] <= [c, d] && [a, c] <= [b, d]),
    Case("lex2_strict([| a, b | c, d |])", |[a, b, c, d]| [a, b] < [c, d] && [a, c] < [b, d]),
    Case("strict_lex2([| a, b | c, d |])", |[a, b, c, d]| [a, b] < [c, d] && [a, c] < [b, d]),
    Case("link_set_to_booleans(bag(a), [odd(b), odd(c)])", |[a, b, c, _]| a == b % 2 + c % 2 * 2),
    Case("maximum(d, [a, b, c])", |[a, b, c, d]| d == a.max(b).max(c)),
    Case("minimum(d, [a, b, c])", |[a, b, c, d]| d == a.min(b).min(c)),
    Case("mdd([a, b], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0, 1}, {3}, {2}, {0, 3}], [2, 3, 0, 0])", |[a, b, ..]| a < 2 && b == 2 || a == 3 && b % 3 == 0),
    Case("mdd_nondet([a, b], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0, 1}, {1}, {2}, {0, 3}], [2, 3, 0, 0])", |[a, b, ..]| a < 2 && b == 2 || a == 1 && b % 3 == 0),
    Case("member([a, b, c], d)", |x| x[..3].contains(&x[3])),
    Case("member([odd(a), odd(b)], odd(c))", |[a, b, c, _]| [a % 2, b % 2].contains(&(c % 2))),
    Case("member([bag(a), bag(b)], bag(c))", |x| x[..2].contains(&x[2])),
    Case("member(bag(a), b)", |[a, b, ..]| (1..3).contains(&b) && a & b != 0),
    Case("network_flow([| 1, 2 | 2, 3 | 1, 3 |], [3, 0, -3], [a, b, c])", |[a, b, c, _]| a == b && a + c == 3),
    Case("network_flow_cost([| 1, 2 | 2, 3 | 1, 3 |], [2, 0, -2], [1, 1, 1], [a, b, c], d)", |[a, b, c, d]| a == b && a + c == 2 && d == a + b + c),
    Case("nvalue(d, [a, b, c])", |x| (0..4).filter(|value| x[..3].contains(value)).count() as i32 == x[3]),
    Case("partition_set([bag(a), bag(b)], 1..2)", |[a, b, ..]| a ^ b == 3),
    Case("range([1 + odd(a), 1 + odd(b)], bag(c), bag(d))", |[a, b, c, d]| d == (c % 2) << (a % 2) | (c / 2) << (b % 2)),
    Case("roots([a, b], bag(c), bag(d))", |[a, b, c, d]| [c % 2 == 1, c > 1] == [a, b].map(|v| v < 3 && d & v != 0)),
    Case("regular(x, 2, 3, [| 1, 2, 1 | 1, 2, 0 |], 1, {1})", |x| accepted(&x)),
    Case("regular(x, 2, 0..2, array2d(1..2, 0..2, [1, 2, 1, 1, 2, 0]), 1, {1})", |x| !x.contains(&3) && accepted(&x.map(|v| v + 1))),
    Case("sliding_sum(2, 4, 2, x)", |x| x.windows(2).all(|pair| (2..5).contains(&(pair[0] + pair[1])))),
    Case("sliding_sum(2, 4, 5, x)", |_| true),
    Case("sort([a, b], [c, d])", |[a, b, c, d]| sorted([a, b]) == [c, d]),
    Case("subgraph(tails, heads, nodes(x), [odd(c), big(c), false, false])", |[a, b, c, _]| (c % 2 == 0 || a == 3) && (c < 2 || a > 1 && b % 2 == 1)),
    Case("sum_pred(a, [{1}, {1, 2}], [1, 2], b)", |[a, b, ..]| [a, b] == [1, 1] || [a, b] == [2, 3]),
    Case("sum_set([1, 2], [2, 1], bag(a), b)", |[a, b, ..]| b == a % 2 * 2 + a / 2),
    Case("symmetric_all_different(array1d(0..3, x))", |x| (0..4).all(|place| x[x[place] as usize] == place as i32)),
    Case("table([a, b, a], [| 0, 1, 0 | 1, 1, 2 | 3, 2, 3 |])", |[a, b, ..]| [[0, 1], [3, 2]].contains(&[a, b])),
    Case("table([a, b, c, d, a, b], [| 0, 1, 2, 3, 0, 1 | 1, 1, 2, 2, 1, 1 |])", |x| [[0, 1, 2, 3], [1, 1, 2, 2]].contains(&x)),
    Case("table([odd(a), odd(b)], [| true, false | false, true |])", |[a, b, ..]| a % 2 != b % 2),
    Case("value_precede(1, 2, x)", |x| precedes(1, 2, &x)),
    Case("write([a, b], c, 3, [d, b])", |[a, b, c, d]| written([a, b], c, 3) == [d, b]),
    Case("writes([a, b], [c], [3], [d, b])", |[a, b, c, d]| c == 1 && d == 3 || c == 2 && a == d && b == 3),
    Case("writes_seq([0, 0], [a, b], [1, 2], [c, d])", |[a, b, c, d]| written(written([0, 0], a, 1), b, 2) == [c, d]),
    Case("alternative(maybe(a), d, [maybe(b), maybe(c)], [1, 2])", |[a, b, c, d]| b * c == 0 && a == b + c && d == b.min(1) + 2 * c.min(1)),
    Case("span(maybe(a), d, [maybe(b), maybe(c)], [1, 1])", |[a, b, c, d]| if b * c == 0 { a == b + c && d == a.min(1) } else { a == b.min(c) && d == (b - c).abs() + 1 }),
    Case("circuit(array1d(0..3, x))", |x| cycle(x) == Some(4)),
    Case("subcircuit(array1d(0..3, x))", |x| cycle(x).is_some()),
    Case("cost_mdd([a, b], 2, [1, 2], 3, [1, 1, 2], [{0, 1}, {3}, {2}], [1, 2, 1], [2, 2, 0], c)", |[a, b, c, _]| b == 2 && (a < 2 && c == 2 || a == 3 && c == 3)),
    Case("cost_regular([a, b, c], 2, 3, [| 1, 2, 1 | 1, 2, 0 |], 1, {1}, [| 1, 0, 0 | 1, 0, 0 |], d)", |x| accepted(&x[..3]) && x[3] == times(&x[..3], 1)),
    Case("regular_nfa(x, 2, 3, [| {1, 2}, {1}, {1} | {}, {2}, {} |], 1, {2})", |x| !x.contains(&0) && x.iter().rfind(|&&v| v != 2) == Some(&1)),
    Case("seq_precede_chain(x)", |x| precedes(1, 2, &x) && precedes(2, 3, &x)),
    Case("value_precede_chain([3, 1, 2], x)", |x| precedes(3, 1, &x) && precedes(1, 2, &x)),
    Case("value_precede(1, 2, [bag(v) | v in x])", |x| precedes(1, 2, &x)),
    Case("value_precede(1, 2, [maybe(v) | v in x])", |x| precedes(1, 2, &x)),
    Case("inverse([maybe(a), maybe(b)], [maybe(c), maybe(d)])", |[a, b, c, d]| a.max(b).max(c).max(d) < 3 && (0..4).all(|pair| ([a, b][pair / 2] == pair as i32 % 2 + 1) == ([c, d][pair % 2] == pair as i32 / 2 + 1))),
    Case("circuit([a, b, c])", |[a, b, c, _]| [[2, 3, 1], [3, 1, 2]].contains(&[a, b, c])),
    Case("circuit([a])", |_| false),
    Case("subcircuit([a, b, c])", |[a, b, c, _]| a * b * c > 0 && cycle([0, a, b, c]).is_some()),
    Case("circuit([maybe(a), maybe(b), maybe(c)])", |[a, b, c, _]| a != 1 && b != 2 && c != 3 && cycle([0, if a == 0 { 1 } else { a }, if b == 0 { 2 } else { b }, if c == 0 { 3 } else { c }]).is_some()),
    Case("cost_mdd([a, b], 3, [1, 2, 2], 4, [1, 1, 2, 3], [{0, 1}, {3}, {2}, {0, 1}], [-1, -3, -2, -1], [2, 3, 0, 0], c - 5)", |[a, b, c, _]| a < 2 && b == 2 && c == 2 || a == 3 && b < 2 && c == 1),
    Case("regular_nfa(x, 2, 0..2, array2d(1..2, 0..2, [{1, 2}, {1}, {1}, {}, {2}, {}]), 1, {2})", |x| !x.contains(&3) && x.iter().rfind(|&&v| v != 1) == Some(&0)),
    Case("regular([a + 1, b + 1, c + 1], \"1* (2 | 4) .\")", |[a, b, ..]| a == 0 && b % 2 == 1),
    Case("seq_precede_chain([a - 1, b - 1, c - 1])", |x| precedes(2, 3, &x[..3])),
    Case("seq_precede_chain([a - 4, b - 4])", |_| true),
    Case("seq_precede_chain([bag(v) | v in x])", |x| precedes(1, 2, &x.map(|v| v.min(2)))),
    Case("value_precede_chain([2, 1], [bag(v) | v in x])", |x| precedes(2, 1, &x)),
    Case("value_precede_chain([3, 0, 2], [maybe(v) | v in x])", |x| !x.contains(&2)),
    Case("value_precede(0, 2, [maybe(v) | v in x])", |x| !x.contains(&2)),
    Case("table([maybe(a), maybe(b)], [| 1, <> | 2, 3 |])", |[a, b, ..]| a < 2 || a == 2 && b % 3 == 0),
    Case("strictly_increasing([maybe(v) | v in x])", |x| x.iter().filter(|&&v| v > 0).is_sorted_by(|a, b| a < b)),
    Case("strictly_decreasing([maybe(v) | v in x])", |x| x.iter().filter(|&&v| v > 0).is_sorted_by(|a, b| a > b)),
    Case("arg_max([maybe(a), maybe(b), c]) = d", |[a, b, c, d]| d == if a + b == 0 { 3 } else { place_of(&[a, b, c], a.max(b).max(c)) }),
    Case("arg_min([maybe(a), maybe(b), c + 1]) = d", |[a, b, c, d]| d == place_of(&[a, b, c + 1], [a, b].into_iter().filter(|&v| v > 0).fold(c + 1, i32::min))),
    Case("global_cardinality([maybe(v) | v in x], [0, 1], [0, 1], [0, 2])", |x| (1..3).contains(&times(&x, 1))),
    Case("global_cardinality_closed([maybe(a), maybe(b), maybe(c)], [1, 2], [d, 1])", |x| !x[..3].contains(&3) && times(&x[..3], 1) == x[3] && times(&x[..3], 2) == 1),
    Case("global_cardinality_closed([maybe(v) | v in x], [1, 2], [1, 0], [2, 1])", |x| !x.contains(&3) && (1..3).contains(&times(&x, 1)) && times(&x, 2) < 2),
    Case("global_cardinality([bag(a), bag(b)], [1, 2], [c, d])", |[a, b, c, d]| c == a % 2 + b % 2 && d == a / 2 + b / 2),
    Case("global_cardinality([bag(a), bag(b)], [1, 2], [1, 0], [2, 1])", |[a, b, ..]| (a | b) % 2 == 1 && a & b < 2),
    Case("global_cardinality_closed([bag(a), bag(b)], [1], [c])", |[a, b, c, _]| a | b < 2 && c == a + b),
    Case("global_cardinality_closed([bag(a), bag(b)], [2], [1], [1])", |[a, b, ..]| sorted([a, b]) == [0, 2]),
    Case("decreasing([bag(a), bag(b), bag(c)])", |x| x[..3].is_sorted_by_key(|&v| -rank(v))),
    Case("element(a, [bag(b), bag(c)], bag(d))", |[a, b, c, d]| a == 1 && b == d || a == 2 && c == d),
    Case("lex_greater([bag(a), bag(b)], [bag(c), bag(d)])", |[a, b, c, d]| [a, b].map(rank) > [c, d].map(rank)),
    Case("among([a, b, c], {1, 3}) = d", |[a, b, c, d]| d == a % 2 + b % 2 + c % 2),
    Case("arg_sort([a, b])[1] = c", |[a, b, c, _]| c == if a <= b { 1 } else { 2 }),
    Case("bin_packing_load([1 + odd(a), 1 + odd(b)], [1, 2])[2] = c", |[a, b, c, _]| c == a % 2 + b % 2 * 2),
    Case("distribute([c], [a, b])[1] = d", |x| times(&x[..2], x[2]) == x[3]),
    Case("range([1 + odd(a), 1 + odd(b)], bag(c)) = bag(d)", |[a, b, c, d]| d == (c % 2) << (a % 2) | (c / 2) << (b % 2)),
    Case("roots([a, b], bag(d)) = bag(c)", |[a, b, c, d]| [c % 2 == 1, c > 1] == [a, b].map(|v| v < 3 && d & v != 0)),
    Case("sort([a, b, c])[2] = d", |[a, b, c, d]| sorted([a, b, c])[1] == d),
];

/// The operations on sets, which Pleach's library turns into Booleans. The other set has 2 and 4 as its members.
#[rustfmt::skip]
pub(super) const ON_SETS: &[Case] = &[
    Case("bag(a) = sparse(b)", |[a, b, ..]| a == spread(b)),
    Case("bag(a) != sparse(b)", |[a, b, ..]| a != spread(b)),
    Case("bag(a) subset sparse(b)", |[a, b, ..]| a & !spread(b) == 0),
    Case("bag(a) superset sparse(b)", |[a, b, ..]| spread(b) & !a == 0),
    Case("bag(a) < sparse(b)", |[a, b, ..]| members(a) < members(spread(b))),
    Case("sparse(b) <= bag(a) union sparse(c)", |[a, b, c, _]| members(spread(b)) <= members(a | spread(c))),
    Case("bag(a) > {1}", |[a, ..]| a > 1),
    Case("bag(a) = {}", |[a, ..]| a == 0),
    Case("c + 1 in bag(a) symdiff sparse(b)", |[a, b, c, _]| (a ^ spread(b)) >> c & 1 == 1),
    Case("card(bag(a) union sparse(b)) = c", |[a, b, c, _]| (a | spread(b)).count_ones() == c as u32),
    Case("bag(a) intersect sparse(b) = bag(c)", |[a, b, c, _]| a & spread(b) == c),
    Case("bag(a) diff sparse(b) = bag(c)", |[a, b, c, _]| a & !spread(b) == c),
    Case("card(bag(a) intersect {7}) = b", |[_, b, ..]| b == 0),
    Case("[{1}, {}, {2, 4}][a] = sparse(b)", |[a, b, ..]| [[2, 0], [3, 3]].contains(&[a, b])),
    Case("2 in [bag(b), sparse(c)][a]", |[a, b, c, _]| a == 1 && b > 1 || a == 2 && c % 2 == 1),
    Case("max(bag(a) union {0}) = b", |[a, b, ..]| b == a.min(2)),
    Case("array_union([bag(a), bag(b), bag(c)]) = bag(d)", |[a, b, c, d]| a | b | c == d),
    Case("sum(v in x)(1 in bag(v)) >= 2", |x| x.iter().filter(|&v| v % 2 == 1).count() >= 2),
    Case("sum(v in x)(bag(v) = {1}) >= 2", |x| times(&x, 1) >= 2),
    Case("sum(v in x)(bag(v) subset {2}) <= 1", |x| x.iter().filter(|&v| v % 2 == 0).count() <= 1),
];

/// Those that MiniZinc 2.6 lacks, or refuses on an empty array.
#[rustfmt::skip]
pub(super) const NEWER: &[Case] = &[
    Case("nvalue([a, b, c]) = d", |x| (0..4).filter(|value| x[..3].contains(value)).count() as i32 == x[3]),
    Case("array_intersect([bag(a), bag(b), bag(c)]) = bag(d)", |[a, b, c, d]| a & b & c == d),
    Case("arg_val([a, b, 1], 1) = d", |[a, b, _, d]| d == place_of(&[a, b, 1], 1)),
    Case("cumulatives([a, b], [2, 2], [1, 2], [1 + odd(c), 1 + odd(d)], [2, 2], true)", |[a, b, c, d]| c % 2 != d % 2 || apart(a, 2, b, 2)),
    Case("strictly_increasing([bag(a), bag(b)])", |[a, b, ..]| rank(a) < rank(b)),
    Case("strictly_increasing(no_sets)", |_| true),
    Case("sliding_among(1, 1, 2, x, {1, 3})", |x| x.windows(2).all(|pair| pair[0] % 2 != pair[1] % 2)),
    Case("var_sqr_sym([| a, b | c, d |])", |x @ [a, b, c, d]| [[b, a, d, c], [c, d, a, b], [d, c, b, a], [a, c, b, d], [c, a, d, b], [b, d, a, c], [d, b, c, a]].iter().all(|turned| x <= *turned)),
    Case("var_perm_sym([a, b, c], [| 1, 2, 3 | 3, 2, 1 |])", |[a, _, c, _]| a <= c),
    Case("bin_packing(1, none, no_numbers)", |_| true),
    Case("bin_packing_capa([1], none, no_numbers)", |_| true),
    Case("bin_packing_load([a], none, no_numbers)", |x| x[0] == 0),
    // By its documentation, `arg_val` forces the value to occur even under a negation.
    Case("arg_val([maybe(a), maybe(b), maybe(c)], maybe(c)) = d", |[a, b, c, d]| d == place_of(&[a, b, c], c)),
    Case("(arg_val_weak([a, b], c) default 0) = d", |[a, b, c, d]| d == place_of(&[a, b], c)),
    Case("bin_packing(2, [maybe(a), maybe(b), maybe(c)], [1, 2, 2])", |[a, b, c, _]| (1..4).all(|bin| load([a, b, c], bin) <= 2)),
    Case("bin_packing_capa([2, 3], [maybe(a), maybe(b), maybe(c)], [1, 2, 2])", |[a, b, c, _]| (1..4).all(|bin| load([a, b, c], bin) <= [2, 3, 0][bin as usize - 1])),
    Case("bin_packing_load([d, 2], [maybe(a), maybe(b), maybe(c)], [1, 2, 2])", |[a, b, c, d]| [1, 2, 3].map(|bin| load([a, b, c], bin)) == [d, 2, 0]),
    Case("count([maybe(a), maybe(b)], c, d)", |[a, b, c, d]| d == times(&[a, b], c) * c.min(1)),
    Case("cumulatives([maybe(a), maybe(b)], [2, 2], [1, 2], [1 + odd(c), 1 + odd(d)], [2, 2], true)", |[a, b, c, d]| a * b == 0 || c % 2 != d % 2 || apart(a, 2, b, 2)),
    Case("increasing([maybe(v) | v in x])", |x| x.iter().filter(|&&v| v > 0).is_sorted()),
    Case("decreasing([maybe(v) | v in x])", |x| x.iter().filter(|&&v| v > 0).is_sorted_by(|a, b| a >= b)),
    Case("nvalue(d, [maybe(a), maybe(b), maybe(c)])", |x| (1..4).filter(|value| x[..3].contains(value)).count() as i32 == x[3]),
    Case("regular(x, [| 1, 2, 1 | 1, 2, <> |], 1, {1})", |x| accepted(&x)),
];

#[rustfmt::skip]
pub(super) const ON_EMPTY_ARRAYS: &[Case] = &[
    Case("all_different(none)", |_| true),
    Case("all_different(no_sets)", |_| true),
    Case("all_different_except(none, {1})", |_| true),
    Case("all_different_except_0(none)", |_| true),
    Case("all_disjoint(no_sets)", |_| true),
    Case("all_equal(none)", |_| true),
    Case("among(a, none, {1})", |x| x[0] == 0),
    Case("at_least(1, none, 1)", |_| false),
    Case("at_most(0, none, 1)", |_| true),
    Case("exactly(0, none, 1)", |_| true),
    Case("at_most1(no_sets)", |_| true),
    Case("count(none, 1, a)", |x| x[0] == 0),
    Case("count(none, a, b)", |x| x[1] == 0),
    Case("cumulative(none, none, none, a)", |_| true),
    Case("increasing(none)", |_| true),
    Case("decreasing(no_flags)", |_| true),
    Case("increasing(no_sets)", |_| true),
    Case("strictly_increasing(none)", |_| true),
    Case("strictly_decreasing(none)", |_| true),
    Case("circuit(none)", |_| true),
    Case("subcircuit(none)", |_| true),
    Case("sort(none, none)", |_| true),
    Case("seq_precede_chain(none)", |_| true),
    Case("seq_precede_chain(no_sets)", |_| true),
    Case("diffn(none, none, none, none)", |_| true),
    Case("disjunctive_strict(none, none)", |_| true),
    Case("distribute([a], [b], none)", |x| x[0] == 0),
    Case("global_cardinality(none, [1], [a])", |x| x[0] == 0),
    Case("global_cardinality(x, no_numbers, none)", |_| true),
    Case("global_cardinality(none, [1], [0], [2])", |_| true),
    Case("global_cardinality(x, no_numbers, no_numbers, no_numbers)", |_| true),
    Case("global_cardinality_closed(none, [1], [a])", |x| x[0] == 0),
    Case("int_set_channel(none, no_sets)", |_| true),
    Case("inverse(none, none)", |_| true),
    Case("inverse(none, [a])", |_| false),
    Case("inverse_in_range(none, none)", |_| true),
    Case("inverse_set(no_sets, no_sets)", |_| true),
    Case("lex_less(none, none)", |_| false),
    Case("lex_less(none, [a])", |_| true),
    Case("lex_lesseq(none, none)", |_| true),
    Case("lex_lesseq([a], none)", |_| false),
    Case("member(none, a)", |_| false),
    Case("partition_set(no_sets, {})", |_| true),
    Case("regular(none, 2, 1, [| 2 | 1 |], 1, {1})", |_| true),
    Case("regular(none, 2, 1, [| 2 | 1 |], 1, {2})", |_| false),
    Case("sliding_sum(0, 0, 0, none)", |_| true),
    Case("sliding_sum(1, 2, 2, none)", |_| true),
    Case("symmetric_all_different(none)", |_| true),
    Case("table([a], array2d(1..0, 1..1, no_numbers))", |_| false),
];

/// The standard library takes a bound of these arrays.
pub(super) const REFUSED_ON_EMPTY_ARRAYS: [&str; 4] = [
    "nvalue(a, none)",
    "value_precede(1, 2, none)",
    "disjunctive(none, none)",
    "knapsack(no_numbers, no_numbers, none, a, b)",
];

/// These are only posted plainly. Negated or reified, MiniZinc itself spells out each of their bins.
#[rustfmt::skip]
pub(super) const VERY_WIDE: &[Case] = &[
    Case("bin_packing(3, [50000 * a, 50000 * b, 50000 * c], [1, 2, 2])", |[a, b, c, _]| (0..4).all(|bin| load([a, b, c], bin) <= 3)),
];
