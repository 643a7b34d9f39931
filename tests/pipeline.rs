//! `--pipeline`: the same answers, a fixed number of cycles later, from balanced parts and the fewest registers.

mod common;

use common::{Folder, Random, design, members, random};
use itertools::{Itertools, iproduct};
use nimhdl::analysis::{Counting, Levels};
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit};
use nimhdl::netlist::{Builder, Gate, Net, Netlist, Shape, bits_of};
use nimhdl::pass::{Inputs, pipeline};
use nimhdl::sim::{Bench, Session, Settings, Verdict};
use rand::{Rng, seq::IndexedRandom};

const INPUTS: usize = 4;

/// Makes one gate of a random netlist.
type Kind = fn(&mut Builder, &mut Random, &[Net]) -> Net;

const AND: Kind = |b, _, operands| b.and(operands);
const OR: Kind = |b, _, operands| b.or(operands);
const LUT: Kind = |b, random, operands| b.gate(Gate::Lut(random.random_range(0..1 << (1 << operands.len()))), operands);
const NOT: Kind = |b, _, operands| b.not(operands[0]);
const CONSTANT: Kind = |b, random, _| b.constant(random.random());

/// The outputs `y` are the last gate and two other nets.
fn random_netlist(random: &mut Random, kinds: &[Kind], gates: usize) -> Netlist {
    let mut b = Builder::new();
    let mut nets = b.input("x", Shape::Bus, INPUTS);
    for _ in 0..gates {
        let (recent, count) = (&nets[nets.len().saturating_sub(5)..], random.random_range(1..=3));
        let operands: Vec<Net> = recent.choose_multiple(random, count).copied().collect();
        let kind = kinds.choose(random).unwrap();
        nets.push(kind(&mut b, random, &operands));
    }
    b.output("y", Shape::Bus, nets.choose_multiple(random, 2).chain(nets.last()).copied().collect());
    b.finish()
}

fn depth(netlist: &Netlist) -> u32 {
    Levels::new(netlist, Counting::NotIsFree).deepest(netlist.roots())
}

fn answer(session: &mut Session, x: u64) -> u64 {
    session.set("x", &[x]);
    session.get("y")
}

#[test]
fn any_netlist_answers_a_stream_exactly_that_late_from_balanced_parts() {
    let mut random = random(1);
    for (_, stages) in iproduct!(0..100, [1, 2, 3, 7]) {
        let netlist = random_netlist(&mut random, &[AND, OR, LUT, LUT, NOT, NOT, CONSTANT], 30);
        let piped = pipeline(&netlist, stages, Inputs::Streaming).unwrap();
        assert!(depth(&piped) <= depth(&netlist).div_ceil(stages as u32 + 1));
        let (mut plain, mut piped) = (Session::new(&netlist), Session::new(&piped));
        let stream: Vec<u64> = (0..40).map(|_| random.random_range(0..1 << INPUTS)).collect();
        for (cycle, &x) in stream.iter().enumerate() {
            let y = answer(&mut piped, x);
            assert!(cycle < stages || y == answer(&mut plain, stream[cycle - stages]), "cycle {cycle}");
            piped.tick();
        }
    }
}

#[test]
fn steady_inputs_are_answered_in_time() {
    let mut random = random(2);
    for (_, stages) in iproduct!(0..100, [1, 2, 5]) {
        let netlist = random_netlist(&mut random, &[AND, OR, LUT, LUT, NOT, CONSTANT], 30);
        let piped = pipeline(&netlist, stages, Inputs::Steady).unwrap();
        assert!(depth(&piped) <= depth(&netlist).div_ceil(stages as u32 + 1));
        assert!(piped.registers().iter().all(|register| !piped.gate(register.next).is_leaf()));
        let (mut plain, mut piped) = (Session::new(&netlist), Session::new(&piped));
        for x in 0..1 << INPUTS {
            piped.set("x", &[x]);
            (0..stages).for_each(|_| piped.tick());
            assert_eq!(piped.get("y"), answer(&mut plain, x));
        }
    }
}

