//! What must not outlive the run: temporary files and child processes, also after Ctrl-C.

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, PartialEq)]
pub(super) enum Leftover {
    File(PathBuf),
    Folder(PathBuf),
    ProcessGroup(Pid),
}

impl Leftover {
    fn remove(&self) {
        // Failure means that it is gone already.
        let _ = match self {
            Leftover::File(path) => std::fs::remove_file(path),
            // A program that has just been killed may still be writing there.
            Leftover::Folder(path) => std::fs::remove_dir_all(path).or_else(|_| std::fs::remove_dir_all(path)),
            Leftover::ProcessGroup(leader) => kill_process_group(*leader, Signal::KILL).map_err(Into::into),
        };
    }
}

fn leftovers() -> MutexGuard<'static, Vec<Leftover>> {
    static LEFTOVERS: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes its leftover when it is dropped, or on a signal.
pub(super) struct Guard(Leftover);

impl Guard {
    /// No signal is acted on between making the thing and noting it down.
    pub fn new<T>(make: impl FnOnce() -> io::Result<(T, Leftover)>) -> io::Result<(T, Guard)> {
        let mut leftovers = leftovers();
        let (made, leftover) = make()?;
        leftovers.push(leftover.clone());
        Ok((made, Guard(leftover)))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut leftovers = leftovers();
        leftovers.retain(|leftover| *leftover != self.0);
        self.0.remove();
    }
}

/// A child in a process group of its own. Dropping it kills the whole group.
pub struct Process {
    pub child: Child,
    group: Option<Guard>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Process> {
        let (child, group) = Guard::new(|| {
            let child = command.process_group(0).spawn()?;
            let leader = Pid::from_child(&child);
            Ok((child, Leftover::ProcessGroup(leader)))
        })?;
        Ok(Process { child, group: Some(group) })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.wait();
    }
}

/// From now on, a signal that ends the process first kills its children and removes its temporary files.
pub fn clean_up_on_signals() -> io::Result<()> {
    // With a handler, a file size limit becomes an ordinary write error.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let hangup = (!ignores_hangup()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup))?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no other thread starts anything or reports a killed child.
            let leftovers = leftovers();
            leftovers.iter().rev().for_each(Leftover::remove);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// As under `nohup`, which a handler would undo.
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}
