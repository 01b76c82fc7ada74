#![doc = include_str!("tutorial.md")]

pub mod problem;

pub use problem::{Problem, ProblemError};

pub use pleach_core::{
    Bdd, BigUint, BinaryOp, Budget, Cubes, Diagram, DiagramBuilder, Encoded, Encoding, Error, Fill,
    Layered, LayeredEdge, Manager, ManagerBuilder, ManagerStats, Mdd, NodeId, Progress, Query,
    Result, Sense, SharedNodes, Snapshot, Spec, State, Step, Stop, Summary, Var, WideFloat, Words,
    Zdd,
};

// What is hidden serves Pleach's own crates. It is no part of the stable API.
#[doc(hidden)]
pub use pleach_base::decimal::complement;
#[doc(hidden)]
pub use pleach_core::require;

/// What a job may use, for long jobs of your own that keep to a [`Manager`]'s limits.
pub mod limits {
    pub use pleach_base::default_memory_limit;
    #[doc(hidden)]
    pub use pleach_base::spare_addresses;
    pub use pleach_core::{Charge, Limits, Memory};
}

/// The three kinds of diagram as types, for code that works on any of them.
pub mod kind {
    pub use pleach_core::{BddKind, FreeKind, Kind, MddKind, ZddKind};
}

/// Ready-made [`Spec`]s, ways to combine them, and batches for quicker specs of your own.
pub mod specs {
    pub use pleach_core::{Batch, Branch, Intersection, Outcomes, Union};
    pub use pleach_frontier::Queens;
    pub use pleach_frontier::constraints::{
        AllDifferent, Cardinality, Linear, Regular, Relation, Table, ValueCounts,
    };
}

/// Formulas in conjunctive normal form.
pub mod cnf {
    pub use pleach_logic::count;
    pub use pleach_logic::{Cnf, CompiledCnf, Dnnf};
}

/// Families of subgraphs: paths, cycles, trees, matchings and more.
pub mod graph {
    pub use pleach_frontier::graph::{
        CompiledGraph, End, Family, Frontier, Graph, Labels, VertexFamily,
    };
}

pub use pleach_formats::{Expression, ExpressionError};
pub use pleach_frontier::Order;
pub use pleach_logic::{Reached, Transitions};

/// Constraint models over integer variables, and their search.
pub mod solver {
    pub use pleach_solver::{
        Branching, Choice, Choices, CompiledModel, Domain, IntVar, Model, Optimum, SearchStats,
        Solution, Solutions, Solver, Term, ValueOrder,
    };
}

/// Sudoku, on the general solver.
pub mod sudoku {
    pub use pleach_sudoku::{Answer, Clash, Grid, Puzzles, Rules, SudokuSolver};
}

/// The sliding tree puzzle: its boards, its perfect boards as a [`Spec`], and its move planner.
pub mod sliding {
    pub use pleach_sliding::{
        Blank, Board, Boards, Hint, IllegalRoute, Instance, Method, Move, Outcome, Planner, Route,
        TreeBoards, read_moves,
    };
}

/// MiniZinc models.
pub mod minizinc {
    pub use pleach_minizinc::{Answer, Cell, FlatZinc, FlattenError, SolveOptions, Verdict};
    #[doc(hidden)]
    pub use pleach_minizinc::{install, user_folder};
}

/// Searches over states and moves, which need no diagram.
pub mod search {
    pub use pleach_search::{
        Beam, Bounds, Choice, Chokudai, Game, Offers, Path, Player, ProofError, Prover, Space,
        Strategy, key_of,
    };
}

/// Reading and writing files, and drawing diagrams.
pub mod formats {
    pub use pleach_formats::{
        AnyDiagram, Archive, Charset, DecimalMark, Dimacs, DnnfArchive, Finder, Format,
        InitialValue, Input, Label, Multiplier, Network, ReadError, ReadOptions, Values,
        VertexNames, Weights, WriteError,
    };
    #[doc(hidden)]
    pub use pleach_formats::{Bar, Lines, Task, bar_chart, excerpt, expression_over};
}

/// Runs the Rust blocks of the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/circuits.md")]
#[doc = include_str!("../../../docs/graphs.md")]
#[doc = include_str!("../../../docs/queries.md")]
#[doc = include_str!("../../../docs/solver.md")]
#[doc = include_str!("../../../docs/sudoku.md")]
#[doc = include_str!("../../../docs/sliding.md")]
struct Manual;
