//! One cycle of a user's own circuit.

use super::{Answer, outputs};
use crate::cli::numbers::{self, Board};
use crate::design::Design;
use crate::error::{Error, Result, refuse};
use crate::netlist::{Gate, Port, Shape};
use crate::sim::Session;
use crate::text::{counted, one_line, port_value, table};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Registers are at their initial values.
pub fn evaluate(design: &Design, assignments: &[String], explain: bool) -> Result<Answer> {
    let ports = design.netlist.inputs();
    let listed = |ports: &mut dyn Iterator<Item = &Port>| one_line(&ports.map(|port| &port.name).join(", "));
    let mut given = FxHashMap::default();
    for assignment in assignments {
        let Some((name, value)) = assignment.rsplit_once('=').map(|(name, value)| (name.trim(), value)) else {
            refuse!("--input {} has no value; write it as PORT=VALUE", one_line(assignment));
        };
        let Some(port) = design.netlist.input(name) else {
            refuse!("there is no input {}; the inputs are {}", one_line(name), listed(&mut ports.iter()));
        };
        let bits =
            bits_for(port, value).map_err(|cause| Error::Invalid(one_line(&format!("--input {name}: {cause}"))))?;
        if given.insert(name, bits).is_some() {
            refuse!("--input {} is given twice; give it once", one_line(name));
        }
    }
    if given.len() < ports.len() {
        let missing = listed(&mut ports.iter().filter(|port| !given.contains_key(port.name.as_str())));
        refuse!("give --input PORT=VALUE for each input; these have none: {missing}");
    }

    let mut session = Session::new(&design.netlist);
    session.set_inputs(&ports.iter().flat_map(|port| given[port.name.as_str()].clone()).collect_vec());
    (0..design.latency()).for_each(|_| session.tick());
    let line = |port: &Port| format!("{} = {}", one_line(&port.name), port_value(port, &session.bits(&port.name)));
    let mut text = design.netlist.outputs().iter().map(line).join("\n");
    if explain {
        let (values, netlist) = (session.nets(), session.netlist());
        let named = netlist.labels().filter(|&(net, _)| netlist.gate(net) != Gate::Input);
        let rows = named.map(|(net, label)| vec![one_line(&label.to_string()), u8::from(values[net]).to_string()]);
        text = format!("{}\n\n{text}", table(&["named net", "value"], rows.collect()));
    }
    Ok(Answer { json: outputs(&mut session), text })
}

/// From a number, or for a port of heaps from a board.
fn bits_for(port: &Port, value: &str) -> Result<Vec<bool>, String> {
    let (width, count) = (port.field_width(), port.bits.len() / port.field_width());
    let numbers = match port.shape {
        Shape::Heaps { .. } => value.parse::<Board>()?.0.into_iter().map(Into::into).collect(),
        _ => vec![numbers::big_number(value)?],
    };
    if numbers.len() != count {
        return Err(format!("it takes a board of {}", counted(count, "heap")));
    }
    match numbers.iter().find(|number| number.bits() > width as u64) {
        Some(number) => Err(format!("{number} does not fit {}", counted(width, "bit"))),
        None => Ok(numbers.iter().flat_map(|number| (0..width as u64).map(|k| number.bit(k))).collect()),
    }
}
