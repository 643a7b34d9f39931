//! Wall time and peak memory of a whole process.

use nimhdl::tool::Workspace;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const NIMHDL: &str = env!("CARGO_BIN_EXE_nimhdl");
/// Runs are repeated for about this long.
const BUDGET: Duration = Duration::from_millis(600);
const MOST_RUNS: usize = 41;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn cells(self) -> [String; 2] {
        [duration(self.seconds), format!("{:.0} MB", self.megabytes)]
    }
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}

/// The median of at least `fewest` calls.
pub fn median(fewest: usize, mut seconds: impl FnMut() -> f64) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < fewest || (start.elapsed() < BUDGET && times.len() < MOST_RUNS) {
        times.push(seconds());
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

/// One run under GNU time for the memory, then at least `fewest` timed ones. Each finds no file named `out`.
pub fn cost(work: &Workspace, fewest: usize, program: &str, arguments: &str) -> Cost {
    let arguments = shlex::split(arguments).expect("the arguments are well quoted");
    let run = |command: &mut Command| {
        let _ = std::fs::remove_file(work.path("out"));
        command.args(&arguments).current_dir(work.folder()).stdout(Stdio::null()).stderr(Stdio::null());
        timed(|| assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed"))
    };
    let first = run(Command::new("/usr/bin/time").args(["-f", "%M", "-o", "peak", program]));
    let kilobytes: f64 = work.read_text("peak").unwrap().trim().parse().unwrap();
    let seconds = if fewest == 1 && first > BUDGET.as_secs_f64() {
        first
    } else {
        median(fewest, || run(&mut Command::new(program)))
    };
    Cost { seconds, megabytes: kilobytes * 1024.0 / 1e6 }
}
