//! One legal, unique identifier for every port and net.
//!
//! A labelled net takes its label. The rest take a suffix: `x_n` is the NOT of `x`, `x_q2` is `x`
//! two cycles ago, and `x_t1` is a gate on the way to `x`. Writers add `_p1` for a part of a wide
//! gate, `_w1` for a slice of a port and `_u1` for an instance. If a given name already ends like
//! that, the suffixes take more underscores.

use super::{Gate, Net, Netlist, Shape, is_identifier, is_keyword, legalised};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub struct Names {
    text: String,
    /// Start and length in `text`; length 0 until the net has a name.
    spans: Vec<(u32, u32)>,
    separator: String,
    /// The Verilog identifiers of the ports, escaped where they must be.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub clock: Option<String>,
}

impl Names {
    pub fn new(netlist: &Netlist, module: &str) -> Names {
        let mut taken = Taken::default();
        taken.claim(module.into(), "");
        // Ports whose names are free keep them, so they go first.
        let ports = netlist.inputs().iter().chain(netlist.outputs()).map(|port| port.name.as_str());
        let wanted: Vec<&str> = netlist.clock().into_iter().chain(ports).collect();
        let kept: Vec<bool> =
            wanted.iter().map(|&name| is_printable(name) && taken.names.insert(name.into())).collect();
        let first_output = wanted.len() - netlist.outputs().len();
        let mut ports = wanted.iter().zip(kept).enumerate().map(|(position, (&name, kept))| {
            let mut name = if is_printable(name) { name.into() } else { legalised(name) };
            if !kept {
                name = taken.claim(name, if position < first_output { "_in" } else { "_out" });
            }
            if is_identifier(&name) && !is_keyword(&name) { name.into_owned() } else { format!("\\{name} ") }
        });
        let mut names = Names {
            text: String::with_capacity(24 * netlist.net_count()),
            spans: vec![(0, 0); netlist.net_count()],
            separator: String::new(),
            clock: netlist.clock().and_then(|_| ports.next()),
            inputs: ports.by_ref().take(netlist.inputs().len()).collect(),
            outputs: ports.collect(),
        };
        names.name_labelled(netlist, &mut taken);
        names.separator = taken.separator();
        names.name_the_rest(netlist);
        names
    }

    #[inline]
    pub fn of(&self, net: Net) -> &str {
        let (start, length) = self.spans[net];
        &self.text[start as usize..][..length as usize]
    }

    /// What goes between a name and a suffix.
    pub fn separator(&self) -> &str {
        &self.separator
    }

    fn name_labelled<'a>(&mut self, netlist: &'a Netlist, taken: &mut Taken<'a>) {
        for (number, port) in netlist.inputs().iter().enumerate() {
            if port.shape == Shape::Flag && is_identifier(&self.inputs[number]) {
                let start = self.text.len();
                self.text.push_str(&self.inputs[number]);
                self.close(port.bits[0], start);
            }
        }
        // A stem with indices can only clash with a name that ends in a number, which no built-in circuit has.
        let may_clash =
            |name: &str| !is_identifier(name) || name.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('_');
        let check_all = netlist.label_stems().any(may_clash) || taken.names.iter().any(|name| may_clash(name));
        for (net, label) in netlist.labels() {
            if self.spans[net].1 > 0 {
                continue;
            }
            let start = self.text.len();
            if label.indices().is_empty() {
                self.text.push_str(&taken.claim(legalised(label.stem), "_net"));
            } else if check_all {
                self.text.push_str(&taken.claim(legalised(&label.to_string()).into_owned().into(), "_net"));
            } else {
                self.text.push_str(label.stem);
                for &index in label.indices() {
                    self.text.push('_');
                    self.text.push_str(itoa::Buffer::new().format(index));
                }
            }
            self.close(net, start);
        }
    }

    fn name_the_rest(&mut self, netlist: &Netlist) {
        let is_named_gate = |names: &Names, net: Net| names.spans[net].1 > 0 && !netlist.gate(net).is_leaf();
        let mut registers = netlist.registers().iter();
        let mut delays: FxHashMap<Net, (Net, usize)> = FxHashMap::default();
        let mut delayed = FxHashSet::default();
        // The next named gate, and the number of gates named after it so far.
        let (mut owner, mut helpers) = (Some(Net::default()), 0);
        let mut later = netlist.nets();
        for net in netlist.nets() {
            let source =
                (netlist.gate(net) == Gate::Register).then(|| registers.next()).flatten().map(|register| register.next);
            if self.spans[net].1 > 0 {
                continue;
            }
            if netlist.gate(net) == Gate::Not && netlist.gate(netlist.negated(net)) != Gate::Not {
                self.derive(net, Some(netlist.negated(net)), 'n', None);
            } else if let Some(source) = source.filter(|&source| source < net && delayed.insert(source)) {
                let (origin, cycles) = delays.get(&source).copied().unwrap_or((source, 0));
                delays.insert(net, (origin, cycles + 1));
                self.derive(net, Some(origin), 'q', Some(cycles + 1));
            } else {
                if owner.is_some_and(|owner| owner <= net) {
                    (owner, helpers) = (later.find(|&other| other > net && is_named_gate(self, other)), 0);
                }
                helpers += 1;
                self.derive(net, owner, 't', Some(helpers));
            }
        }
    }

    /// With no net to name it after, it is `_t1` and the like.
    #[inline]
    fn derive(&mut self, net: Net, from: Option<Net>, letter: char, number: Option<usize>) {
        let start = self.text.len();
        if let Some((from, length)) = from.map(|from| self.spans[from]) {
            self.text.extend_from_within(from as usize..(from + length) as usize);
        }
        self.text.push_str(&self.separator);
        self.text.push(letter);
        if let Some(number) = number {
            self.text.push_str(itoa::Buffer::new().format(number));
        }
        self.close(net, start);
    }

    #[inline]
    fn close(&mut self, net: Net, start: usize) {
        self.spans[net] = (start as u32, (self.text.len() - start) as u32);
    }
}

/// Whether an escaped identifier can hold it. Preprocessors act on the characters left out, even there.
fn is_printable(name: &str) -> bool {
    let is_safe = |byte: u8| byte.is_ascii_graphic() && !b"`\"\\/".contains(&byte);
    (1..=100).contains(&name.len()) && name.bytes().all(is_safe)
}

#[derive(Default)]
struct Taken<'a> {
    names: FxHashSet<Cow<'a, str>>,
}

impl<'a> Taken<'a> {
    /// `name` if it is free; else with `suffix`; else with a number too.
    fn claim(&mut self, name: Cow<'a, str>, suffix: &str) -> Cow<'a, str> {
        let (mut attempt, mut number) = (name.clone(), None);
        while !self.names.insert(attempt.clone()) {
            attempt =
                format!("{name}{suffix}{}", number.map_or(String::new(), |number: usize| number.to_string())).into();
            number = Some(number.map_or(self.names.len(), |number| number + 1));
        }
        attempt
    }

    fn separator(&self) -> String {
        let underscores_before_suffix = |name: &str| {
            let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let body = if letters.len() < name.len() {
                letters.strip_suffix(['t', 'q', 'p', 'w', 'u'])
            } else {
                letters.strip_suffix('n')
            };
            body.map_or(0, |body| body.len() - body.trim_end_matches('_').len())
        };
        "_".repeat(1 + self.names.iter().map(|name| underscores_before_suffix(name)).max().unwrap_or(0))
    }
}
