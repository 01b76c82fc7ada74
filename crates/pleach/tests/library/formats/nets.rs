//! Petri nets in PNML, as several editors write them.

use pleach::{Problem, ProblemError};

/// Five tokens go from `a` to `b` in pairs, so there are three markings.
const PLAIN: &str = r#"<place id="a"><initialMarking><text>5</text></initialMarking></place><place id="b"/><transition id="t"/>
<arc id="x" source="a" target="t"><inscription><text>2</text></inscription></arc><arc id="y" source="t" target="b"/>"#;

fn file(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<pnml><net id=\"n\"><page id=\"p\">{body}</page></net></pnml>"
    )
}

fn open(text: &str) -> Result<Problem, ProblemError> {
    Problem::builder("net").content(text).open()
}

#[test]
fn each_way_to_write_a_net_gives_the_same_markings() -> Result<(), ProblemError> {
    let (nodes, arcs) = PLAIN.split_once('\n').unwrap();
    let references = r#"<page id="q"><referencePlace id="r" ref="s"/><page id="w"><referencePlace id="s" ref="b"/></page></page>"#;
    let drawn = r#"<graphics><offset x="1" y="2"/></graphics><toolspecific tool="x"><text>7</text></toolspecific><text> 5 </text>"#;
    let bodies = [
        PLAIN.into(),
        format!("{arcs}{nodes}"),
        format!("{}{references}", PLAIN.replace(r#"target="b""#, r#"target="r""#)),
        PLAIN.replace(
            "<inscription><text>2</text></inscription></arc>",
            r#"</arc><arc id="z" source="a" target="t"/>"#,
        ),
        PLAIN.replace("<text>5</text>", drawn),
        PLAIN.replace("<text>5</text>", "<token><value>5</value></token>"),
        PLAIN
            .replace("<text>", "<value>Default,")
            .replace("</text>", "</value>")
            .replace("</arc>", r#"<type value="normal"/></arc>"#),
        format!(
            r#"{PLAIN}<finalmarkings><marking><place idref="b"><text>2</text></place></marking></finalmarkings>"#
        ),
        format!(
            r#"{PLAIN}<toolspecific tool="nupn"><structure><unit><places>a b gone</places></unit></structure></toolspecific>"#
        ),
    ];
    for body in bodies {
        let net = open(&file(&body))?;
        assert_eq!(net.count()?, 3u8.into(), "{body}");
        let figures = net.reach_figures()?;
        assert_eq!(
            (figures.transitions, figures.most_in_place, figures.most_in_marking),
            (2u8.into(), 5, 5)
        );
        assert_eq!(net.count_by_size()?.len(), 3);
    }
    Ok(())
}

#[test]
fn what_would_change_the_markings_is_refused_by_name_and_line() {
    let in_arc = |label: &str| PLAIN.replace("</arc>", &format!("{label}</arc>"));
    let in_place = |label: &str| PLAIN.replace("</place>", &format!("{label}</place>"));
    let cases = [
        (in_arc(r#"<type value="inhibitor"/>"#), r#":3: an arc of the kind "inhibitor""#),
        (in_arc("<arctype><text>reset</text></arctype>"), r#":3: an arc of the kind "reset""#),
        (PLAIN.replace(r#"id="y""#, r#"id="y" type="read""#), r#"kind "read""#),
        (PLAIN.replace(r#"id="y""#, r#"id="y" weight="2""#), r#"the attribute "weight""#),
        (PLAIN.replace(r#"id="b""#, r#"id="b" capacity="1""#), r#"the attribute "capacity""#),
        (PLAIN.replace("<text>5</text>", "<txt>5</txt>"), r#"the element "txt""#),
        (
            PLAIN.replace("<initialMarking><text>5</text>", r#"<initialMarking value="5">"#),
            r#"the attribute "value""#,
        ),
        (PLAIN.replace(">5<", ">Red,5<").replace(">2<", ">Blue,2<"), "coloured"),
        (in_place("<hlinitialMarking/>"), ":2: this is a coloured net"),
        (in_place("<capacity><value>3</value></capacity>"), "capacity"),
        (in_place("<delay/>"), r#"the element "delay""#),
        (
            format!(
                r#"{PLAIN}<transition id="u"><priority><value>2</value></priority></transition>"#
            ),
            "priorities",
        ),
        (PLAIN.replace(">5<", ">N<"), "expected a number of tokens"),
        (PLAIN.replace(">5<", ">-1<"), "expected a number of tokens"),
        (PLAIN.replace(r#"id="b""#, r#"id="a""#), "used twice"),
        (
            PLAIN.replace(r#"target="b""#, r#"target="c""#),
            r#"no place or transition with the id "c""#,
        ),
        (PLAIN.replace(r#"source="t""#, r#"source="a""#), "must join a place and a transition"),
        (PLAIN.replace(r#"<place id="b"/>"#, r#"<referencePlace id="b" ref="b"/>"#), "in a circle"),
    ];
    for (body, cause) in cases {
        let error = open(&file(&body)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(open(&file(PLAIN).replace("</pnml>", "")).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn a_place_has_its_name_if_that_is_its_own() -> Result<(), ProblemError> {
    let place = |id: &str, name: &str| {
        format!(r#"<place id="{id}"><name><text>{name}</text></name></place>"#)
    };
    let net = open(&file(
        &[place("p1", "R&amp;D"), place("p2", "idle"), place("p3", "idle"), place("p4", "p1")]
            .concat(),
    ))?;
    assert_eq!(net.names()?, ["R&D", "p2", "p3", "p4"]);
    assert_eq!(net.assuming("p2", 0).count()?, 1u8.into());
    Ok(())
}

#[test]
fn one_of_several_nets_must_be_chosen() -> Result<(), ProblemError> {
    let text = file(PLAIN).replace("</pnml>", r#"<net id="empty"/></pnml>"#);
    assert!(open(&text).unwrap_err().to_string().contains("choose one with `root`"));
    assert_eq!(Problem::builder("net").content(&text).root("empty").open()?.count()?, 1u8.into());
    Ok(())
}

#[test]
fn an_unbounded_net_names_a_place_that_grows() -> Result<(), ProblemError> {
    let net = open(&file(&format!(
        r#"{PLAIN}<arc id="z" source="t" target="a"><inscription><text>2</text></inscription></arc>"#
    )))?;
    for error in [net.count().unwrap_err(), net.reach_figures().unwrap_err()] {
        assert!(error.to_string().contains(r#""b" is unbounded"#), "{error}");
    }
    Ok(())
}
