//! The lines of `split`, run as a batch system would.

use crate::common::Folder;

#[test]
#[cfg(unix)]
fn the_counts_of_the_parts_add_up() {
    let cnf = "c 1 it's $(a) b\nc 2 twin\nc 3 twin\np cnf 6 5\n1 2 3 0\n-1 -4 5 0\n2 -5 6 0\n-2 -3 4 0\n-6 1 -3 0\n";
    let folder = Folder::with("a'b.cnf", cnf);
    folder.write("shown.cnf", format!("c p show 2 4 6 0\n{cnf}"));
    folder.write("m.fzn", "var 1..5: x :: output_var; var 1..5: y :: output_var; var 1..5: z;\nconstraint int_lt(x, y); solve satisfy;");
    for source in [
        "a'b.cnf",
        "a'b.cnf --over #2,4,5 --assume 6=1",
        "a'b.cnf --where 4|5 --max-cost 4",
        "shown.cnf",
        "m.fzn --project yes",
        "m.fzn --project no",
        "queens:7",
        "grid:4x4 --family paths --from 1 --to 16",
        "grid:3x4 --family partitions --parts 2",
        "grid:3x4 --directed --family paths",
        "grid:2x3 --family colourings --colours 3",
    ] {
        let (whole, lines) = (
            folder.run(&format!("count {source}")).out,
            folder.run(&format!("split {source} -n 20")).out,
        );
        assert!((2..30).contains(&lines.lines().count()), "{source}: {lines}");
        folder.write("parts", lines);
        for script in
            ["xargs -L 1 \"$0\" count < parts", "sed 's/^/\"$0\" count /' parts > s; . ./s"]
        {
            let mut shell = std::process::Command::new("sh");
            let ran = shell
                .current_dir(folder.0.path())
                .args(["-c", script, env!("CARGO_BIN_EXE_pleach")])
                .output()
                .unwrap();
            let sum: u64 = String::from_utf8(ran.stdout)
                .unwrap()
                .lines()
                .map(|line| line.parse::<u64>().unwrap())
                .sum();
            assert_eq!(
                (ran.status.success(), sum.to_string()),
                (true, whole.trim().into()),
                "{source}"
            );
        }
    }
    let chain: String = (1..3000).map(|var| format!("-{var} {} 0\n", var + 1)).collect();
    folder.write("chain.cnf", format!("p cnf 3000 2999\n{chain}"));
    let parts = folder.run("split chain.cnf -n 1000").out;
    assert_eq!(parts.lines().count(), 1000);
    // Each halving cuts at two neighbours.
    assert!(parts.lines().all(|line| line.matches("--assume").count() <= 24));
    folder.answers("split queens:3 -n 4", "queens:3");
    folder.refuses("split - -n 4", "standard input");
}
