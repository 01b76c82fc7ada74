//! Costs and chances: none is lost to a gap, to rounding or to presolve.

use crate::common::Folder;

#[test]
fn an_edge_or_a_vertex_with_no_cost_is_an_error() {
    let folder = Folder::with("g.csv", "from,to,km\na,b,3\nb,c,4\na,c,\n");
    folder.write("w.csv", "a--b,3\nb--c,4\n");
    folder.run("compile g.csv --family paths --from a --to c -o g.pleach");
    for source in ["g.csv --family paths --from a --to c", "g.pleach"] {
        for weights in ["km", "w.csv"] {
            for verb in ["best", "count --max-cost 9", "count --by-cost"] {
                folder.refuses(&format!("{verb} {source} --weights {weights}"), "such as \"a--c\"");
            }
            folder.answers(
                &format!("best {source} --weights {weights} --missing-cost 8"),
                "7\ta--b\tb--c",
            );
            folder
                .answers(&format!("best {source} --weights {weights} --missing-cost 0"), "0\ta--c");
        }
    }
    folder.write("w.csv", "a,1\n");
    folder.refuses("best g.csv --family vertex-covers --weights w.csv", "2 of the 3 vertices");
}

#[test]
fn a_huge_cost_hides_no_small_one() {
    for (huge, printed) in
        [("1e20", "1".to_owned() + &"0".repeat(20)), ("1e300", "1".to_owned() + &"0".repeat(300))]
    {
        let square = format!("from,to,cost\na,b,0.5\nb,c,0.5\na,c,0.7\nc,d,0.9\na,d,{huge}\n");
        let (folder, trees) =
            (Folder::with("g.csv", &square), "g.csv --family spanning-trees --weights cost");
        folder.answers(&format!("count {trees} --max-cost 2"), "1");
        folder.answers(&format!("list {trees} --max-cost 2"), "a--b\tb--c\tc--d");
        folder.answers(&format!("count {trees} --max-cost 3 --by-cost"), "1.9\t1\n2.1\t2");
        // Where the huge cost cannot be avoided, the rest still decide.
        folder.answers(
            &format!("best {trees} --assume c--d=0"),
            &format!("{printed}\ta--b\tb--c\ta--d"),
        );

        folder.write("f.cnf", "p cnf 3 2\n1 0\n2 3 0\n");
        folder.write("w.csv", format!("1,-{huge}\n2,0.1\n3,0.2\n"));
        folder.run("compile f.cnf --kind dnnf -o f.pleach");
        for source in ["f.cnf", "f.pleach"] {
            let order = format!("-{printed}\t1\t2\n-{printed}\t1\t3\n-{printed}\t1\t2\t3");
            folder.answers(&format!("best {source} --weights w.csv -n 3"), &order);
        }
    }
    let folder = Folder::with("g.txt", "a b 1e60\nb c 0.5\na c 1e60\n");
    folder.refuses("count g.txt --family forests --weights weight --max-cost 2e60", "37 digits");
}

#[test]
fn a_projection_drops_no_cost() {
    let folder = Folder::with("f.cnf", "p cnf 2 1\n1 2 0\n");
    folder.write("w.csv", "1,3\n2,5\n");
    folder.refuses("best f.cnf --weights w.csv --over 1", "drop the cost of \"2\"");
    folder.refuses("count f.cnf --weights w.csv --over 1 --by-cost", "drop the cost of \"2\"");
    folder.answers("count f.cnf --weights w.csv --over 1 --max-cost 3", "1");
}

