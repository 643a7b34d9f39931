//! LUTs as instances of small modules that synthesis keeps whole, so each becomes one FPGA cell.

use crate::netlist::{Names, Net, Netlist};
use crate::write::Out;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::io::{Result, Write};

/// The cell modules are named after the design's, so that two designs can share a project.
pub(super) struct Cells<'a> {
    module: &'a str,
    input_counts: BTreeSet<usize>,
}

impl Cells<'_> {
    pub fn new(module: &str) -> Cells<'_> {
        Cells { module, input_counts: BTreeSet::new() }
    }

    pub fn instantiate(&mut self, out: &mut Out, netlist: &Netlist, names: &Names, net: Net) -> Result<()> {
        let table = netlist.gate(net).table().expect("every other gate is an operator");
        let (name, inputs) = (names.of(net), netlist.operands(net).len());
        if inputs == 0 {
            return writeln!(out, "    wire {name} = 1'b{table};");
        }
        self.input_counts.insert(inputs);
        let (module, rows, separator) = (self.module, 1 << inputs, names.separator());
        let operands = netlist.operands(net).rev().map(|operand| names.of(operand)).format(", ");
        writeln!(
            out,
            "    wire {name}; {module}_lut{inputs} #({rows}'h{table:x}) {name}{separator}u1 ({name}, {{{operands}}});"
        )
    }

    pub fn define(&self, out: &mut Out) -> Result<()> {
        for inputs in &self.input_counts {
            let (module, last_row, last_input) = (self.module, (1 << inputs) - 1, inputs - 1);
            writeln!(out, "\n(* keep_hierarchy *)")?;
            writeln!(
                out,
                "module {module}_lut{inputs} #(parameter [{last_row}:0] TABLE = 0) (output wire o, input wire [{last_input}:0] i);"
            )?;
            writeln!(out, "    assign o = TABLE[i];\nendmodule")?;
        }
        Ok(())
    }
}
