//! The files of the whole design: the Verilog of `hdl`, the emitted circuits, the settings and the pins.

use super::{Engine, Line, Settings};
use crate::design::Design;
use crate::error::{Result, refuse};
use crate::netlist::Gate;
use crate::text::grouped;
use crate::tool::{Workspace, ice40};
use crate::write::Format;
use askama::Template;

pub(super) const TOP: &str = "icebreaker";
pub(super) const PIN_FILE: &str = "icebreaker.pcf";
pub(super) const BOARD_PINS: &str = include_str!("../../constraints/icebreaker.pcf");
const SEVEN_SEGMENT_PINS: &str = include_str!("../../constraints/seven_segment.pcf");

/// With more, the boards and the typed line outgrow the block RAM.
const MAX_HEAPS: usize = 1023;
/// The most bits that `hdl/frame_register.v` keeps outside logic cells.
const FRAME_BITS_IN_RAM: usize = 256;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../hdl/", $name)))),*] };
}

const HDL: &[(&str, &str)] = embedded!(
    "board_sweep.v" "button.v" "codes.vh" "command_parser.v" "console.v" "decimal_writer.v" "engine.v"
    "frame_register.v" "game.v" "heap_store.v" "icebreaker.v" "input_queue.v" "keypad.v" "lights.v"
    "line_editor.v" "message_rom.v" "printer.v" "referee.v" "seven_segment.v" "uart_rx.v" "uart_tx.v"
);

#[derive(Template)]
#[template(path = "settings.vh", escape = "none")]
struct Header<'a> {
    settings: Settings,
    info: Line,
    designs: &'a [Design],
    latency: usize,
    seven_segment: bool,
}

pub struct Sources {
    pub settings: Settings,
    /// Whether the design drives the 7-segment Pmod.
    pub seven_segment: bool,
    /// Each file's name and contents.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Sources {
    /// Refuses at once a game that is sure not to fit the chip.
    pub fn new(settings: Settings, seven_segment: bool) -> Result<Sources> {
        check_room(settings, &[])?;
        let designs = settings.engine.circuits().map(|circuit| settings.design(circuit)).collect::<Result<Vec<_>>>()?;
        check_room(settings, &designs)?;

        let latency = designs.iter().map(Design::latency).max().unwrap_or(0);
        let header = Header { settings, info: Line::Info(settings), designs: &designs, latency, seven_segment };
        let pins = [BOARD_PINS, if seven_segment { SEVEN_SEGMENT_PINS } else { "" }].concat();
        let mut files = vec![("settings.vh".into(), header.to_string().into()), (PIN_FILE.into(), pins.into())];
        files.extend(HDL.iter().map(|&(name, text)| (name.into(), text.into())));
        for design in designs {
            files.push((format!("{}.v", design.module), design.bytes(Format::Verilog)?));
        }
        Ok(Sources { settings, seven_segment, files })
    }

    /// A workspace that holds the files.
    pub(super) fn workspace(&self) -> Result<Workspace> {
        let work = Workspace::new()?;
        self.files.iter().try_for_each(|(name, contents)| work.write(name, contents))?;
        Ok(work)
    }

    pub(super) fn verilog_names(&self) -> Vec<&str> {
        self.files.iter().map(|(name, _)| name.as_str()).filter(|name| name.ends_with(".v")).collect()
    }
}

/// Counts a cell for each bit of the frames, and one for each LUT that reads them.
fn check_room(settings: Settings, designs: &[Design]) -> Result<()> {
    let Settings { bits, heaps, engine, .. } = settings;
    if heaps > MAX_HEAPS {
        refuse!("N is {heaps}, but the game on the board holds at most {} heaps; lower --N", grouped(MAX_HEAPS));
    }
    let frames = match engine {
        Engine::Recurrent => 0,
        Engine::Bouton => 1,
        Engine::Auto | Engine::Shootout => 2,
    };
    let frame_bits = frames * bits * heaps;
    let gates = designs.iter().flat_map(|Design { netlist, .. }| netlist.nets().map(|net| netlist.gate(net)));
    // However the gates are mapped, a LUT turns at most four signals into one.
    let luts = gates.filter(|gate| matches!(gate, Gate::Lut(_))).count().max(frame_bits / 3);
    let cells = frame_bits.saturating_sub(FRAME_BITS_IN_RAM) + luts;
    if cells as u64 > ice40::LOGIC_CELLS {
        refuse!(
            "the game does not fit the iCE40UP5K: it needs at least {} logic cells and there are {}; \
             choose a smaller --B or --N, or --engine recurrent",
            grouped(cells),
            grouped(ice40::LOGIC_CELLS)
        );
    }
    Ok(())
}
