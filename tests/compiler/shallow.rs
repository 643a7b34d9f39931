//! `--arch shallow`: its depth, its size, and that it is the paper's function.

use crate::common::{Folder, design, members};
use nimhdl::design::{Design, Options};
use nimhdl::families::{Arch, Circuit, Member};
use nimhdl::model::Selector;
use nimhdl::report::Report;
use nimhdl::write::Format;

/// With `policy` at every j.
fn shallow_members(bits: usize, heaps: usize) -> Vec<Member> {
    let policies = (0..bits - 1)
        .map(|j| Member::new(Circuit::Selector(Selector::Policy { j }), Arch::Shallow, bits, heaps).unwrap());
    members(bits, heaps).into_iter().filter(|member| member.arch == Arch::Shallow).chain(policies).collect()
}

#[test]
fn it_is_four_levels_deep_at_every_size() {
    for (bits, heaps) in itertools::iproduct!([1, 2, 3, 8, 13], [1, 2, 3, 16, 45]) {
        let members = shallow_members(bits, heaps);
        assert_eq!(members.len(), 3 + bits);
        for member in members {
            let report = Report::new(&Design::new(member, Options::default()).unwrap());
            assert!(report.and_or_depth <= 4 && report.depth <= 5 && report.network.layers <= 5, "{report}");
        }
    }
    assert!(Report::new(&design(Circuit::REST, Arch::Shallow, 8, 16)).gates <= 6000);
}

#[test]
fn abc_proves_it_equal_to_the_paper() {
    let folder = Folder::new();
    for member in [(1, 1), (1, 6), (4, 1), (2, 2), (3, 5), (5, 7), (8, 16)]
        .into_iter()
        .flat_map(|(bits, heaps)| shallow_members(bits, heaps))
    {
        for (name, arch) in [("paper.aig", Arch::Paper), ("shallow.aig", Arch::Shallow)] {
            folder.write(name, design(member.circuit, arch, member.bits, member.heaps).bytes(Format::Aiger).unwrap());
        }
        assert!(folder.abc_finds_equal("cec", "paper.aig", "shallow.aig"), "{member}");
    }
}
