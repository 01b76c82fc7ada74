//! Latches that take one common step, and those that do not.

use pleach::ProblemError;
use pleach::problem::Matching;

use super::{differing_output, open, open_with, refusal};

/// A shift register of `p` and `q`, where `second` is the latch of `q`, on line 5.
fn register(first_clock: &str, second: &str) -> String {
    format!(
        ".model m\n.inputs clk other d\n.outputs q\n.latch d p {first_clock} 0\n{second}\n\
         .names clk other gated\n11 1\n.names clk inverted\n0 1\n.conn clk buffered\n.end\n"
    )
}

#[test]
fn what_one_step_cannot_express_is_refused_by_name() -> Result<(), ProblemError> {
    let cases = [
        (".latch p q re gated 0", "gated or derived"),
        (".latch p q re p 0", "derived from the latch \"p\""),
        (".latch p q re other 0", "another clock"),
        (".latch p q 0", "another clock"),
        (".subckt $_FF_ D=p Q=q", "another clock"),
        (".latch p q fe clk 0", "opposite edge"),
        (".latch p q re inverted 0", "opposite edge"),
        (".subckt $_DFF_N_ C=clk D=p Q=q", "opposite edge"),
        (".latch p q re nowhere 0", "never defined"),
        (".latch p q ah clk 0", "level-sensitive"),
        (".subckt $_DLATCH_N_ E=clk D=p Q=q", "level-sensitive"),
        (".subckt $_DLATCHSR_PPP_ E=clk S=d R=other D=p Q=q", "level-sensitive"),
        (".latch p q as NIL 0", "asynchronously"),
        (".subckt $_DFF_PN0_ C=clk R=other D=p Q=q", "asynchronously"),
        (".subckt $_DFFE_PP1P_ C=clk R=other E=d D=p Q=q", "asynchronously"),
        (".subckt $_DFFSR_PPP_ C=clk S=d R=other D=p Q=q", "asynchronously"),
        (".subckt $_ALDFF_PP_ C=clk L=other AD=d D=p Q=q", "asynchronously"),
        (".subckt $_SR_PP_ S=p R=other Q=q", "asynchronously"),
    ];
    let plain = register("re clk", ".latch p q re clk 0");
    for (latch, cause) in cases {
        let text = register("re clk", latch);
        for message in
            [refusal(open(&text, None)?.reach()), refusal(differing_output(&plain, &text))]
        {
            assert!(message.starts_with("circuit:5: the latch \"q\""), "{message}");
            assert!(message.contains(cause) && message.contains("`ignore_clocks`"), "{message}");
        }
        // An output is still a function of the inputs and the latches.
        let output = open(&text, Some("q"))?;
        assert_eq!(output.count()?, 16u8.into());
        assert_eq!(output.difference(&open(&plain, Some("q"))?, Matching::Auto)?, None);
        let together = open_with(&text, |options| {
            (options.ignore_clocks, options.initial) =
                (true, Some(pleach::formats::InitialValue::Zero))
        })?;
        assert_eq!(together.reach()?.states.count()?, 4u8.into(), "{latch}");
    }
    let sampled = register("re clk", ".latch gated q re clk 0");
    assert!(refusal(open(sampled, None)?.reach()).contains("reads as data"));
    Ok(())
}

#[test]
fn one_clock_is_known_through_buffers_inverters_and_ports() -> Result<(), ProblemError> {
    let part = ".model flop\n.inputs c d\n.outputs out\n.latch d out re c 0\n.end\n";
    for text in [
        register("re buffered", ".latch p q fe inverted 0"),
        register("re clk", ".subckt flop c=clk d=p out=q") + part,
        register("re NIL", ".latch p q 0"),
    ] {
        let reachable = open(&text, None)?.reach()?;
        assert_eq!((reachable.states.assuming("q", 1).count()?, reachable.depth), (2u8.into(), 2));
        assert_eq!(differing_output(&text, &register("re clk", ".latch p q re clk 0"))?, None);
    }
    Ok(())
}

#[test]
fn circuits_on_other_edges_or_other_clocks_differ() -> Result<(), ProblemError> {
    let clocked = |clock: &str| register(clock, &format!(".latch p q {clock} 0"));
    for clock in ["fe clk", "re inverted", "re other"] {
        assert_eq!(
            differing_output(&clocked("re clk"), &clocked(clock))?.as_deref(),
            Some("clock edge")
        );
    }
    Ok(())
}