#[test]
fn the_rest_of_a_chance_keeps_its_digits() {
    for (chance, rest) in [
        ("0.999999999", "1e-9"),
        ("999999999999/1000000000000", "1e-12"),
        ("0.99999999999999999999", "1e-20"),
    ] {
        let text = format!("c t wmc\np cnf 1 1\nc p weight 1 {chance} 0\n-1 0\n");
        Folder::with("f.cnf", text).answers("count f.cnf", rest);
    }
    let folder = Folder::with("f.cnf", "p cnf 1 1\n-1 0\n");
    folder.write("w.csv", "1,0.999999999\n");
    folder.answers("probability f.cnf --each 0.999999999", "1e-9");
    folder.answers("probability f.cnf --weights w.csv", "1e-9");
    folder.write("f.cnf", "p cnf 2 2\n1 0\n2 0\n");
    folder.answers(
        "probability f.cnf --each 1e-300 --json",
        r#"{"probability":null,"decimal":"1e-600"}"#,
    );
}

/// The model has `x` and `y` of 1 to 3, with `x` the lesser.
fn check_declared_values(folder: &Folder, model: &str) {
    folder.write("all.csv", "x=1,0.5\nx=2,0.25\nx=3,0.25\ny=1,0.5\ny=2,0.25\ny=3,0.25\n");
    folder.write("rest.csv", "x=1,0.5\nx=3,0.25\ny=1,0.5\ny=2,0.25\n");
    folder.write("few.csv", "x=1,0.5\ny=2,0.25\n");
    folder.write("costs.csv", "x=1,5\nx=2,1\nx=3,9\n");
    folder.run(&format!("compile {model} -o m.pleach"));
    folder.run(&format!("compile {model} --kind zdd -o bits.pleach"));
    for source in [model, "m.pleach", "bits.pleach"] {
        folder.answers(&format!("probability {source} --weights all.csv"), "0.3125");
        folder.answers(&format!("probability {source} --weights rest.csv"), "0.3125");
        folder.refuses(&format!("probability {source} --weights few.csv"), "has no probability");
        folder.answers(&format!("best {source} --weights costs.csv"), "1\tx=2\ty=3");
        folder.answers(&format!("count {source} --assume x=3"), "0");
        folder.answers(&format!("count {source} --where x=3|y=2"), "1");
        folder.answers(&format!("marginals {source} --fixed"), "x=3\t0\tnone\ny=1\t0\tnone");
    }
}

#[test]
fn weights_go_by_the_declared_values_of_a_model() {
    let model = |values: &str, goal: &str| {
        let variables = format!("var {values}: x :: output_var;\nvar 1..3: y :: output_var;\n");
        Folder::with("m.fzn", format!("{variables}constraint int_lt(x,y);\nsolve {goal};\n"))
    };
    check_declared_values(&model("1..3", "satisfy"), "m.fzn");

    let holes = model("{1,2,70}", "satisfy");
    holes.write("w.csv", "x=70,0.5\nx=1,0.25\ny=3,1\n");
    holes.answers("probability m.fzn --weights w.csv", "0.5");
    let wide = model("1..1000000", "satisfy");
    wide.write("w.csv", "x=1,0.25\ny=3,1\n");
    wide.refuses("probability m.fzn --weights w.csv", "\"x\" has no probability");

    let least = model("1..3", "minimize y");
    least.refuses("count m.fzn --max-cost 2", "--weights objective");
    least.answers("count m.fzn --max-cost 2 --weights objective", "1");
    model("1..3", "maximize x").answers("solve m.fzn --over y", "y=3");
}

#[test]
#[ignore = "needs MiniZinc"]
fn flattening_takes_no_declared_value_away() {
    let constraints = "constraint x != 3;\nconstraint y > 1;\nconstraint x < y;\n";
    let folder = Folder::with("m.mzn", format!("var 1..3: x;\nvar 1..3: y;\n{constraints}"));
    check_declared_values(&folder, "m.mzn");
    folder
        .write("m.mzn", "enum E = {a, b, c};\narray[1..2] of var b..c: e;\nconstraint e[1] = b;\n");
    folder.write("w.csv", "e[1]=c,0.75\ne[2]=b,0.5\n");
    folder.answers("probability m.mzn --weights w.csv", "0.25");
}
