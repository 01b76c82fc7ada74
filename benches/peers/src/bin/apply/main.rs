//! Runs the same BDD calls on Pleach and its peers, each run in a process of its own.

mod engines;
mod workloads;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use engines::{Biodivine, Engine, Oxidd, Pleach, RuddyShared, RuddySplit};
use workloads::Workload;

const WORKLOADS: &str = "queens-11,queens-12,flat30-1,s298,toybox,multiplier-12,uclinux,agribusiness,embtoolkit,\
                         pc-richmond,financialservices,tiny";
const ENGINES: &str = "pleach,pleach-2,ruddy-split,ruddy-shared,oxidd,oxidd-2,biodivine";

#[derive(Parser)]
struct Args {
    #[arg(long, value_delimiter = ',', default_value = WORKLOADS)]
    workloads: Vec<String>,
    /// A name that ends in -2 runs on two threads.
    #[arg(long, value_delimiter = ',', default_value = ENGINES)]
    engines: Vec<String>,
    /// The runs that each median is taken over.
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// The seconds after which an engine is given up on.
    #[arg(long, default_value_t = 20)]
    timeout: u64,
    /// Runs the first workload on the first engine in this process.
    #[arg(long)]
    single: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    seconds: f64,
    mebibytes: f64,
    nodes: f64,
}

fn peak_mebibytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    peak.and_then(|kibibytes| kibibytes.parse::<f64>().ok()).map_or(f64::NAN, |k| k / 1024.0)
}

/// Times the calls alone: not the engine's set-up, the node counts or the freeing.
fn measure(workload: &Workload, mut engine: impl Engine) {
    let mut start = Instant::now();
    let Some(results) = workload.run(&mut engine, &mut start) else { return };
    let (seconds, mebibytes) = (start.elapsed().as_secs_f64(), peak_mebibytes());
    let nodes: usize = results.iter().map(|result| engine.nodes(result)).sum();
    println!("{seconds} {mebibytes} {nodes}");
}

fn single(workload: &Workload, engine: &str) {
    let (name, threads) = engine.strip_suffix("-2").map_or((engine, 1), |name| (name, 2));
    let variables = workload.variables();
    match name {
        "pleach" => measure(workload, Pleach::new(variables, threads)),
        "ruddy-split" => measure(workload, RuddySplit),
        "ruddy-shared" => measure(workload, RuddyShared::default()),
        "oxidd" => Oxidd::run(variables, threads, |engine| measure(workload, engine)),
        "biodivine" => measure(workload, Biodivine::new(variables)),
        _ => panic!("unknown engine {engine}"),
    }
}

/// One run in a child process, or `None` if it takes too long or lacks a call.
fn sample(workload: &str, engine: &str, timeout: Duration) -> Option<Sample> {
    let mut command = Command::new(std::env::current_exe().expect("the path of this program"));
    command.args(["--single", "--workloads", workload, "--engines", engine]).stdout(Stdio::piped());
    let (mut child, start) = (command.spawn().expect("a child process"), Instant::now());
    while child.try_wait().expect("the child's state").is_none() && start.elapsed() < timeout {
        std::thread::sleep(Duration::from_millis(20));
    }
    let _may_have_ended = child.kill();
    let output = child.wait_with_output().expect("the child's output");
    assert!(output.status.success() || start.elapsed() >= timeout, "{engine} failed on {workload}");
    let text = String::from_utf8_lossy(&output.stdout);
    let mut numbers = text.split_whitespace().flat_map(str::parse::<f64>);
    Some(Sample { seconds: numbers.next()?, mebibytes: numbers.next()?, nodes: numbers.next()? })
}

/// The median run of each engine. Engines take turns, so that drift touches all alike.
fn medians(args: &Args, workload: &str) -> Vec<Option<Sample>> {
    let mut samples = vec![Vec::new(); args.engines.len()];
    for run in 0..args.runs {
        for (engine, samples) in args.engines.iter().zip(&mut samples) {
            if samples.len() == run {
                samples.extend(sample(workload, engine, Duration::from_secs(args.timeout)));
            }
        }
    }
    let median = |mut samples: Vec<Sample>| {
        samples.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        samples.get(samples.len() / 2).copied()
    };
    samples.into_iter().map(median).collect()
}

fn main() {
    let args = Args::parse();
    if args.single {
        return single(&Workload::named(&args.workloads[0]), &args.engines[0]);
    }
    println!("A run that lacks a call, or takes over {} s, has none.", args.timeout);
    println!("Seconds / peak MiB. The ratio is the best one-thread peer's time over Pleach's.\n");
    println!("| Workload | Nodes | {} | Ratio |", args.engines.join(" | "));
    println!("|---|---|{}---|", "---|".repeat(args.engines.len()));
    let mut logarithms = Vec::new();
    for workload in &args.workloads {
        let row = medians(&args, workload);
        let nodes = row.iter().flatten().next().map_or(f64::NAN, |first| first.nodes);
        assert!(row.iter().flatten().all(|sample| sample.nodes == nodes), "node counts differ");
        let best = |wanted: fn(&str) -> bool| {
            let chosen = args.engines.iter().zip(&row).filter(|(engine, _)| wanted(engine));
            chosen.filter_map(|(_, sample)| Some(sample.as_ref()?.seconds)).fold(f64::NAN, f64::min)
        };
        let ratio =
            best(|name| name != "pleach" && !name.ends_with("-2")) / best(|name| name == "pleach");
        let cell = |sample: &Option<Sample>| match sample {
            Some(sample) => format!("{:.3} / {:.0}", sample.seconds, sample.mebibytes),
            None => "none".into(),
        };
        let cells: Vec<String> = row.iter().map(cell).collect();
        println!("| {workload} | {nodes} | {} | {ratio:.2} |", cells.join(" | "));
        if workload != "tiny" {
            logarithms.push(ratio.ln());
        }
    }
    let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
    println!("\nGeometric mean of the ratios, without `tiny`: {:.2}", mean.exp());
}
