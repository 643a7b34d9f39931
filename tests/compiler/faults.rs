//! Interruptions, full disks and failing tools: a clear message, and nothing left behind or damaged.

use crate::common::{Folder, outcome, project_file};
use rustix::process::{Pid, Signal, kill_process};
use std::io::Read;
use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A shell script in place of a tool. Another process writes it, as one that this process has open cannot be run.
fn fake_tool(folder: &Folder, name: &str, body: &str) -> PathBuf {
    let path = folder.0.path(name);
    let script = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
    assert!(Command::new("sh").args(["-c", script]).arg(&path).arg(body).status().unwrap().success());
    path
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    assert!(
        (0..60_000).any(|_| condition() || {
            std::thread::sleep(Duration::from_millis(1));
            false
        }),
        "it never happened"
    );
}

fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn a_tool_that_fails_is_reported_with_its_log() {
    let (tools, folder) = (Folder::new(), Folder::new());
    for (name, variable, body, words) in [
        ("fails", "NIMHDL_IVERILOG", "echo 'ERROR: no luck'; exit 3", "iverilog failed with status 3: ERROR: no luck"),
        ("crashes", "NIMHDL_IVERILOG", "kill -SEGV $$", "iverilog crashed with signal: 11"),
        ("idles", "NIMHDL_IVERILOG", "exit 0", "iverilog exited with 0 but did not write rest.vvp"),
        ("is-silent", "NIMHDL_VVP", "echo 'PASS: 1 vectors'", "vvp exited with 0 but gave no verdict"),
        ("hangs", "NIMHDL_IVERILOG", "sleep 1000", "iverilog was stopped after 0.2 s"),
    ] {
        let mut command = folder.command("sim --B 1 --N 1 --simulator icarus");
        command
            .env(variable, fake_tool(&tools, name, body))
            .env("NIMHDL_TOOL_TIMEOUT", if name == "hangs" { "0.2" } else { "600" });
        let outcome = outcome(&mut command);
        assert!(outcome.status == 2 && outcome.err.contains(words), "{outcome:?}");
        let log = Path::new(outcome.err.trim_end().rsplit_once("Its log is ").unwrap().1);
        assert!(std::fs::read_to_string(log).unwrap().starts_with("$ "));
        std::fs::remove_file(log).unwrap();
        assert_eq!(folder.listing(), [""; 0]);
    }
}

