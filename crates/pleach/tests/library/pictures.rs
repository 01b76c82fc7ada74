//! A diagram can be walked, and its picture can be read.

use pleach::formats::{Archive, Input};
use pleach::problem::DiagramKind;
use pleach::{Manager, Mdd, Mtdd, Number, Picture, Problem, ProblemError, Result, Values};

fn number(element: &str, attribute: &str) -> f64 {
    element
        .split(&format!(" {attribute}=\""))
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

fn texts(svg: &str) -> Vec<&str> {
    let mut texts = Vec::from_iter(
        svg.split("<text").skip(1).map(|rest| rest.split(['>', '<']).nth(1).unwrap()),
    );
    texts.sort_unstable();
    texts
}

/// The left, top, right and bottom of each node, terminal and label.
fn boxes(svg: &str) -> Vec<[f64; 4]> {
    let bounds = |element: &str| {
        let of = |attribute| number(element, attribute);
        if element.starts_with("circle") {
            Some([of("cx") - of("r"), of("cy") - of("r"), of("cx") + of("r"), of("cy") + of("r")])
        } else {
            element
                .starts_with("rect x")
                .then(|| [of("x"), of("y"), of("x") + of("width"), of("y") + of("height")])
        }
    };
    svg.split('<').filter_map(bounds).collect()
}

#[test]
fn nothing_in_a_picture_overlaps_or_leaves_the_page() -> Result<(), ProblemError> {
    let (bdd, zdd) = (Some(DiagramKind::Bdd), Some(DiagramKind::Zdd));
    for (source, kind) in [
        ("alldiff:5", None),
        ("latin:3", None),
        ("trees:2", None),
        ("queens:5", bdd),
        ("alldiff:3", zdd),
    ] {
        let archive = Problem::open(source)?.compile(kind, None)?;
        for has_false in [false, true] {
            let svg = archive.picture()?.false_terminal(has_false).to_svg()?;
            assert_eq!(svg.matches("<circle").count(), archive.shared_nodes()?.nodes());
            let boxes = boxes(&svg);
            for (place, a) in boxes.iter().enumerate() {
                assert!(
                    a[0] >= 0.0
                        && a[1] >= 0.0
                        && a[2] <= number(&svg, "width")
                        && a[3] <= number(&svg, "height")
                );
                let is_apart = |b: &[f64; 4]| {
                    a[2] + 4.0 < b[0] || b[2] + 4.0 < a[0] || a[3] < b[1] || b[3] < a[1]
                };
                assert!(boxes[..place].iter().all(is_apart), "{source}: {a:?}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_picture_has_the_values_the_roots_and_on_request_the_false_terminal() -> Result<()> {
    let dd = Manager::new();
    let digit = dd.add_var_with("n", Values::Range(1, 9))?;
    let some = Mdd::range(&dd, digit, 0..2)? | Mdd::range(&dd, digit, 4..8)?;
    assert_eq!(texts(&some.to_svg()?), ["1", "1, 2, 5..8", "n"]);
    let both =
        Picture::new().root("some", &some).root("none", &Mdd::empty(&dd)).false_terminal(true);
    assert_eq!(texts(&both.to_svg()?), ["0", "1", "1, 2, 5..8", "3, 4, 9", "n", "none", "some"]);
    assert!(Picture::new().to_svg().is_err());
    assert!(dd.add_var_with("twice", Values::of_names(["a".into(), "a".into()])).is_err());
    Ok(())
}

#[test]
fn a_picture_has_each_numeric_leaf_once() -> Result<()> {
    let dd = Manager::new();
    let digit = dd.add_var_with("n", Values::Range(1, 4))?;
    let table = [Number::fraction(-1, 3)?, 0.into(), 1.into(), 1.into()];
    let (f, set) = (Mtdd::from_table(&dd, &[digit], table)?, Mdd::literal(&dd, digit, 1)?);
    assert_eq!(texts(&f.to_svg()?), ["-1/3", "0", "1", "1", "2", "3, 4", "n"]);
    let all =
        Picture::new().root("f", &f).root("set", &set).root("half", &Mtdd::constant(&dd, 0.5)?);
    let svg = all.false_terminal(true).to_svg()?;
    assert_eq!(["-1/3", "0", "0.5"].map(|leaf| svg.matches(&format!(">{leaf}<")).count()), [1; 3]);

    // Too many leaves make a chart.
    let wide = Mtdd::value_of(&dd, dd.add_named_var("wide", 100_000)?)?;
    assert!(wide.to_svg()?.contains("Width by level") && wide.to_dot()?.contains("Width by level"));
    Ok(())
}

#[test]
fn every_diagram_of_a_source_has_its_names() -> Result<(), Box<dyn std::error::Error>> {
    let (compiled, mut file) = (Problem::open("latin:3")?.compile(None, None)?, Vec::new());
    compiled.save(&mut file)?;
    for archive in [Archive::load(Input::new("saved", &file[..]), &Manager::new())?, compiled] {
        let (dd, root) = (archive.manager(), &archive.roots()[0].1);
        assert_eq!(root.to_svg()?, archive.to_svg()?);
        let cell = dd.var_named("r2c3").unwrap();
        let three = Mdd::literal(dd, cell, dd.values_of(cell).slot(3).unwrap())?;
        assert_eq!(texts(&three.to_svg()?), ["1", "3", "r2c3"]);
    }
    Ok(())
}

#[test]
fn children_are_the_cofactors_of_the_top_variable() -> Result<(), ProblemError> {
    fn walk<K: pleach::kind::Kind>(diagram: &pleach::Diagram<K>) -> Result<()> {
        let children = diagram.children()?;
        assert_eq!(children.len(), diagram.top_var().map_or(0, |var| var.size() as usize));
        for (value, child) in (0..).zip(children) {
            assert_eq!(child, diagram.restrict(&[(diagram.top_var().unwrap(), value)])?);
            walk(&child)?;
        }
        Ok(())
    }
    for kind in [DiagramKind::Bdd, DiagramKind::Zdd, DiagramKind::Mdd] {
        match &Problem::open("alldiff:3")?.compile(Some(kind), None)?.roots()[0].1 {
            pleach::formats::AnyDiagram::Bdd(bdd) => walk(bdd).and(walk(&!bdd))?,
            pleach::formats::AnyDiagram::Zdd(zdd) => walk(zdd)?,
            pleach::formats::AnyDiagram::Mdd(mdd) => walk(mdd).and(walk(&!mdd))?,
        }
    }
    let dd = Manager::builder().memory_limit(1 << 24).build();
    let wide = Mdd::range(&dd, dd.add_vars(&[u32::MAX])?[0], 5..9)?;
    let ranges =
        Vec::from_iter(wide.runs()?.into_iter().map(|(values, child)| (values, child.is_true())));
    assert_eq!(ranges, [(0..5, false), (5..9, true), (9..u32::MAX, false)]);
    assert!(wide.children().is_err_and(|error| error.is_limit()));
    Ok(())
}
