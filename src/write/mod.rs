//! The output formats, a file each. Writers stream, and the same design always gives the same bytes.

mod aiger;
mod blif;
mod dot;
mod network;
mod table;
mod verilog;

use crate::design::Design;
use crate::error::{IoContext, Result, refuse};
use crate::read::ending;
use std::io::{BufWriter, Write};
use std::path::Path;

type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Writes each piece of text in turn. In inner loops this is several times faster than `write!`.
macro_rules! put {
    ($out:expr, $($text:expr),+) => {{ $($out.write_all($text.as_bytes())?;)+ }};
}
use put;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Verilog-2005 (.v, .sv)
    #[default]
    Verilog,
    /// Berkeley Logic Interchange Format (.blif)
    Blif,
    /// Binary AIGER, with symbols (.aig)
    Aiger,
    /// A node table that nimhdl reads back (.json)
    Json,
    /// A Graphviz drawing (.dot)
    Dot,
    /// A layered threshold network, as JSON
    Network,
}

impl Format {
    /// The format that a file's ending stands for.
    pub fn of_path(path: &Path) -> Result<Format> {
        Ok(match ending(path).as_str() {
            "v" | "sv" => Format::Verilog,
            "blif" => Format::Blif,
            "aig" => Format::Aiger,
            "json" => Format::Json,
            "dot" => Format::Dot,
            _ => refuse!(
                "the name {} does not tell the format; end it in .v, .sv, .blif, .aig, .json or .dot, or give --format",
                path.display()
            ),
        })
    }

    /// The widest gate that the format's usual readers take: plain yosys reads 12 inputs in BLIF.
    pub fn default_max_fanin(self) -> Option<usize> {
        (self == Format::Blif).then_some(12)
    }
}

impl Design {
    /// Writes the netlist as it is: for BLIF that yosys reads, build it with [`Format::default_max_fanin`].
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        let out = &mut Out::with_capacity(1 << 16, &mut out);
        let written = match format {
            Format::Verilog => verilog::write(self, out),
            Format::Blif => blif::write(self, out),
            Format::Aiger => aiger::write(self, out),
            Format::Json => table::write(self, out),
            Format::Dot => dot::write(self, out),
            Format::Network => network::Network::new(&self.netlist)?.write(self, out),
        };
        written.and_then(|()| out.flush()).trying_to(|| "write the netlist".to_string())
    }

    pub fn bytes(&self, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        Ok(bytes)
    }
}
