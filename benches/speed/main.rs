//! The compiler's own speed, beside its peers: `make bench`, or `cargo bench --bench speed -- SECTION…`.

mod timing;

use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, MAX_HEAPS, Member};
use nimhdl::model::Schedule;
use nimhdl::netlist::Netlist;
use nimhdl::report::Report;
use nimhdl::sim::{Bench, Settings};
use nimhdl::text::{grouped, quoted, table};
use nimhdl::tool::{Job, Program, Workspace};
use nimhdl::write::Format;
use timing::{Cost, NIMHDL, cost, duration, median, timed};

const BASELINES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baselines");
const VECTORS: f64 = 1e8;

/// Measures, and returns a table.
type Section = fn(&Workspace) -> String;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections: [(&str, Section); 6] = [
        ("peers", peers),
        ("commands", commands),
        ("formats", formats),
        ("members", members),
        ("limits", limits),
        ("library", library),
    ];
    for (name, section) in
        sections.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("{name}\n{}\n", section(&Workspace::new().unwrap()));
    }
}

fn row(name: impl ToString, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(name.to_string()).chain(cells).collect()
}

fn nimhdl(work: &Workspace, arguments: &str) -> Cost {
    cost(work, 1, NIMHDL, arguments)
}

fn peers(work: &Workspace) -> String {
    let mut rows = Vec::new();
    let mut compare = |job: &str, ours: Cost, peer: &str, theirs: Cost| {
        let ratio = format!("{:.1}", theirs.seconds / ours.seconds);
        rows.push(row(job, ours.cells().into_iter().chain([peer.to_string()]).chain(theirs.cells()).chain([ratio])));
    };
    let python = std::env::var("NIMHDL_AMARANTH_PYTHON").unwrap_or("python3".to_string());
    for (bits, heaps) in [(8, 16), (16, 256), (11, 413)] {
        let theirs =
            cost(work, 5, &python, &format!("{} {bits} {heaps} out", quoted(&format!("{BASELINES}/amaranth_rest.py"))));
        let ours = nimhdl(work, &format!("emit --B {bits} --N {heaps} --format verilog -o out"));
        compare(&format!("emit, B={bits}, N={heaps}"), ours, "Amaranth", theirs);
    }

    let blif = large_blif(work);
    let abc = Program::ABC.find().unwrap();
    let theirs = cost(work, 9, abc.to_str().unwrap(), "-q 'read_blif large.blif; strash; write_verilog out.v'");
    compare(&format!("{blif} to Verilog"), nimhdl(work, "emit large.blif --format verilog -o out"), "ABC", theirs);

    let ours = cost(work, 5, NIMHDL, &format!("sim --vectors {VECTORS}"));
    nimhdl(work, "emit -o netlist.v");
    work.write("rest_plain.v", std::fs::read(format!("{BASELINES}/rest_plain.v")).unwrap()).unwrap();
    work.write("drive.cpp", include_str!("drive.cpp")).unwrap();
    for design in ["netlist.v", "rest_plain.v"] {
        let build = format!(
            "--cc --exe --build -j 0 -O3 -Wno-fatal --top-module rest -o drive --Mdir {design}.d {design} drive.cpp"
        );
        work.run(&Job::new(Program::VERILATOR, build.split(' ').chain(["-MAKEFLAGS", "OPT_FAST=-O2"]))).unwrap();
        // A tenth of the vectors, and ten times the time.
        let tenth =
            cost(work, 3, work.path(&format!("{design}.d/drive")).to_str().unwrap(), &format!("{}", VECTORS / 10.0));
        compare(
            "sim, 100,000,000 vectors",
            ours,
            &format!("Verilator on {design}"),
            Cost { seconds: 10.0 * tenth.seconds, ..tenth },
        );
    }
    table(&["job", "time", "memory", "peer", "time", "memory", "times faster"], rows)
}

/// Writes `large.blif`: the file that NIMHDL_BENCH_BLIF names, or else a divider from yosys. Returns its name.
fn large_blif(work: &Workspace) -> String {
    if let Some(path) = std::env::var_os("NIMHDL_BENCH_BLIF").map(std::path::PathBuf::from) {
        work.write("large.blif", std::fs::read(&path).unwrap()).unwrap();
        return path.file_name().unwrap().display().to_string();
    }
    work.write("divider.v", "module divider(input [47:0] a, b, output [47:0] q); assign q = a / b; endmodule").unwrap();
    let script =
        "read_verilog divider.v; synth -noabc; aigmap; opt_clean -purge; rename -enumerate; write_blif large.blif";
    work.run(&Job::new(Program::YOSYS, ["-q", "-p", script])).unwrap();
    "a 48-bit divider in BLIF".to_string()
}

