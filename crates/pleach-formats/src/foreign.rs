//! Formats that Pleach does not read, so that it can refuse them by name.
//!
//! Almost any text is an edge list of some graph. So a mark here is one that no edge list, table of
//! weights or CNF that was meant as such would have.

use pleach_base::Set;

const ADJACENCY_LIST: &str = "an adjacency list";
const DOT: &str = "Graphviz DOT";
const GEXF: &str = "GEXF";
const GRAPH6: &str = "graph6";
const JSON: &str = "JSON other than a node-link graph";
const MATRIX_MARKET: &str = "Matrix Market";
pub(crate) const NNF: &str = "a d-DNNF in c2d's .nnf form, as opposed to d4's";
const OPB: &str = "OPB";
const PAJEK: &str = "Pajek";
const SMT_LIB: &str = "SMT-LIB";
const STP: &str = "SteinLib STP";
const SXFM: &str = "an SXFM feature model";
const XML: &str = "XML";
const YAML: &str = "YAML";
pub(crate) const WCNF: &str = "WCNF";

const MAGIC: [(&[u8], &str); 16] = [
    (b"PK\x03\x04", "a zip archive, or a spreadsheet such as .xlsx or .ods"),
    (b"\xd0\xcf\x11\xe0", "an Office document, such as an .xls spreadsheet"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd"),
    (b"\x04\x22\x4d\x18", "packed with lz4"),
    (b"\x5d\x00\x00", "packed with lzma"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"%PDF-", "PDF"),
    (b"{\\rtf", "RTF"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"\x89HDF", "HDF5"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b"PAR1\x15", "Parquet"),
];

/// How the first line that is no comment starts, in lower case.
const OPENINGS: [(&str, &str); 13] = [
    ("(set-logic ", SMT_LIB),
    ("(set-info ", SMT_LIB),
    ("(set-option ", SMT_LIB),
    ("(declare-", SMT_LIB),
    ("*vertices ", PAJEK),
    ("*network ", PAJEK),
    ("33d32945 ", STP),
    ("section graph", STP),
    (">>graph6<<", GRAPH6),
    (">>sparse6<<", GRAPH6),
    ("leda.graph", "a LEDA graph"),
    ("nodedef>", "GDF"),
    ("sqlite format 3", "an SQLite database"),
];

/// The tags that tell one kind of XML from another.
const TAGS: [(&str, &str); 4] =
    [("<gexf", GEXF), ("<feature_model", SXFM), ("format=\"xcsp", "XCSP"), ("<html", "HTML")];

/// What to say of a file in such a format.
pub(crate) fn refusal(format: &str) -> String {
    format!("this is {format}, which Pleach does not read")
}

/// The binary format that a file's first bytes show.
pub(crate) fn of_magic(start: &[u8]) -> Option<&'static str> {
    if let [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] = start {
        return Some("packed with bzip2");
    }
    MAGIC.iter().find(|(magic, _)| start.starts_with(magic)).map(|&(_, format)| format)
}

/// The format of an extension. Those of spreadsheets are left to [`of_magic`], as programs give them
/// to plain tables too.
pub(crate) fn of_extension(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "adjlist" | "lgl" | "metis" => ADJACENCY_LIST,
        "dot" | "gv" => DOT,
        "g6" | "s6" => GRAPH6,
        "gexf" => GEXF,
        "hgr" => "a hypergraph",
        "json" | "jsonl" | "geojson" => JSON,
        "lp" | "mps" => "a linear or logic program",
        "mtx" => MATRIX_MARKET,
        "opb" | "wbo" => OPB,
        "paj" => PAJEK,
        "pla" => "a PLA circuit",
        "qdimacs" => "QDIMACS",
        "sdd" => "an SDD",
        "smt" | "smt2" => SMT_LIB,
        "stp" => STP,
        "sxfm" => SXFM,
        "tgf" => "Trivial Graph Format",
        "toml" => "TOML",
        "tsp" => "TSPLIB",
        "uai" | "bif" => "a Bayesian or Markov network",
        "wcnf" => WCNF,
        "xml" => XML,
        "yaml" | "yml" => YAML,
        _ => return None,
    })
}

