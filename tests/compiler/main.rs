//! The compiler from formulas to files, as one test program so that its tests share the cores.

#[path = "../common/mod.rs"]
mod common;

mod blif;
mod commands;
mod docs;
mod faults;
mod formats;
mod formulas;
mod network;
mod page;
mod reference;
mod reports;
mod rules;
mod shallow;
mod simulation;
