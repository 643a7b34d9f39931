//! What yosys made of a measured circuit, read back so that it can be proved equal to its source.

use super::{Job, Program, Workspace, ice40};
use crate::error::{Error, Result};
use crate::netlist::{Builder, Gate, Net, Netlist, Register};
use crate::read::CircuitFile;

const BLIF: &str = "mapped.blif";

/// The harness holds each output in a register.
pub const MAPPED_LATENCY: usize = 1;

/// The very cells that [`measure`](super::measure) placed in `work`, by yosys's models of them, behind the ports of
/// `source`. The harness's shift registers are cut off, and its output registers stay.
pub fn mapped(work: &Workspace, source: &Netlist) -> Result<Netlist> {
    let script = [
        &format!("read_json {}; delete =A:blackbox =A:whitebox", ice40::NETLIST),
        "read_verilog -defer -DNO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v",
        "hierarchy -auto-top; setattr -mod -unset keep_hierarchy; proc; flatten; hierarchy",
        "delete -output x:*; expose w:frames w:dout",
        "opt_clean; techmap; opt_expr; dffunmap; opt_clean -purge",
        &format!("write_blif {BLIF}"),
    ];
    work.run(&Job::new(Program::YOSYS, ["-q", "-p", &script.join("; ")]).making(BLIF))?;
    without_feed(&CircuitFile::read(&work.path(BLIF))?.netlist(), source).ok_or_else(|| {
        Error::Tool("yosys renamed the harness's registers, so its netlist cannot be proved; leave --verify out".into())
    })
}

/// The registers `frames` become the inputs, and `dout` the outputs. None if they are not as the harness had them.
fn without_feed(harness: &Netlist, source: &Netlist) -> Option<Netlist> {
    let bus = |name: &str| harness.output(name).map_or(&[][..], |port| &port.bits).iter().copied();
    let (mut b, mut new) = (Builder::new(), vec![None; harness.net_count()]);
    let (mut frames, mut dout) = (bus("frames"), bus("dout"));
    for port in source.inputs() {
        for input in b.input(&port.name, port.shape, port.bits.len()) {
            new[frames.next()?] = Some(input);
        }
    }
    let registers: Vec<&Register> =
        harness.registers().iter().filter(|register| new[register.state].is_none()).collect();
    registers.iter().for_each(|register| new[register.state] = Some(b.register(register.init)));
    // What reads the pins that fill `frames` gets no net, so no output can depend on it.
    for net in harness.nets().filter(|&net| !matches!(harness.gate(net), Gate::Input | Gate::Register)) {
        let operands: Option<Vec<Net>> = harness.operands(net).map(|operand| new[operand]).collect();
        new[net] = operands.map(|operands| b.gate(harness.gate(net), &operands));
    }
    for register in registers {
        b.connect(new[register.state]?, new[register.next]?);
    }
    for port in source.outputs().iter().rev() {
        b.output(&port.name, port.shape, port.bits.iter().map(|_| new[dout.next()?]).collect::<Option<_>>()?);
    }
    Some(b.finish())
}
