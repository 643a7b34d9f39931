//! A VCD waveform from the built-in simulator: the ports, and every named net.

use super::{Bench, Session};
use crate::error::{IoContext, Result};
use crate::netlist::{Names, Net};
use itertools::Itertools;
use std::io::{self, BufWriter, Write};
use vcd::{IdCode, TimescaleUnit, Value};

/// The inputs change at the start of a cycle, and the clock rises in its middle.
const HALF_CYCLE_NS: u64 = 5;

struct Recorder<'a, W: Write> {
    session: Session<'a>,
    vcd: vcd::Writer<W>,
    clock: Option<IdCode>,
    /// Each signal's code and bits, most significant first.
    signals: Vec<(IdCode, Vec<Net>)>,
    shown: Vec<bool>,
    time: u64,
}

impl Bench<'_> {
    /// Plays the vectors one after another. For a circuit with state, the bench must be serial.
    pub fn write_vcd(&self, out: impl Write) -> Result<()> {
        let record = || {
            let mut recorder =
                Recorder::new(Session::new(&self.design.netlist), &self.design.module, BufWriter::new(out))?;
            self.each_vector(|inputs, _| {
                recorder.session.set_inputs(inputs);
                recorder.cycle()
            })?;
            (0..self.design.latency()).try_for_each(|_| recorder.cycle())?;
            recorder.vcd.timestamp(recorder.time)?;
            recorder.vcd.flush()
        };
        record().trying_to(|| "write the waveform".to_string())
    }
}

impl<'a, W: Write> Recorder<'a, W> {
    fn new(session: Session<'a>, module: &str, out: W) -> io::Result<Recorder<'a, W>> {
        let (netlist, mut vcd) = (session.netlist(), vcd::Writer::new(out));
        let names = Names::new(netlist, module);
        vcd.timescale(1, TimescaleUnit::NS)?;
        vcd.add_module(module)?;
        let clock = names.clock.as_ref().map(|clock| vcd.add_wire(1, clock.trim_end())).transpose()?;
        let mut signals = Vec::new();
        for (port, name) in
            netlist.inputs().iter().chain(netlist.outputs()).zip(names.inputs.iter().chain(&names.outputs))
        {
            signals.push((
                vcd.add_wire(port.bits.len() as u32, name.trim_end())?,
                port.bits.iter().rev().copied().collect(),
            ));
        }
        vcd.add_module("nets")?;
        for net in netlist
            .labels()
            .map(|(net, _)| net)
            .unique()
            .filter(|&net| netlist.gate(net) != crate::netlist::Gate::Input)
        {
            signals.push((vcd.add_wire(1, names.of(net))?, vec![net]));
        }
        vcd.upscope()?;
        vcd.upscope()?;
        vcd.enddefinitions()?;
        Ok(Recorder { session, vcd, clock, signals, shown: Vec::new(), time: 0 })
    }

    fn cycle(&mut self) -> io::Result<()> {
        self.half_cycle(false)?;
        self.session.tick();
        self.half_cycle(true)
    }

    fn half_cycle(&mut self, clock: bool) -> io::Result<()> {
        self.vcd.timestamp(self.time)?;
        self.time += HALF_CYCLE_NS;
        self.clock.map_or(Ok(()), |code| self.vcd.change_scalar(code, clock))?;
        let (now, shown) = (self.session.nets(), &self.shown);
        for (code, bits) in &self.signals {
            match bits[..] {
                _ if !shown.is_empty() && bits.iter().all(|&bit| now[bit] == shown[bit]) => {}
                [bit] => self.vcd.change_scalar(*code, now[bit])?,
                _ => self.vcd.change_vector(*code, bits.iter().map(|&bit| Value::from(now[bit])))?,
            }
        }
        self.shown = now;
        Ok(())
    }
}
