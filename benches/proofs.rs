//! `nimhdl verify` beside ABC's `cec`, in one run. Exits with status 1 if a requirement is missed.
//! `docs/verify.md` has the method.

use nimhdl::text::table;
use nimhdl::tool::{Job, Process, Program, Workspace};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

const NIMHDL: &str = env!("CARGO_BIN_EXE_nimhdl");
/// A run is stopped after this long.
const PATIENCE: Duration = Duration::from_secs(100);

/// In seconds. The wall time is infinite if the run had to be stopped.
#[derive(Clone, Copy)]
struct Time {
    wall: f64,
    cpu: f64,
}

/// The CPU seconds of the children that have ended. Linux counts them in hundredths.
fn cpu_so_far() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("the benchmark needs Linux");
    let fields = stat.rsplit(") ").next().unwrap().split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

/// Times a whole process, which must print `proof`.
fn time(work: &Workspace, mut command: Command, proof: &str) -> Time {
    let log = std::fs::File::create(work.path("log")).unwrap();
    command.current_dir(work.folder()).stdin(Stdio::null()).stdout(log).stderr(Stdio::null());
    let (start, cpu_before) = (Instant::now(), cpu_so_far());
    let status = Process::spawn(&mut command).unwrap().child.wait_timeout(PATIENCE).unwrap();
    let (wall, log) = (start.elapsed().as_secs_f64(), work.read_text("log").unwrap());
    assert!(status.is_none_or(|status| status.success() && log.contains(proof)), "{command:?}\n{log}");
    Time { wall: status.map_or(f64::INFINITY, |_| wall), cpu: cpu_so_far() - cpu_before }
}

fn nimhdl(work: &Workspace, arguments: &str, proof: &str) -> Time {
    let mut command = Command::new(NIMHDL);
    command.args(arguments.split(' '));
    time(work, command, proof)
}

fn verify(work: &Workspace, arguments: &str) -> Time {
    nimhdl(work, &format!("verify {arguments} --timeout {}", 2 * PATIENCE.as_secs()), "proved")
}

/// The paper's netlist against `rest_onehot.v`, which it leaves in `onehot.blif`. Making the files is not timed.
fn abc(work: &Workspace, bits: usize, heaps: usize) -> Time {
    nimhdl(work, &format!("emit --B {bits} --N {heaps} -o paper.blif"), "");
    work.write("onehot.v", include_str!("baselines/rest_onehot.v")).unwrap();
    let script = format!(
        "read_verilog -defer onehot.v; chparam -set B {bits} -set N {heaps} rest; proc; opt_expr; opt_clean; techmap; opt -fast; write_blif onehot.blif"
    );
    work.run(&Job::new(Program::YOSYS, ["-q", "-p", &script])).unwrap();
    let cec = Job::new(Program::ABC, ["-q", "cec -T 1000 paper.blif onehot.blif"]);
    time(work, work.command(&cec).unwrap(), "Networks are equivalent")
}

fn row(name: impl ToString, times: impl IntoIterator<Item = Time>) -> Vec<String> {
    let shown = |Time { wall, cpu }| match wall.is_finite() {
        true => format!("{wall:.2} ({cpu:.2})"),
        false => format!("over {} ({cpu:.0})", PATIENCE.as_secs()),
    };
    std::iter::once(name.to_string()).chain(times.into_iter().map(shown)).collect()
}

fn main() -> ExitCode {
    let work = &Workspace::new().unwrap();
    let (mut rows, mut exact) = (Vec::new(), Vec::new());
    for (bits, heaps) in [(8, 16), (16, 64), (16, 256)] {
        let theirs = abc(work, bits, heaps);
        let ours = ["--arch paper", "--arch shallow", "--arch fpga", "--netlist onehot.blif"]
            .map(|netlist| verify(work, &format!("--B {bits} --N {heaps} {netlist} --theorem exact")));
        rows.push(row(format!("B={bits}, N={heaps}"), ours.into_iter().chain([theirs])));
        exact.push((ours[0].wall, theirs.wall));
    }
    println!(
        "exact, of rest: wall seconds (CPU seconds)\n{}\n",
        table(&["size", "paper", "shallow", "fpga", "rest_onehot.v", "ABC cec"], rows)
    );

    let circuits = ["rest", "target", "multihead", "policy --j 1", "bouton", "recurrent", "shootout"];
    let all = circuits.map(|circuit| {
        ["--B 4 --N 20", "--B 8 --N 16", "--B 16 --N 64"].map(|size| verify(work, &format!("{circuit} {size}")))
    });
    let rows = circuits.iter().zip(all).map(|(circuit, times)| row(circuit, times)).collect();
    println!("all theorems\n{}\n", table(&["circuit", "B=4, N=20", "B=8, N=16", "B=16, N=64"], rows));

    let requirements = [
        ("all theorems of rest at B=4, N=20 and B=8, N=16 within 10 s", all[0][0].wall + all[0][1].wall <= 10.0),
        ("exact at B=16, N=64 at least twice as fast as ABC", exact[1].1 / exact[1].0 >= 2.0),
        ("exact at B=16, N=256 within a minute", exact[2].0 <= 60.0),
    ];
    requirements.iter().for_each(|(what, met)| println!("{}: {what}", if *met { "met" } else { "MISSED" }));
    if requirements.iter().all(|(_, met)| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
