//! A lower bound on the rows: combinations of which no solution has two.

use pleach_core::Result;
use rand::Rng;

use super::space::{Item, Prefix, Space, has, items_of, size};
use super::table::Table;

/// The search starts so many times, within the first sample's steps, or these steps if that is more.
const STARTS: usize = 32;
const LEAST_STEPS: u64 = 50_000;

/// The last item of a combination is the best of so many.
const CHOICES: usize = 256;

/// For each item, once it is needed: those that some row has with it.
type Partners = Vec<Option<Vec<u64>>>;

/// The items that no solution has together with a combination. Some follow by propagation. The others are those that the complete
/// table never has with a prefix of it.
fn excluded_by(space: &mut Space<'_>, table: &Table, [a, b, c]: [Item; 3]) -> Result<Vec<u64>> {
    let [_, mut excluded] = space.propagated(&[a, b, c])?.expect("a row has the combination");
    let prefixes: &[Prefix] = match space.strength {
        1 => &[],
        2 => &[[a, a], [c, c]],
        _ => &[[a, b], [a, c], [b, c]],
    };
    for &prefix in prefixes {
        let endings = table.endings(space, prefix, table.rows.len())?;
        excluded.iter_mut().zip(endings).for_each(|(excluded, endings)| *excluded |= !endings);
    }
    Ok(excluded)
}

/// Of the first few `endings` by their ranks, the one that leaves the most others possible, as it is in no row with them.
fn best_ending(
    space: &mut Space<'_>,
    table: &Table,
    endings: &[u64],
    ranks: &[u32],
    partners: &mut Partners,
) -> Result<Option<Item>> {
    let mut items = Vec::from_iter(items_of(endings));
    if items.len() > CHOICES {
        items.select_nth_unstable_by_key(CHOICES, |&item| ranks[item as usize]);
        items.truncate(CHOICES);
    }
    space.spend_on_sets(2 * items.len())?;
    let mut scored = Vec::new();
    for item in items {
        let partners = match &mut partners[item as usize] {
            Some(partners) => partners,
            unknown => unknown.insert(table.endings(space, [item; 2], table.rows.len())?),
        };
        let lost = size(partners.iter().zip(endings).map(|(partners, endings)| partners & endings));
        scored.push((lost, ranks[item as usize], item));
    }
    Ok(scored.into_iter().min().map(|(_, _, item)| item))
}

/// Takes such combinations greedily, by the items in this order, until the steps reach `end`. The first `kept` rows have none.
fn clique(
    space: &mut Space<'_>,
    table: &Table,
    kept: usize,
    order: &[Item],
    partners: &mut Partners,
    end: u64,
) -> Result<usize> {
    let (mut members, all) = (Vec::<Vec<u64>>::new(), space.all_items());
    let mut ranks = vec![0; order.len()];
    (0..).zip(order).for_each(|(rank, &item)| ranks[item as usize] = rank);
    for prefix in space.prefixes_in(&all) {
        let prefix @ [first, second] =
            if space.strength == 1 { prefix } else { prefix.map(|rank| order[rank as usize]) };
        let (mut endings, mut read) = (all.clone(), 0);
        for round in 0.. {
            let is_rival = |excluded: &&Vec<u64>| !has(excluded, first) && !has(excluded, second);
            let mut rivals = members[read..].iter().filter(is_rival);
            while endings.iter().any(|&word| word != 0)
                && let Some(excluded) = rivals.next()
            {
                endings
                    .iter_mut()
                    .zip(excluded)
                    .for_each(|(endings, excluded)| *endings &= excluded);
                space.spend_on_sets(1)?;
            }
            read = members.len();
            space.spend_on_sets(2)?;
            if round == 0 && endings.iter().any(|&word| word != 0) {
                let possible = table.endings(space, prefix, table.rows.len())?;
                let covered = table.endings(space, prefix, kept)?;
                for ((endings, possible), covered) in endings.iter_mut().zip(possible).zip(covered)
                {
                    *endings &= possible & !covered;
                }
            }
            let Some(last) = best_ending(space, table, &endings, &ranks, partners)? else { break };
            members.push(excluded_by(space, table, [first, second, last])?);
        }
        if space.pace.steps() > end {
            break;
        }
    }
    Ok(members.len())
}

/// Raises `bound` for samples that start with the first `kept` rows of a complete table, which took so many steps.
pub(super) fn raise(
    space: &mut Space<'_>,
    table: &Table,
    kept: usize,
    steps: u64,
    bound: &mut usize,
) -> Result<()> {
    let end = space.pace.steps() + LEAST_STEPS.max(steps);
    let mut order = Vec::from_iter(0..space.len() as Item);
    let _charge = space.pace.limits.memory().reserve(space.len() * space.words * 8)?;
    let partners = &mut vec![None; space.len()];
    for start in 0..STARTS {
        if *bound == table.rows.len() || space.pace.steps() > end {
            break;
        }
        // Rare items exclude the most. Later starts blur that order ever more.
        let blur = start as f64 / 8.0;
        order.sort_by_cached_key(|&item| {
            (1000.0 * table.frequency(item) as f64 * (1.0 + blur * space.rng.random::<f64>()))
                as u64
        });
        *bound = (*bound).max(kept + clique(space, table, kept, &order, partners, end)?);
    }
    Ok(())
}