#[test]
fn ctrl_c_leaves_no_child_no_folder_and_no_draft() {
    for signal in [Signal::INT, Signal::TERM] {
        let (tools, folder) = (Folder::new(), Folder::new());
        let stuck = fake_tool(&tools, "stuck", r#"sleep 1000 & echo $! > "$0.new"; mv "$0.new" "$0.pid"; wait"#);
        folder.write("old.vcd", "kept");
        let mut child =
            folder.command("sim --simulator icarus --vcd old.vcd").env("NIMHDL_IVERILOG", stuck).spawn().unwrap();
        wait_until(|| tools.0.path("stuck.pid").exists());
        assert_eq!(folder.listing().len(), 3);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        wait_until(|| !is_running(&tools.read("stuck.pid")));
        assert_eq!((folder.listing(), folder.read("old.vcd")), (vec!["old.vcd".to_string()], "kept".to_string()));
    }
}

#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_file() {
    let folder = Folder::new();
    for (arguments, name) in
        [("emit -o rest.v", "rest.v"), ("testbench -o .", "rest.v"), ("report --N 2..99 -o rest.html", "rest.html")]
    {
        folder.write(name, "kept");
        let script = format!("ulimit -f 16; exec \"$0\" {arguments}");
        let outcome = outcome(
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_nimhdl")]).current_dir(folder.0.folder()),
        );
        assert!(outcome.status == 2 && outcome.err.contains(&format!("{name}: File too large")), "{outcome:?}");
        assert_eq!((folder.listing(), folder.read(name)), (vec![name.to_string()], "kept".to_string()));
        std::fs::remove_file(folder.0.path(name)).unwrap();
    }
    let full = outcome(folder.command("emit").stdout(std::fs::File::create("/dev/full").unwrap()));
    assert!(full.status == 2 && full.err.contains("No space left"), "{full:?}");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    for arguments in ["emit --N 64", "report --B 1..9 --N 1..20 --json -o /dev/null", "report --B 1..9 --N 1..99"] {
        let folder = Folder::new();
        let mut child = folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = Folder::new();
    let hangs_up = fake_tool(&folder, "hangs-up", r#"kill -HUP $PPID; exec vvp "$@""#);
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_nimhdl"), "sim", "--B", "1", "--N", "1", "--simulator", "icarus"]);
    assert!(outcome(command.env("NIMHDL_VVP", hangs_up)).out.starts_with("PASS"));
}

#[test]
fn naming_standard_output_keeps_what_the_shell_is_adding_to() {
    let folder = Folder::new();
    folder.write("all.v", "kept\n");
    let all = std::fs::File::options().append(true).open(folder.0.path("all.v")).unwrap();
    assert_eq!(outcome(folder.command("emit --format verilog -o /dev/stdout").stdout(all)).status, 0);
    assert_eq!(folder.read("all.v"), format!("kept\n{}", folder.nimhdl("emit")));
}

#[test]
fn replacing_a_file_keeps_its_link_and_its_permissions() {
    let folder = Folder::new();
    folder.write("real.v", "old");
    std::fs::set_permissions(folder.0.path("real.v"), PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.v", folder.0.path("link.v")).unwrap();
    folder.nimhdl("emit -o link.v");
    assert!(folder.0.path("link.v").is_symlink() && folder.read("real.v").contains("module rest"));
    assert_eq!(folder.0.path("real.v").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn runs_in_one_folder_with_spaces_in_its_name_do_not_disturb_each_other() {
    let folder = Folder::new();
    let spaced = folder.0.path("my work");
    std::fs::create_dir(&spaced).unwrap();
    let runs = [
        "emit --N 90 -o 'a b.v'",
        "emit --N 91 -o 'a b.v'",
        "sim --B 2 --simulator icarus",
        "sim --B 3 --simulator icarus",
        "synth --B 1 --N 2",
    ];
    let start = |arguments| {
        folder.command(arguments).current_dir(&spaced).env("TMPDIR", &spaced).stdout(Stdio::null()).spawn().unwrap()
    };
    assert!(runs.map(start).iter_mut().all(|child| child.wait().unwrap().success()));
    assert!(
        ["emit --N 90", "emit --N 91"]
            .map(|arguments| folder.nimhdl(arguments))
            .contains(&folder.read("my work/a b.v"))
    );
    assert_eq!(std::fs::read_dir(&spaced).unwrap().count(), 1);
}

#[test]
fn make_prog_rebuilds_when_the_settings_differ_and_flashes_nothing_after_a_failure() {
    let folder = Folder::new();
    std::fs::copy(project_file("Makefile"), folder.0.path("Makefile")).unwrap();
    fake_tool(&folder, "nimhdl", r#"case "$*" in *"--N 999"*) exit 1;; esac; echo "$*" | tee build/nim.bin >> built"#);
    let flasher = fake_tool(&folder, "flash", r#"cat "$1" >> flashed"#);
    let prog = |settings: &str| {
        // Some file systems keep times coarsely.
        std::thread::sleep(Duration::from_millis(50));
        let mut make = Command::new("make");
        make.args(["prog", "NIMHDL=./nimhdl", "-o", "nimhdl"]).args(settings.split_whitespace());
        outcome(make.current_dir(folder.0.folder()).env("NIMHDL_ICEPROG", &flasher).env_remove("MAKEFLAGS")).status == 0
    };
    assert_eq!(["", "", "B=4 N=20", "N=999", "N=999"].map(prog), [true, true, true, false, false]);
    let [default, other] = ["--B 8 --N 16", "--B 4 --N 20"].map(|size| format!("bitstream {size} -o build/nim.bin\n"));
    assert_eq!(folder.read("built"), format!("{default}{other}"));
    assert_eq!(folder.read("flashed"), format!("{default}{default}{other}"));
}
