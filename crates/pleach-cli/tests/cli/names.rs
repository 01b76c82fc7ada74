//! Users' names stay text, in every form of output.

use serde_json::Value;

use crate::common::{self, workspace};

/// The output of a verb on a CNF in which these variables are all true.
fn printed(arguments: &str, names: &[&str]) -> String {
    let mut cnf = String::new();
    for (number, name) in (1..).zip(names) {
        cnf += &format!("c {number} {name}\n");
    }
    cnf += &format!("p cnf {0} {0}\n", names.len());
    for number in 1..=names.len() {
        cnf += &format!("{number} 0\n");
    }
    let ran = common::pleach(&workspace(), arguments, &cnf);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_name_is_never_a_formula() {
    let names = ["=1+1", "+A1", "-2--3", "@SUM(A1)", "a;=1", "=A(\"x\",1)", "-inf"];
    assert_eq!(
        printed("list - --csv", &names),
        "'=1+1,'+A1,'-2--3,'@SUM(A1),a;'=1,\"'=A(\"\"x\"\",1)\",'-inf\n1,1,1,1,1,1,1\n"
    );
    assert!(printed("marginals - --csv", &names).contains("\n'=1+1,1,1,all\n"));
    assert_eq!(printed("list -", &names[..2]), "=1+1\t+A1\n");
}

#[test]
fn numbers_and_ordinary_names_print_as_they_are() {
    let names = ["-5", "-1.5e3", "a-b", "a;b", "C:\\temp", "Café", "x=1"];
    assert_eq!(printed("list - --csv", &names), names.join(",") + "\n1,1,1,1,1,1,1\n");
    assert_eq!(printed("list -", &names), names.join("\t") + "\n");
    let model = "var -3..-3: x :: output_var; solve minimize x;";
    assert_eq!(common::pleach(&workspace(), "best - --csv", model).out, "cost,x\n-3,-3\n");
}

#[test]
fn control_characters_are_printed_as_escapes() {
    let names = ["a\u{8}b", "c\u{1b}[31md", "e\u{9b}f\u{7f}", "g\u{202e}h"];
    let escaped = [r"a\u{8}b", r"c\u{1b}[31md", r"e\u{9b}f\u{7f}", r"g\u{202e}h"];
    assert_eq!(printed("solve -", &names), escaped.join("\t") + "\n");
    assert_eq!(printed("list - --csv", &names), escaped.join(",") + "\n1,1,1,1\n");
    assert!(printed("marginals -", &names).starts_with("a\\u{8}b=0\t0\tnone\n"));
    let json = printed("list - --json", &names);
    assert!(json.trim_end().chars().all(|character| character.is_ascii_graphic()), "{json}");
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["solution"], Value::from(&names[..]));
    let ran = common::pleach(&workspace(), "count no\u{1b}[2Jfile.cnf", "");
    assert!(ran.code == 2 && ran.err.contains(r"no\u{1b}[2Jfile.cnf"), "{}", ran.err);
}

#[test]
fn a_tab_in_a_name_ends_no_field() {
    let ran =
        common::pleach(&workspace(), "list - --family spanning-trees", "from,to\n\"a\tb\",c\n");
    assert_eq!(ran.out, "a\\tb--c\n");
}

#[test]
fn a_line_break_in_a_name_ends_no_row() {
    let edges = "from,to\n\"a\nb\",c\n";
    let list = |form: &str| {
        common::pleach(&workspace(), &format!("list - --family spanning-trees{form}"), edges).out
    };
    assert_eq!(list(""), "a\\nb--c\n");
    assert_eq!(list(" --csv"), "\"a\nb--c\"\n1\n");
}

#[test]
fn no_two_columns_have_one_header() {
    assert_eq!(printed("list - --csv", &["a", "a", "a#2", "a"]), "a,a#3,a#2,a#4\n1,1,1,1\n");
    assert_eq!(printed("best - --csv", &["cost", "b"]), "cost,cost#2,b\n2,1,1\n");
    assert_eq!(printed("list - --csv", &["=a", "'=a"]), "'=a,'=a#2\n1,1\n");
    assert_eq!(printed("list - --json", &["a", "a"]), "{\"solution\":[\"a\",\"a#2\"]}\n");
    assert!(printed("marginals -", &["a", "a"]).ends_with("a#2=1\t1\tall\n"));
}
