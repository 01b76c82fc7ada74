//! The same sets as each kind of diagram: nodes, tree size and build time, as a Markdown table.
//!
//! With `PLEACH_CHART=FILE.svg`, it also draws the node counts.

use std::time::Instant;

use pleach::formats::Input;
use pleach::formats::{Bar, bar_chart};
use pleach::kind::{BddKind, Kind, ZddKind};
use pleach::sliding::{Blank, Instance, TreeBoards};
use pleach::specs::{AllDifferent, Queens};
use pleach::sudoku::{Grid, Puzzles, Rules, SudokuSolver};
use pleach::{Diagram, Encoding, Error, Manager, Mdd, NodeId, Snapshot, Spec, Step, Var, Zdd};

const RUNS: usize = 5;

type Make = fn(&Manager) -> Result<Mdd, Error>;

/// All-different on each unit, over only the cells that the units have, in the order of the grid.
fn units(dd: &Manager, size: usize, regions: &[usize]) -> Result<Mdd, Error> {
    let rules = Rules::standard(size)?;
    let chosen: Vec<&[usize]> =
        regions.iter().filter_map(|&region| rules.regions().nth(region)).collect();
    let mut cells = chosen.concat();
    cells.sort_unstable();
    cells.dedup();
    let vars = dd.add_vars(&vec![size as u32; cells.len()])?;
    let unit = |region: &&[usize]| {
        let own: Vec<_> =
            region.iter().map(|cell| vars[cells.partition_point(|other| other < cell)]).collect();
        Mdd::build(dd, &AllDifferent::new(&own))
    };
    Mdd::and_all(dd, chosen.iter().map(unit).collect::<Result<Vec<_>, _>>()?)
}

/// The example puzzle, without the clues of its first `cleared` cells.
fn puzzle(dd: &Manager, cleared: usize) -> Result<Mdd, Error> {
    let text = include_str!("../../examples/data/puzzle.txt");
    let read = Puzzles::new(Input::new("puzzle.txt", text.as_bytes())).flatten().next();
    let value =
        |cell: usize| read.as_ref().and_then(|grid| grid.value(cell)).filter(|_| cell >= cleared);
    let grid = Grid::new(&(0..81).map(|cell| value(cell).unwrap_or(0)).collect::<Vec<_>>())?;
    Ok(SudokuSolver::new(Rules::standard(9)?, dd)?.compile(&grid, dd)?.diagram().clone())
}

fn queens(dd: &Manager, n: u32) -> Result<Mdd, Error> {
    Mdd::build(dd, &Queens::new(&dd.add_vars(&vec![n; n as usize])?)?)
}

fn trees(dd: &Manager, size: usize) -> Result<Mdd, Error> {
    Mdd::build(dd, &TreeBoards::new(dd, size, Blank::Corner)?)
}

fn sliding(dd: &Manager) -> Result<Mdd, Error> {
    Mdd::build(
        dd,
        &TreeBoards::with_tiles_of(dd, Instance::generate(5, 1)?.board(), Blank::Anywhere)?,
    )
}

/// A diagram of tiles as one of edges: for each cell, its arm to the right and then its arm down.
struct ByEdge(Snapshot, Vec<Var>);

impl Spec for ByEdge {
    /// The node of the cell, and its arm to the right once that is chosen.
    type State = (NodeId, u32);

    fn variables(&self) -> &[Var] {
        &self.1
    }

    fn root(&self) -> Self::State {
        (self.0.root(), 0)
    }

    fn child(&self, position: usize, state: &mut Self::State, arm: u32) -> Step {
        let (node, right) = *state;
        let tile = || self.0.edges(node).find(|(tile, _)| tile >> 2 == right | arm << 1);
        let next = if position.is_multiple_of(2) {
            Some((node, arm))
        } else {
            tile().map(|(_, child)| (child, 0))
        };
        *state = next.unwrap_or(*state);
        Step::next_if(next.is_some())
    }
}

fn by_edge(make: Make) -> impl Fn(&Manager) -> Result<Zdd, Error> {
    move |dd| {
        let (tiles, edges) = (make(dd)?.snapshot()?, dd.sibling());
        let vars = edges.add_vars(&vec![2; 2 * tiles.variables().len()])?;
        Zdd::build(&edges, &ByEdge(tiles, vars))
    }
}

/// Prints a row with the median time of `make`, and returns its bar.
fn row<K: Kind>(
    set: &str,
    label: &str,
    colour: usize,
    make: impl Fn(&Manager) -> Result<Diagram<K>, Error>,
) -> Result<Bar, Error> {
    let run = |_| {
        let (dd, start) = (Manager::builder().threads(1).build(), Instant::now());
        make(&dd).map(|diagram| (start.elapsed(), diagram))
    };
    let mut runs = (0..RUNS).map(run).collect::<Result<Vec<_>, _>>()?;
    runs.sort_by_key(|run| run.0);
    let (time, diagram) = &runs[RUNS / 2];
    let (nodes, tree_size) = (diagram.node_count(), diagram.tree_size()?);
    println!("| {set} | {label} | {nodes} | {tree_size} | {:.2} |", time.as_secs_f64() * 1e3);
    Ok(Bar { label: label.into(), value: Ok(nodes), colour })
}

fn encoded<K: Kind>(
    make: Make,
    encoding: Encoding,
) -> impl Fn(&Manager) -> Result<Diagram<K>, Error> {
    move |dd| Ok(make(dd)?.encode(&dd.sibling(), encoding)?.diagram)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sets: [(&str, Make); 9] = [
        ("Sudoku row", |dd| units(dd, 9, &[0])),
        ("Row × column × box", |dd| units(dd, 9, &[0, 9, 18])),
        ("Whole 4×4 grid", |dd| units(dd, 4, &(0..12).collect::<Vec<_>>())),
        ("Puzzle with its clues", |dd| puzzle(dd, 0)),
        ("The same, first row cleared", |dd| puzzle(dd, 9)),
        ("Queens 8", |dd| queens(dd, 8)),
        ("Queens 12", |dd| queens(dd, 12)),
        ("Boards 6×6 of any tiles", |dd| trees(dd, 6)),
        ("Boards 5×5 of one stock", sliding),
    ];
    println!("| Set | Diagram | Nodes | Tree size | Build, ms |\n|---|---|--:|--:|--:|");
    let mut groups = Vec::new();
    for (name, make) in sets {
        let solutions = make(&Manager::new())?.count()?;
        let heading = format!(
            "{name} ({solutions} solution{})",
            if solutions == 1u8.into() { "" } else { "s" }
        );
        let mut bars = vec![
            row(&heading, "BDD, one-hot", 0, encoded::<BddKind>(make, Encoding::OneHot))?,
            row("", "BDD, binary", 0, encoded::<BddKind>(make, Encoding::Binary))?,
            row("", "ZDD, one-hot", 1, encoded::<ZddKind>(make, Encoding::OneHot))?,
            row("", "MDD", 2, make)?,
        ];
        if name.starts_with("Boards") {
            bars.push(row("", "ZDD, by edge", 1, by_edge(make))?);
        }
        groups.push((heading, bars));
    }
    Ok(std::env::var_os("PLEACH_CHART")
        .map_or(Ok(()), |path| std::fs::write(path, bar_chart(&groups)))?)
}