/// The format that the start of a text shows.
pub(crate) fn of_content(start: &[u8]) -> Option<&'static str> {
    if start.get(257..262) == Some(b"ustar") && start.contains(&0) {
        return Some("a tar archive");
    }
    let text = String::from_utf8_lossy(start).to_lowercase();
    let text = text.trim_start();
    let mut lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim_end).collect();
    lines.retain(|line| !line.is_empty());
    if let Some(format) = of_markup(text).or_else(|| of_comments(&lines)) {
        return Some(format);
    }
    let comments = ["#", "%", ";", "//", "/*", "* ", "c "];
    lines.retain(|line| *line != "c" && !comments.iter().any(|mark| line.starts_with(mark)));
    // The last line may be cut, and a few are enough.
    lines.truncate(50);
    let first = lines.first()?.trim_start();
    let opening = OPENINGS.iter().find(|(opening, _)| first.starts_with(opening));
    opening.map(|&(_, format)| format).or_else(|| of_outline(&lines)).or_else(|| of_logic(&lines))
}

/// XML and JSON.
fn of_markup(text: &str) -> Option<&'static str> {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match [marks.next()?, marks.next()?] {
        ['{', '"'] | ['[', '{' | '[' | '"'] => Some(JSON),
        ['<', second] if second == '?' || second == '!' || text.contains("</") => {
            let tag = TAGS.iter().find(|(tag, _)| text.contains(tag));
            Some(tag.map_or(XML, |&(_, format)| format))
        }
        _ => None,
    }
}

/// The formats whose mark is a comment to others.
fn of_comments(lines: &[&str]) -> Option<&'static str> {
    match lines {
        [first, ..] if first.starts_with("%%matrixmarket") => Some(MATRIX_MARKET),
        [first, ..] if first.starts_with("%yaml") => Some(YAML),
        [first, ..] if first.starts_with("* #variable=") => Some(OPB),
        // NetworkX puts the command and the time above these, and above no edge list.
        [first, second, ..] if first.starts_with('#') && second.starts_with("# gmt ") => {
            Some(ADJACENCY_LIST)
        }
        _ if is_lgl(lines) => Some(ADJACENCY_LIST),
        _ => None,
    }
}

/// Whether each `# VERTEX` is followed by its neighbours, some of which have such a line too.
fn is_lgl(lines: &[&str]) -> bool {
    let (mut vertices, mut neighbours, mut vertex) = (Set::default(), Set::default(), None);
    for line in lines {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#", name] => {
                vertices.insert(name);
                vertex = Some(name);
            }
            [name] | [name, _] if vertex.is_some_and(|vertex| vertex != name) => {
                neighbours.insert(name);
            }
            _ => return false,
        }
    }
    !vertices.is_disjoint(&neighbours)
}

/// The formats that nest by braces or by indentation.
fn of_outline(lines: &[&str]) -> Option<&'static str> {
    let head = lines[..lines.len().min(2)].join(" ");
    if let Some((before, after)) = head.split_once('{') {
        let words: Vec<&str> = before.split_whitespace().collect();
        let is_attributes = after.starts_with(['\'', '}']);
        if !is_attributes
            && let ["strict", "graph" | "digraph", ..] | ["graph" | "digraph", ..] = words[..]
        {
            return Some(DOT);
        }
    }
    let is_indented = |line: &str| line.starts_with([' ', '\t']);
    let is_key = |line: &str| {
        let key = line.split_whitespace().next().and_then(|word| word.strip_suffix(':'));
        key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || "_-.\"".contains(c)))
    };
    let is_entry = |line: &&str| is_key(line) || line.trim_start().starts_with("- ");
    let entries = lines.strip_prefix(&["---"]).unwrap_or(lines);
    if entries.len() > 1 && entries.iter().all(is_entry) {
        let is_flat = entries.iter().all(|line| is_key(line) && !is_indented(line));
        return Some(if is_flat { "YAML or an adjacency list" } else { YAML });
    }
    None
}

/// Compiled forms and other kinds of constraints.
fn of_logic(lines: &[&str]) -> Option<&'static str> {
    let are_whole = |words: &[&str]| words.iter().all(|word| word.parse::<i64>().is_ok());
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| line.split_whitespace().collect()).collect();
    // Whether every row is one of `letters` or a number, then numbers, then 0.
    let are_closed = |letters: &[&str]| {
        rows.iter().all(|row| match &row[..] {
            [first, rest @ .., "0"] if !rest.is_empty() => {
                are_whole(rest) && (letters.contains(first) || are_whole(&[first]))
            }
            _ => false,
        })
    };
    match &rows[0][..] {
        ["nnf", sizes @ ..] if sizes.len() == 3 && are_whole(sizes) => Some(NNF),
        _ if rows.iter().any(|row| row.first() == Some(&"h")) && are_closed(&["h"]) => Some(WCNF),
        ["min:" | "max:", .., last] if last.ends_with(';') => Some(OPB),
        [_, _, .., last] if last.ends_with(';') && lines[0].contains(">=") => Some(OPB),
        _ => None,
    }
}
