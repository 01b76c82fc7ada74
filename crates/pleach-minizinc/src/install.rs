//! The solver's library and configuration, where MiniZinc finds them.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

macro_rules! library {
    ($($name:literal),+) => { [$((concat!($name, ".mzn"), include_str!(concat!("../library/", $name, ".mzn")))),+] };
}

const LIBRARY: &[(&str, &str)] = &library!(
    "fzn_all_different_int",
    "fzn_alldifferent_except",
    "fzn_bin_packing",
    "fzn_bin_packing_capa",
    "fzn_bin_packing_capa_opt",
    "fzn_bin_packing_load",
    "fzn_bin_packing_load_opt",
    "fzn_circuit",
    "fzn_circuit_reif",
    "fzn_connected_reif",
    "fzn_cost_mdd",
    "fzn_cost_mdd_reif",
    "fzn_cost_regular_reif",
    "fzn_count_eq",
    "fzn_cumulative",
    "fzn_cumulative_opt",
    "fzn_dag_reif",
    "fzn_dconnected_reif",
    "fzn_diffn",
    "fzn_diffn_nonstrict",
    "fzn_disjunctive",
    "fzn_disjunctive_opt",
    "fzn_disjunctive_strict",
    "fzn_disjunctive_strict_opt",
    "fzn_dpath_enum_reif",
    "fzn_dreachable_enum_reif",
    "fzn_dreachable_int_reif",
    "fzn_dsteiner_reif",
    "fzn_dtree_enum_reif",
    "fzn_dtree_int_reif",
    "fzn_dwst_reif",
    "fzn_global_cardinality",
    "fzn_global_cardinality_low_up",
    "fzn_if_then_else_int",
    "fzn_if_then_else_var_int",
    "fzn_increasing_bool_reif",
    "fzn_increasing_int_reif",
    "fzn_increasing_set",
    "fzn_increasing_set_reif",
    "fzn_inverse",
    "fzn_inverse_opt",
    "fzn_lex_less_bool",
    "fzn_lex_less_int",
    "fzn_lex_lesseq_bool",
    "fzn_lex_lesseq_int",
    "fzn_mdd",
    "fzn_mdd_nondet_reif",
    "fzn_path_enum_reif",
    "fzn_path_int_reif",
    "fzn_reachable_enum_reif",
    "fzn_regular",
    "fzn_regular_nfa_reif",
    "fzn_regular_nfa_set_reif",
    "fzn_regular_reif",
    "fzn_regular_set",
    "fzn_regular_set_reif",
    "fzn_seq_precede_chain_int",
    "fzn_seq_precede_chain_int_reif",
    "fzn_seq_precede_chain_set",
    "fzn_seq_precede_chain_set_reif",
    "fzn_sliding_sum",
    "fzn_sliding_sum_reif",
    "fzn_sort_reif",
    "fzn_span_reif",
    "fzn_steiner_reif",
    "fzn_strictly_increasing_int",
    "fzn_strictly_increasing_int_opt",
    "fzn_strictly_increasing_int_reif",
    "fzn_strictly_increasing_set",
    "fzn_strictly_increasing_set_reif",
    "fzn_subcircuit",
    "fzn_subcircuit_reif",
    "fzn_table_bool",
    "fzn_table_bool_reif",
    "fzn_table_int",
    "fzn_table_int_opt",
    "fzn_table_int_reif",
    "fzn_tree_enum_reif",
    "fzn_tree_int_reif",
    "fzn_value_precede_chain_int_opt",
    "fzn_value_precede_chain_int_reif",
    "fzn_value_precede_chain_set_reif",
    "fzn_value_precede_int_opt",
    "fzn_value_precede_int_reif",
    "fzn_value_precede_set_reif",
    "fzn_wst_reif",
    "nosets",
    "pleach_graphs",
    "pleach_lex",
    "pleach_nfa",
    "pleach_precede",
    "redefinitions",
    "redefinitions-2.0"
);

/// The folder in which MiniZinc looks for a user's solvers.
pub fn user_folder() -> Option<PathBuf> {
    match std::env::var_os("APPDATA").filter(|_| cfg!(windows)) {
        Some(data) => Some(Path::new(&data).join("MiniZinc").join("solvers")),
        None => Some(std::env::home_dir()?.join(".minizinc").join("solvers")),
    }
}

/// Writes the solver's library and `pleach.msc` into `folder`, for the `pleach` command at `program`.
/// Returns the path of that file.
pub fn install(folder: &Path, program: &Path) -> io::Result<PathBuf> {
    let (library, file) = (std::path::absolute(folder)?.join("pleach"), folder.join("pleach.msc"));
    std::fs::create_dir_all(&library)?;
    LIBRARY.iter().try_for_each(|(name, text)| std::fs::write(library.join(name), text))?;
    let text = |path: &Path| {
        path.to_str().map(String::from).ok_or_else(|| io::Error::other("a path is not UTF-8"))
    };
    let configuration = json!({
        "id": "rs.pleach.pleach",
        "name": "Pleach",
        "description": "Decision diagrams with clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "mznlib": text(&library)?,
        "executable": [text(program)?, "solve"],
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "supportsMzn": false,
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    std::fs::write(&file, format!("{configuration:#}\n")).map(|()| file)
}
