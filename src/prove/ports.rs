//! Giving someone else's netlist the ports of ours.

use crate::error::{Result, refuse};
use crate::families::Member;
use crate::netlist::{Net, Netlist, Port, bits_of};
use crate::text::{counted, one_line};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// How many faults a message lists.
const LISTED: usize = 8;

/// `theirs` with its ports in the order and shapes of `ours`, or what is wrong with them.
pub fn matched(theirs: &Netlist, ours: &Netlist) -> Result<Netlist, String> {
    let mut faults = Vec::new();
    let mut match_up = |direction: &str, theirs: &[Port], ours: &[Port]| {
        let mut spare: FxHashMap<&str, &Port> = theirs.iter().map(|port| (&*port.name, port)).collect();
        let mut ports = Vec::new();
        for port in ours {
            let (name, width) = (&port.name, counted(port.bits.len(), "bit"));
            match spare.remove(&**name) {
                Some(Port { bits, .. }) if bits.len() == port.bits.len() => {
                    ports.push(Port { bits: bits.clone(), ..port.clone() })
                }
                Some(other) => {
                    faults.push(format!("{direction} {name} has {}, not {width}", counted(other.bits.len(), "bit")))
                }
                None => faults.push(format!("{direction} {name} ({width}) is missing")),
            }
        }
        let extra = theirs.iter().filter(|port| spare.contains_key(&*port.name));
        faults.extend(extra.map(|port| format!("{direction} {} is not expected", port.name)));
        ports
    };
    let inputs = match_up("input", theirs.inputs(), ours.inputs());
    let outputs = match_up("output", theirs.outputs(), ours.outputs());
    if faults.is_empty() {
        return Ok(theirs.with_ports(inputs, outputs));
    }
    let more = faults.len().checked_sub(LISTED + 1).map(|more| format!("and {} more", more + 1));
    Err(faults.iter().take(LISTED).map(|fault| one_line(fault)).chain(more).join("; "))
}

/// A selector's formulas, over `x` and into `y` in the paper's order, behind the ports of `ours`.
pub fn of_formulas(formulas: &Netlist, member: Member, ours: &Netlist) -> Result<Netlist> {
    let (wires, outputs) = member.paper_order(ours);
    let [x, y] = [formulas.inputs(), formulas.outputs()].map(|ports| bits_of(ports).collect_vec());
    if (x.len(), y.len()) != (wires.len(), outputs.len()) {
        refuse!(
            "the file has {} over {}, but {member} has {} over {}; give the --B and --N that it was exported with",
            counted(y.len(), "formula"),
            counted(x.len(), "input wire"),
            outputs.len(),
            wires.len()
        );
    }
    let their_wire: FxHashMap<Net, Net> = wires.into_iter().zip(x).collect();
    let input = |port: &Port| Port { bits: port.bits.iter().map(|bit| their_wire[bit]).collect(), ..port.clone() };
    let mut y = y.into_iter();
    let mut output = |port: &Port| Port {
        bits: y.by_ref().take(port.bits.len()).collect_vec().into_iter().rev().collect(),
        ..port.clone()
    };
    Ok(formulas.with_ports(ours.inputs().iter().map(input).collect(), ours.outputs().iter().map(&mut output).collect()))
}
