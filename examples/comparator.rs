//! Builds a family of formulas, lowers it, reports on it and emits one member as Verilog:
//!
//!     cargo run --example comparator > comparator.v

use nimhdl::circ::Circ;
use nimhdl::design::{Design, Options, Source};
use nimhdl::netlist::Netlist;
use nimhdl::report::{Report, Sweep};
use nimhdl::sim::Session;
use nimhdl::write::Format;

/// Whether a < b, where a is wires 0 to `bits` − 1 and b the next `bits`, both low bit first.
fn less_than(bits: usize) -> Circ {
    let (a, b) = (Circ::input, |k| Circ::input(bits + k));
    // Build a sub-formula once and clone it: a clone shares it.
    let not_above: Vec<Circ> = (0..bits).map(|k| Circ::or([!a(k), b(k)])).collect();
    Circ::or((0..bits).map(|k| Circ::and([!a(k), b(k)].into_iter().chain(not_above[k + 1..].iter().cloned()))))
}

fn member(bits: usize) -> nimhdl::Result<Source> {
    Ok(Source::netlist("comparator", Netlist::lower(&[less_than(bits)])?))
}

fn main() -> nimhdl::Result<()> {
    let family = [4, 8, 16, 32].into_iter().map(member).collect::<nimhdl::Result<Vec<Source>>>()?;
    eprintln!("{}", Sweep::measure(&family, &Options::default(), Report::new)?);

    let design = Design::new(member(4)?, Options::default())?;
    let mut session = Session::new(&design.netlist);
    for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
        session.set("x", &[a + 16 * b]);
        assert_eq!(session.get("y") == 1, a < b);
    }
    design.write(Format::Verilog, std::io::stdout())
}

#[test]
fn it_runs() {
    main().unwrap();
}