/// The least `cost` of any balanced placement of the gates. It gets each net's part, and the parts that read it.
fn least_by_search(netlist: &Netlist, stages: usize, cost: impl Fn(Net, usize, &[usize]) -> usize) -> usize {
    let span = depth(netlist).div_ceil(stages as u32 + 1);
    let choices = netlist.nets().map(|net| 0..=if netlist.gate(net).is_leaf() { 0 } else { stages });
    let is_balanced = |parts: &Vec<usize>| {
        let mut levels: Vec<u32> = Vec::new();
        netlist.nets().all(|net| {
            let beside = netlist.operands(net).filter(|&operand| parts[operand] == parts[net]);
            levels.push(
                beside.map(|operand| levels[operand]).max().unwrap_or(0) + u32::from(!netlist.gate(net).is_leaf()),
            );
            levels[net] <= span && netlist.operands(net).all(|operand| parts[operand] <= parts[net])
        })
    };
    let total = |parts: Vec<usize>| {
        let cost_of = |net: Net| {
            let read: Vec<usize> = netlist.readers(net).map(|reader| parts[reader]).collect();
            cost(net, parts[net], &read)
        };
        netlist.nets().map(cost_of).sum()
    };
    choices.multi_cartesian_product().filter(is_balanced).map(total).min().unwrap()
}

fn registers_for(netlist: &Netlist, stages: usize, net: Net, made: usize, read: &[usize]) -> usize {
    let is_output = bits_of(netlist.outputs()).contains(&net);
    (if is_output { stages } else { read.iter().copied().max().unwrap_or(made) }) - made
}

#[test]
fn no_balanced_pipeline_has_fewer_registers() {
    let mut random = random(3);
    for (_, stages) in iproduct!(0..60, 1..=3) {
        let netlist = random_netlist(&mut random, &[AND, OR], 8);
        let least =
            least_by_search(&netlist, stages, |net, made, read| registers_for(&netlist, stages, net, made, read));
        assert_eq!(pipeline(&netlist, stages, Inputs::Streaming).unwrap().registers().len(), least);
    }
}

/// A register takes a cell, and so does a LUT that another reads. Any other LUT shares a register's.
#[test]
fn no_balanced_pipeline_of_luts_has_fewer_cells() {
    let mut random = random(4);
    for (_, stages) in iproduct!(0..100, 1..=2) {
        let netlist = random_netlist(&mut random, &[LUT], 9);
        let is_lut = |netlist: &Netlist, net: Net| netlist.gate(net).table().is_some();
        // In parts of two levels, a wire from LUT to LUT counts too.
        let wire = usize::from(depth(&netlist).div_ceil(stages as u32 + 1) == 2);
        let chained = |readers: usize| usize::from(readers > 0) + wire * readers;
        let least = least_by_search(&netlist, stages, |net, made, read| {
            let beside = read.iter().filter(|&&part| part == made && is_lut(&netlist, net)).count();
            registers_for(&netlist, stages, net, made, read) + chained(beside)
        });
        let piped = pipeline(&netlist, stages, Inputs::Streaming).unwrap();
        let luts = piped.nets().filter(|&net| is_lut(&piped, net));
        let cells = piped.registers().len() + luts.map(|lut| chained(piped.readers(lut).count())).sum::<usize>();
        assert_eq!(cells, least);
    }
}

#[test]
fn every_selector_follows_the_model_when_pipelined() {
    let members = [(1, 1), (5, 11)].into_iter().flat_map(|(bits, heaps)| members(bits, heaps));
    for (member, stages) in
        iproduct!(members.filter(|member| matches!(member.circuit, Circuit::Selector(_))), [1, 7, 20])
    {
        let design = Design::new(member, Options { pipeline: Some(stages), ..Options::default() }).unwrap();
        let verdict =
            Bench::new(&design, &Settings { vectors: Some(1000), ..Settings::default() }).unwrap().check(|_| ());
        assert!(matches!(verdict, Verdict::Passed(_)), "{}: {verdict:?}", design.arguments());
    }
}

/// This one has too many schedules to weigh them all.
#[test]
fn a_large_netlist_is_still_balanced() {
    let netlist = design(Circuit::REST, Arch::Paper, 8, 200).netlist;
    assert_eq!(depth(&pipeline(&netlist, 40, Inputs::Streaming).unwrap()), 1);
}

#[test]
fn the_verilog_streams_under_icarus() {
    Folder::new().nimhdl("sim rest --arch fpga --B 8 --N 16 --pipeline 7 --vectors 300 --simulator icarus");
}

#[test]
fn what_cannot_be_pipelined_is_refused() {
    let folder = Folder::new();
    folder.refuses("emit recurrent --pipeline 2", "this one has registers");
    folder.refuses("emit rest --pipeline 0", "--pipeline");
    folder.refuses("emit rest --pipeline 1001", "from 1 to 1,000 stages");
    folder.write("gated.blif", ".model gated\n.inputs clk a\n.outputs y\n.names clk a y\n11 1\n.end\n");
    folder.refuses("emit gated.blif --pipeline 1", "rename that port");
}
