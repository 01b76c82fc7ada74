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
