//! Feature models and fault trees in several files, and what their verbs print.

use crate::common::Folder;

const ENGINE: &str =
    "features\n Engine\n  alternative\n   Petrol\n   Electric\nconstraints\n !Petrol\n";

#[test]
fn imports_are_read_beside_the_model_and_named_in_explanations() {
    let car = "imports\n engine as front\n engine as rear\nfeatures\n Car\n  mandatory\n   front.Engine\n  optional\n   rear.Engine\n";
    let folder = Folder::with("car.uvl", car);
    folder.refuses("count car.uvl", "car.uvl:7: engine.uvl");
    folder.write("engine.uvl", ENGINE);
    folder.answers("count car.uvl", "2");
    folder
        .answers("explain car.uvl --assume rear.Petrol=1", "rear.Petrol=1\nengine.uvl:7\t!Petrol");
    folder.write("engine.uvl", "imports\n car\nfeatures\n Engine\n  or\n   car.Car\n");
    folder.refuses("count car.uvl", "imports itself");
}

#[test]
fn a_sample_can_be_the_start_of_the_next_and_is_printed_at_the_time_limit() {
    let features = String::from_iter((0..12).map(|at| format!("   \"={at}, x\"\n")));
    let folder = Folder::with("m.uvl", format!("features\n r\n  optional\n{features}"));
    let sample = folder.run("cover m.uvl --csv --effort inf --time-limit 1");
    assert_eq!(sample.code, 0);
    folder.write("s.csv", &sample.out);
    let rows = sample.out.lines().count() - 1;
    let figures = format!(
        "rows {rows}\nlower-bound {rows}\ncombinations 288\ngiven-rows {rows}\ngiven-combinations 288"
    );
    folder.answers("cover m.uvl --start s.csv --summary", &figures);
    folder.write("s.csv", "r\n1\n0\n");
    folder.refuses("cover m.uvl --start s.csv", "s.csv:3: no solution has");
}

#[test]
fn a_sample_that_meets_a_limit_is_not_blamed_on_the_width() {
    let features = String::from_iter((0..3000).map(|at| format!("   f{at}\n")));
    let exclusions = (0..20).flat_map(|a| (0..a).map(move |b| format!(" f{a} => !f{b}\n")));
    let rules = String::from_iter(exclusions);
    let model = format!("features\n r\n  optional\n{features}constraints\n{rules}");
    let stopped = Folder::with("m.uvl", model).run("cover m.uvl -t 3 --memory-limit 200M");
    assert_eq!(stopped.code, 3);
    assert!(stopped.err.contains("A lower -t") && !stopped.err.contains("wide"), "{}", stopped.err);
}

#[test]
fn a_tree_and_its_data_may_be_two_files() {
    let tree = "<opsa-mef><define-gate name='top'><and><event name='a'/><event name='b'/></and></define-gate></opsa-mef>";
    let event = |name| {
        format!("<define-basic-event name='{name}'><float value='1e-9'/></define-basic-event>")
    };
    let folder = Folder::with("tree.xml", tree);
    folder.write(
        "data.xml",
        format!("<opsa-mef><model-data>{}{}</model-data></opsa-mef>", event("a"), event("b")),
    );
    folder.refuses("probability tree.xml", "give that too");
    folder.answers("best tree.xml data.xml --minimal", "1e-18\ta\tb");
    folder.answers("marginals tree.xml data.xml --fixed --over a", "a=0\t0\tnone\na=1\t1\tall");
    folder.write("w.csv", "a,0.5\n");
    folder.answers("best tree.xml data.xml --minimal --weights w.csv", "5e-10\ta\tb");
    folder.answers("best tree.xml data.xml --minimal --weights w.csv --max-cost 9", "0.5\ta\tb");
    folder.refuses("probability tree.xml data.xml --minimal", "--minimal has no meaning");
    folder.refuses("split tree.xml data.xml --minimal -n 2", "--minimal has no meaning");
}

#[test]
fn a_saved_tree_or_net_is_weighed_as_its_source_is() {
    let data = crate::common::workspace().join("examples/data");
    let folder = Folder::with("t.xml", std::fs::read(data.join("cooling.xml")).unwrap());
    folder.write("n.pnml", std::fs::read(data.join("philosophers.pnml")).unwrap());
    for (source, questions) in [
        ("t.xml", &["probability", "marginals", "best --minimal -n 3"][..]),
        ("t.xml --assume grid=1", &["probability"]),
        ("t.xml --minimal", &["best -n 3", "marginals", "count --min-probability 0.0005"]),
        ("t.xml --minimal --assume grid=1", &["best -n 3"]),
        ("n.pnml", &["count --by-size", "count --max-size 4"]),
    ] {
        assert_eq!(folder.run(&format!("compile {source} -o s.pleach")).code, 0);
        for question in questions {
            let answer = folder.run(&format!("{question} {source}")).out;
            assert_ne!(answer, "", "{question} {source}");
            folder.answers(&format!("{question} s.pleach"), answer.trim());
        }
    }
    folder.refuses("split t.xml -n 4 --min-probability 0.01", "--min-probability");
    folder.refuses("trace n.pnml --deadlocks --max-size 3", "--max-size");
}

#[test]
fn findings_and_importance_have_the_values_of_a_wide_domain() {
    let model = "var int: x :: output_var;\nvar 0..1: y :: output_var;\nconstraint int_lin_eq([1,-3],[x,y],5);\nsolve satisfy;";
    let folder = Folder::with("m.fzn", model);
    folder.answers("core m.fzn --assume y=1", "x=8\ny=1");
    assert!(folder.run("core m.fzn --assume y=1 --why").out.starts_with("x=8\n\ty=1"));
    folder.refuses("dead m.fzn", "too many dead values");
    folder.answers("dead m.fzn --assume x=5 --over y", "y=1");
    // The chance of a solution is 0.25 where x is 5 or 8, and 0 where it is 6.
    folder.write("w.csv", "x=5,0.25\nx=6,0.5\nx=8,0.25\ny=0,0.5\ny=1,0.5");
    let rows = folder.run("importance m.fzn --weights w.csv --csv").out;
    assert!(rows.contains("x=5,0.25,0.333333"), "{rows}");
}

#[test]
fn a_finding_is_explained_where_two_variables_have_one_name() {
    let folder = Folder::with("d.cnf", "c 1 a\nc 2 a\np cnf 3 1\n2 -3 0\n");
    assert_eq!(folder.run("compile d.cnf -o d.pleach").code, 0);
    assert!(folder.run("core d.pleach --why --assume 3=1").out.starts_with("a#2\n\t3=1"));
}
