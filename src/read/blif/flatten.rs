//! Replacing each `.subckt` by a copy of its model. The first model is the top.

use super::{Cover, Instance, Latch, Model, Wire};
use crate::read::{Parsed, fault};
use crate::text::grouped;
use rustc_hash::FxHashMap;

const MAX_NESTING: usize = 200;
/// Nets, gates and their inputs, once flat.
const MAX_ITEMS: u64 = 30_000_000;

pub(super) fn flatten(mut models: Vec<Model<'_>>) -> Parsed<Model<'_>> {
    if models[0].instances.is_empty() {
        return Ok(models.swap_remove(0));
    }
    let mut library = Library::default();
    for model in &models {
        if library.models.insert(model.name, model).is_some() {
            fault!(model.line, "there is a second .model named {}", model.name);
        }
    }
    library.measure(&models[0], &mut Vec::new())?;
    let mut flat = models[0].clone();
    for instance in &models[0].instances {
        library.insert(&mut flat, instance, &|wire| wire)?;
    }
    Ok(flat)
}

#[derive(Default)]
struct Library<'m, 'a> {
    models: FxHashMap<&'a str, &'m Model<'a>>,
    /// Each measured model's items and levels of nesting.
    sizes: FxHashMap<&'a str, (u64, usize)>,
}

impl<'a> Library<'_, 'a> {
    /// Refuses missing, recursive and exploding models before anything is copied.
    fn measure(&mut self, model: &Model<'a>, open: &mut Vec<&'a str>) -> Parsed<(u64, usize)> {
        if let Some(&size) = self.sizes.get(model.name) {
            return Ok(size);
        }
        open.push(model.name);
        let rows: u64 = model.covers.iter().map(|cover| u64::from(cover.width) * u64::from(cover.rows.max(1))).sum();
        let (mut items, mut nesting) =
            (rows + (1 + model.names.len() + model.covers.len() + model.latches.len()) as u64, 0);
        for &Instance { line, model: name, .. } in &model.instances {
            let Some(&inner) = self.models.get(name) else {
                fault!(
                    line,
                    "the file has no .model {name}; for a yosys cell, run techmap and dffunmap before write_blif"
                )
            };
            if open.contains(&name) {
                fault!(line, "the .subckt is recursive: {} uses {name}", open.join(" uses "));
            }
            let (inner_items, inner_nesting) =
                if open.len() > MAX_NESTING { (0, 0) } else { self.measure(inner, open)? };
            (items, nesting) = (items + inner_items, nesting.max(inner_nesting + 1));
            if open.len() + inner_nesting > MAX_NESTING {
                fault!(line, ".subckt is nested more than {MAX_NESTING} deep");
            }
            if items > MAX_ITEMS {
                fault!(
                    line,
                    "flattening .subckt gives more than the limit of {} nets, gates and gate inputs",
                    grouped(MAX_ITEMS)
                );
            }
        }
        open.pop();
        self.sizes.insert(model.name, (items, nesting));
        Ok((items, nesting))
    }

    /// `outer` maps the wires of the model that holds `instance` to those of `flat`.
    fn insert(&self, flat: &mut Model<'a>, instance: &Instance<'a>, outer: &dyn Fn(Wire) -> Wire) -> Parsed<()> {
        let model = self.models[instance.model];
        let ports: FxHashMap<&str, Wire> =
            model.inputs.iter().chain(&model.outputs).map(|&(wire, _)| (&*model.names[wire as usize], wire)).collect();
        let mut bound = vec![None; model.names.len()];
        for &(port, net) in &instance.bindings {
            let Some(&wire) = ports.get(port) else {
                fault!(instance.line, "the .model {} has no port {port}", model.name)
            };
            if bound[wire as usize].replace(outer(net)).is_some() {
                fault!(instance.line, "the port {port} is connected twice");
            }
        }
        let mut private = |name: &str| {
            flat.names.push(format!("{}.{name}", model.name).into());
            flat.names.len() as Wire - 1
        };
        let wires: Vec<Wire> =
            bound.iter().zip(&model.names).map(|(bound, name)| bound.unwrap_or_else(|| private(name))).collect();
        let wire = |inner: Wire| wires[inner as usize];
        let offset = flat.operands.len() as u32;
        flat.operands.extend(model.operands.iter().copied().map(wire));
        flat.covers.extend(model.covers.iter().map(|cover| Cover {
            output: wire(cover.output),
            first_operand: offset + cover.first_operand,
            ..*cover
        }));
        let moved = |latch: &Latch| Latch {
            input: wire(latch.input),
            output: wire(latch.output),
            clock: latch.clock.map(wire),
            ..*latch
        };
        flat.latches.extend(model.latches.iter().map(moved));
        model.instances.iter().try_for_each(|inner| self.insert(flat, inner, &wire))
    }
}
