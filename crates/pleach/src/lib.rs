#![doc = include_str!("tutorial.md")]

#[cfg(feature = "formats")]
pub mod problem;

#[cfg(feature = "formats")]
pub use problem::{Problem, ProblemError};

pub use pleach_core::{
    Bdd, BigInt, BigRational, BigUint, BinaryOp, Budget, Cubes, Diagram, DiagramBuilder, Drawn,
    Encoded, Encoding, Error, Fill, Layered, LayeredEdge, Manager, ManagerBuilder, ManagerStats,
    Mdd, Message, Mtdd, NodeId, Number, Operand, Pairing, Picture, Progress, Query, Result, Sense,
    Setting, SharedNodes, Snapshot, Spec, State, Step, Stop, Summary, Values, Var, VarSet,
    WideFloat, Words, Zdd,
};

// What is hidden serves Pleach's own crates. It is no part of the stable API.
#[doc(hidden)]
pub use pleach_base::decimal::complement;
#[doc(hidden)]
pub use pleach_core::{MAX_VARS, message, require};

/// What a job may use, for long jobs of your own that keep to a [`Manager`]'s limits.
pub mod limits {
    pub use pleach_base::default_memory_limit;
    #[doc(hidden)]
    pub use pleach_base::spare_memory;
    pub use pleach_core::{Charge, Limits, Memory};
}

/// The three kinds of diagram as types, for code that works on any of them.
pub mod kind {
    pub use pleach_core::{BddKind, FreeKind, Kind, MddKind, ZddKind};
}

/// Ready-made [`Spec`]s, ways to combine them, and batches for quicker specs of your own.
pub mod specs {
    pub use pleach_core::{Batch, Branch, Intersection, Outcomes, Union};
    #[cfg(feature = "graphs")]
    pub use pleach_frontier::Queens;
    #[cfg(feature = "graphs")]
    pub use pleach_frontier::constraints::{
        AllDifferent, Cardinality, Linear, Regular, Relation, Table, ValueCounts,
    };
}

/// Formulas in conjunctive normal form.
#[cfg(feature = "logic")]
pub mod cnf {
    pub use pleach_logic::count;
    pub use pleach_logic::{Cnf, CompiledCnf, Dnnf};
}

/// Families of subgraphs: paths, cycles, trees, matchings and more.
#[cfg(feature = "graphs")]
pub mod graph {
    pub use pleach_frontier::graph::{
        CompiledGraph, End, Family, Frontier, Graph, Labels, VertexFamily,
    };
}

#[cfg(feature = "formats")]
pub use pleach_formats::{Expression, ExpressionError};
#[cfg(feature = "graphs")]
pub use pleach_frontier::Order;
#[cfg(feature = "logic")]
pub use pleach_logic::{Reached, Transitions};

/// Constraint models over integer variables, and their search.
#[cfg(feature = "solver")]
pub mod solver {
    pub use pleach_solver::{
        Bounds, Branching, Choice, Choices, CompiledModel, Domain, IntVar, Model, Optimum, Reason,
        SearchStats, Solution, Solutions, Solver, Term, ValueOrder,
    };
}

/// Optimising a dynamic program of your own, with restricted and relaxed diagrams.
#[cfg(feature = "dp")]
pub mod dp {
    #[doc(hidden)]
    pub use pleach_dp::check_under;
    pub use pleach_dp::{
        BitSet, Children, Combine, Flaw, Method, Near, Outcome, Program, ReplayError, Search,
        Solution, Weighted, check, replay, states,
    };
    pub use pleach_search::key_of;
}

/// The states that a Petri net or another system of events can reach, by saturation.
#[cfg(feature = "states")]
pub mod states {
    pub use pleach_states::{Run, StateSpace, States, System, Update};
}

/// Sudoku, on the general solver.
#[cfg(feature = "puzzles")]
pub mod sudoku {
    pub use pleach_sudoku::{Answer, Clash, Grid, Puzzles, Rules, SudokuSolver};
}

/// The sliding tree puzzle: its boards, its perfect boards as a [`Spec`], and its move planner.
#[cfg(feature = "puzzles")]
pub mod sliding {
    pub use pleach_sliding::{
        Blank, Board, Boards, Hint, IllegalRoute, Instance, Method, Move, Outcome, Planner, Route,
        TreeBoards, read_moves,
    };
}

/// What the command line needs to be a solver of MiniZinc.
#[cfg(feature = "minizinc")]
#[doc(hidden)]
pub mod minizinc {
    pub use pleach_minizinc::{install, user_folder};
    pub use pleach_solver::{SolveOptions, Verdict};
}

/// Searches over states and moves, which need no diagram.
#[cfg(feature = "puzzles")]
pub mod search {
    pub use pleach_search::{
        Beam, Bounds, Choice, Chokudai, Game, Offers, Path, Player, ProofError, Prover, Space,
        Strategy, key_of,
    };
}

/// Reading and writing files, and drawing diagrams.
#[cfg(feature = "formats")]
pub mod formats {
    pub use pleach_core::AnyDiagram;
    #[doc(hidden)]
    pub use pleach_core::{Bar, bar_chart};
    pub use pleach_formats::{
        Archive, Charset, DecimalMark, Dimacs, DnnfArchive, Format, InitialValue, Input, Network,
        ReadError, ReadOptions, VertexNames, WriteError,
    };
    #[doc(hidden)]
    pub use pleach_formats::{Condition, Lines, Task, excerpt};
    #[doc(hidden)]
    pub use pleach_names::distinct;
    pub use pleach_names::{Label, LiteralWeights, Multiplier, Names, Values, Weights};
}

/// Runs the Rust blocks of the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/guide/circuits.md")]
#[doc = include_str!("../../../docs/guide/counting.md")]
#[doc = include_str!("../../../docs/guide/diagrams.md")]
#[doc = include_str!("../../../docs/guide/dynamic-programs.md")]
#[doc = include_str!("../../../docs/guide/fault-trees.md")]
#[doc = include_str!("../../../docs/guide/feature-models.md")]
#[doc = include_str!("../../../docs/guide/first-steps.md")]
#[doc = include_str!("../../../docs/guide/games.md")]
#[doc = include_str!("../../../docs/guide/graphs.md")]
#[doc = include_str!("../../../docs/guide/models.md")]
#[doc = include_str!("../../../docs/guide/numbers.md")]
#[doc = include_str!("../../../docs/guide/pictures.md")]
#[doc = include_str!("../../../docs/guide/queries.md")]
#[doc = include_str!("../../../docs/guide/reliability.md")]
#[doc = include_str!("../../../docs/guide/saving.md")]
#[doc = include_str!("../../../docs/guide/sliding.md")]
#[doc = include_str!("../../../docs/guide/state-spaces.md")]
#[doc = include_str!("../../../docs/guide/sudoku.md")]
#[doc = include_str!("../../../docs/reference/from-cudd.md")]
struct Manual;
