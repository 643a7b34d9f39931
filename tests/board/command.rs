//! The commands `bitstream` and `board`.

use crate::common::{Folder, Outcome, outcome};
use std::os::unix::fs::PermissionsExt;

#[test]
fn the_sources_are_clean_under_lint() {
    for game in [
        "--seven-segment",
        "--B 1 --N 1",
        "--B 64 --N 9",
        "--N 64 --engine bouton",
        "--B 3 --N 3 --engine shootout --arch paper",
        "--B 2 --N 1023 --engine recurrent",
    ] {
        let folder = Folder::new();
        folder.nimhdl(&format!("bitstream {game} --sources ."));
        let listing = folder.listing();
        let files = listing.iter().map(String::as_str).filter(|name| name.ends_with(".v"));
        folder.lint(&files.chain(["--top-module", "icebreaker"]).collect::<Vec<_>>());
    }
}

#[test]
fn bad_requests_are_refused_before_any_tool_runs() {
    let folder = Folder::new();
    folder.write("nim.bin", "older");
    for (arguments, words) in [
        ("bitstream --N 0", "at least one heap"),
        ("bitstream --N 200", "does not fit the iCE40UP5K: it needs at least"),
        ("bitstream --N 1000 --arch paper", "An older nim.bin remains"),
        ("bitstream --N 1024 --engine recurrent", "at most 1,023 heaps"),
        ("bitstream -o missing/nim.bin", "no folder missing"),
        ("bitstream", "yosys is not installed"),
        ("board", "verilator is not installed"),
        ("board --bitstream nim.bin", "not an iCE40 bitstream"),
        ("board --bitstream nim.bin --B 4", "cannot be used with"),
    ] {
        let Outcome { status, err, .. } = outcome(folder.command(arguments).env("PATH", ""));
        assert!(status == 2 && err.contains(words), "{arguments}: {err}");
    }
    assert_eq!((folder.listing(), folder.read("nim.bin")), (vec!["nim.bin".to_string()], "older".to_string()));
}

/// `bitstream`, with stand-ins for the tools that place the design at `mhz`.
fn build_at(mhz: f64, folder: &Folder) -> Outcome {
    let report = serde_json::json!({
        "fmax": {"clk": {"achieved": mhz}},
        "utilization": {"ICESTORM_LC": {"used": 4321}},
    });
    let tools = Folder::new();
    for (name, script) in [
        ("yosys", "echo {} > synthesised.json".to_string()),
        ("nextpnr-ice40", format!("echo '{report}' > report-1.json")),
        ("icepack", "echo newer > $2".to_string()),
    ] {
        tools.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(tools.0.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    outcome(folder.command("bitstream -o 'my game.bin'").env("PATH", tools.0.folder()))
}

#[test]
fn a_bitstream_is_written_only_if_it_meets_timing() {
    let folder = Folder::new();
    folder.write("my game.bin", "older");

    let Outcome { status, out, err } = build_at(11.99, &folder);
    assert!(status == 1 && out.contains("4,321 logic cells"), "{out}{err}");
    assert!(err.contains("11.99 MHz is below 12") && err.contains("An older my game.bin remains"), "{err}");
    assert_eq!((folder.listing().len(), folder.read("my game.bin").as_str()), (1, "older"));

    assert_eq!(build_at(12.0, &folder).status, 0);
    assert_eq!(folder.read("my game.bin"), "newer\n");
}
