//! Signals, the system's limits and odd output paths leave nothing behind and break nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{pleach, spawn};

const SIGNALS: [i32; 2] = [libc::SIGINT, libc::SIGTERM];

fn send(child: &Child, signal: i32) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Waits until the child has a handler for SIGTERM, which it sets after that for SIGINT.
fn wait_for_handlers(child: &Child) {
    loop {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(!status.contains("zombie"), "the program ended first");
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        if u64::from_str_radix(caught.trim(), 16).unwrap() >> (libc::SIGTERM - 1) & 1 == 1 {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn files_in(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

/// Thirty distinct numbers with the least sum. That is quick to find, and far too slow to prove.
fn pigeonholes() -> String {
    let names: Vec<String> = (0..30).map(|number| format!("x{number}")).collect();
    let mut model = String::from("var 0..9000: sum :: output_var;\n");
    for name in &names {
        model += &format!("var 1..300: {name};\n");
    }
    for (place, name) in names.iter().enumerate() {
        for earlier in &names[..place] {
            model += &format!("constraint int_ne({earlier},{name});\n");
        }
    }
    let (ones, all) = ("1,".repeat(30), names.join(","));
    model + &format!("constraint int_lin_eq([{ones}-1],[{all},sum],0);\nsolve minimize sum;\n")
}

#[test]
fn a_signal_ends_a_search_with_its_best_solution_and_no_proof() {
    for signal in SIGNALS {
        let mut child = spawn(Path::new("."), "solve - -i -q");
        child.stdin.take().unwrap().write_all(pigeonholes().as_bytes()).unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        send(&child, signal);
        output.read_to_string(&mut text).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
        assert!(text.starts_with("sum = ") && text.ends_with("----------\n"), "{text}");
    }
}

#[test]
fn a_signal_ends_the_planner_with_a_legal_route() {
    let folder = tempfile::tempdir().unwrap();
    let board = pleach(folder.path(), "sliding gen --size 8", "").out;
    std::fs::write(folder.path().join("board.txt"), board).unwrap();
    for signal in SIGNALS {
        let child = spawn(folder.path(), "sliding solve board.txt --time-limit 3000");
        wait_for_handlers(&child);
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0));
        let route = String::from_utf8(output.stdout).unwrap();
        let scored = pleach(folder.path(), "sliding score board.txt -", &route);
        assert!(scored.err.is_empty() && scored.out.trim().parse::<u32>().unwrap() > 0);
    }
}

#[test]
fn a_signal_ends_a_job_that_waits_for_input_or_has_no_answer_yet() {
    let folder = tempfile::tempdir().unwrap();
    for signal in SIGNALS {
        for job in ["compile - -o a.pleach", "compare latin:9 -o a.svg"] {
            let mut child = spawn(folder.path(), job);
            let _stays_open = child.stdin.take();
            wait_for_handlers(&child);
            send(&child, signal);
            assert_eq!(child.wait().unwrap().signal(), Some(signal), "{job}");
            assert_eq!(files_in(folder.path()), 0);
        }
    }
}

#[test]
fn a_save_that_is_ended_midway_leaves_the_old_file_whole() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let folder = tempfile::tempdir().unwrap();
        let saved = folder.path().join("saved.pleach");
        assert_eq!(pleach(folder.path(), "compile queens:6 -o saved.pleach", "").code, 0);
        let mut child = spawn(folder.path(), "compile grid:11x11 --family cycles -o saved.pleach");
        let is_begun = |entry: std::fs::DirEntry| {
            entry.path() != saved && entry.metadata().is_ok_and(|own| own.len() > 0)
        };
        while !folder.path().read_dir().unwrap().flatten().any(is_begun) {
            assert!(child.try_wait().unwrap().is_none(), "the save was not seen");
            std::thread::sleep(Duration::from_millis(1));
        }
        send(&child, signal);
        child.wait().unwrap();
        // The save may win the race with the signal, and the new file is then whole.
        let count = pleach(folder.path(), "count saved.pleach", "").out;
        assert!(["4\n", "988808811046283595068099\n"].contains(&count.as_str()), "{count}");
        let has_draft = files_in(folder.path()) > 1;
        assert_eq!(has_draft, signal == libc::SIGKILL && count == "4\n");
    }
}

#[test]
fn the_systems_limits_on_memory_end_a_job_with_exit_code_3() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lonely.col"), "p edge 15000000 0\n").unwrap();
    let jobs = [
        "count queens:32 --threads 2",
        "count queens:32 --threads 16 --memory-limit 64G",
        "count lonely.col --family forests",
        "count grid:2000x2000 --family cycles --memory-limit 64G",
    ];
    for limit in ["-v 262144", "-d 262144", "-v 49152"] {
        for job in jobs {
            let script = format!("ulimit {limit} && exec \"$0\" {job}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_pleach")]).current_dir(folder.path());
            let output = shell.stdin(Stdio::null()).output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(3), "{script}: {message}");
            assert!(message.starts_with("error: ") && message.contains("memory"), "{message}");
        }
    }
}

#[test]
fn output_goes_into_a_pipe_and_through_links() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let compile = |name: &str| pleach(folder.path(), &format!("compile queens:4 -o {name}"), "");
    assert_eq!(compile("plain.dot").code, 0);
    let drawing = std::fs::read_to_string(path("plain.dot")).unwrap();

    assert!(Command::new("mkfifo").arg(path("pipe.dot")).status().unwrap().success());
    let mut child = spawn(folder.path(), "compile queens:4 -o pipe.dot");
    assert_eq!(std::fs::read_to_string(path("pipe.dot")).unwrap(), drawing);
    assert!(child.wait().unwrap().success());
    assert!(path("pipe.dot").metadata().unwrap().file_type().is_fifo());

    std::fs::create_dir(path("far")).unwrap();
    symlink("far/second.dot", path("first.dot")).unwrap();
    symlink("new.dot", path("far/second.dot")).unwrap();
    assert_eq!(compile("first.dot").code, 0);
    assert_eq!(std::fs::read_to_string(path("far/new.dot")).unwrap(), drawing);

    symlink("/dev/stdout", path("out.dot")).unwrap();
    assert!(compile("out.dot").out.starts_with(&drawing));
    symlink("nowhere/new.dot", path("lost.dot")).unwrap();
    symlink("circle.dot", path("circle.dot")).unwrap();
    for name in ["lost.dot", "circle.dot"] {
        let ran = compile(name);
        assert!(ran.code == 2 && ran.err.contains(&format!("{name}: cannot be written")));
    }
    for name in ["first.dot", "far/second.dot", "out.dot", "lost.dot", "circle.dot"] {
        assert!(path(name).is_symlink(), "{name}");
    }
}

#[test]
fn a_limit_on_the_size_of_files_leaves_the_old_one_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("f.pleach"), "old").unwrap();
    let script = "ulimit -f 1; exec \"$0\" compile queens:8 -o f.pleach";
    let mut command = Command::new("sh");
    command.current_dir(folder.path()).args(["-c", script, env!("CARGO_BIN_EXE_pleach")]);
    let output = command.output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("f.pleach: cannot be written"));
    assert_eq!((output.status.code(), files_in(folder.path())), (Some(2), 1));
    assert_eq!(std::fs::read(folder.path().join("f.pleach")).unwrap(), b"old");
}