fn commands(work: &Workspace) -> String {
    large_blif(work);
    let commands = [
        "report",
        "report shootout",
        "report --B 1..16 --N 2..256",
        "report --B 1..16 --N 2..256 --json",
        "report rest,bouton --arch paper,shallow,fpga --B 4,8 --N 2..64 -o page.html",
        "eval --prev 3,5,6 --board 3,4,6 --explain",
        "eval shootout --board 200,31,77,150,9,255,128,64",
        "sim",
        "testbench -o folder",
        "sim --simulator icarus",
        "sim --simulator verilator",
        "sim --B 16 --N 256 --simulator icarus --vectors 100",
        "emit --B 16 --N 256 --pipeline 7",
        "emit --B 32 --N 1024",
        "emit --B 64 --N 4096",
        "report large.blif",
        "sim large.blif",
        "emit large.blif --pipeline 7",
        "verify",
        "synth --arch fpga",
        "bitstream",
        "doctor",
    ];
    table(&["command", "time", "memory"], commands.map(|command| row(command, nimhdl(work, command).cells())).to_vec())
}

/// Each size has about ten times the wires of the one before.
fn formats(work: &Workspace) -> String {
    let sizes = ["--B 8 --N 16", "--B 13 --N 83", "--B 21 --N 390", "--B 37 --N 1450"];
    let mut rows = Vec::new();
    for format in ["verilog", "blif", "aiger", "json", "dot", "network"] {
        rows.push(row(
            format!("write {format}"),
            sizes.iter().flat_map(|size| nimhdl(work, &format!("emit {size} --format {format} -o out")).cells()),
        ));
    }
    for file in ["in.blif", "in.json"] {
        let read = |size| {
            nimhdl(work, &format!("emit {size} -o {file}"));
            nimhdl(work, &format!("report {file}")).cells()
        };
        rows.push(row(format!("report {file}"), sizes.iter().flat_map(read)));
    }
    table(&std::iter::once("rest").chain(sizes.into_iter().flat_map(|size| [size, ""])).collect::<Vec<_>>(), rows)
}

fn every_member(bits: usize, heaps: usize) -> impl Iterator<Item = Member> {
    let pairs = itertools::iproduct!(Circuit::all(bits / 2, Schedule::All), [Arch::Paper, Arch::Shallow, Arch::Fpga]);
    pairs.filter_map(move |(circuit, arch)| Member::new(circuit, arch, bits, heaps).ok())
}

fn members(work: &Workspace) -> String {
    let measure = |member: Member| {
        let vectors = if matches!(member.circuit, Circuit::Selector(_)) { 10_000 } else { 2 };
        let commands =
            [format!("emit {member}"), format!("report {member}"), format!("sim {member} --vectors {vectors}")];
        let wires = grouped(member.build().unwrap().wire_count());
        row(member, [wires].into_iter().chain(commands.iter().flat_map(|command| nimhdl(work, command).cells())))
    };
    table(
        &["member", "wires", "emit", "", "report", "", "sim", ""],
        every_member(8, 16).chain(every_member(19, 173)).map(measure).collect(),
    )
}

/// Each circuit at B=64 and the largest N that is allowed.
fn limits(work: &Workspace) -> String {
    let measure = |member: Member| {
        let sized = (1..=MAX_HEAPS).map(|heaps| Member::new(member.circuit, member.arch, member.bits, heaps).unwrap());
        let member = sized.take_while(|member| member.check_size().is_ok()).last().unwrap();
        row(member, ["emit", "report"].iter().flat_map(|command| nimhdl(work, &format!("{command} {member}")).cells()))
    };
    table(&["member", "emit", "", "report", ""], every_member(64, 1).map(measure).collect())
}

/// Within this process, with the system's allocator.
fn library(_: &Workspace) -> String {
    let measure = |(bits, heaps)| {
        let member = Member::new(Circuit::REST, Arch::Paper, bits, heaps).unwrap();
        let (design, formulas) = (Design::new(member, Options::default()).unwrap(), member.formulas().unwrap());
        let times = [
            median(3, || timed(|| member.build())),
            median(3, || timed(|| Netlist::lower(&formulas))),
            median(3, || timed(|| Report::detailed(&design))),
            median(3, || timed(|| design.write(Format::Verilog, std::io::sink()))),
            median(3, || {
                timed(|| {
                    Bench::new(&design, &Settings { vectors: Some(10_000), ..Settings::default() })
                        .unwrap()
                        .check(|_| {})
                })
            }),
        ];
        row(member, [grouped(design.netlist.wire_count())].into_iter().chain(times.map(duration)))
    };
    table(
        &["member", "wires", "build", "lower", "report", "Verilog", "sim"],
        [(8, 16), (13, 83), (21, 390), (37, 1450)].map(measure).to_vec(),
    )
}
