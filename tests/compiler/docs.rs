//! The `console` blocks of the manual, run as they stand.

use crate::common::{Folder, outcome, project_file};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project_file("README.md")])
        .collect()
}

/// `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// Runs a page's commands in a folder of its own, and returns the folder.
fn run_page(page: &Path) -> Folder {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(page).unwrap());
    let has_numpy = |python: &&str| {
        Command::new(python).args(["-c", "import numpy"]).output().is_ok_and(|output| output.status.success())
    };
    let blocks = text.split("```console").skip(1).map(|block| block.split_once("\n```").unwrap().0);
    for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(name) = command.strip_prefix("cat ") {
            folder.write(name, format!("{expected}\n"));
            continue;
        }
        let command = match command.strip_prefix("python3") {
            Some(arguments) => format!(
                "{}{arguments}",
                ["python3", "/usr/bin/python3"].into_iter().find(has_numpy).expect("NumPy is not installed")
            ),
            None => command.to_string(),
        };
        let script = format!("nimhdl() {{ \"$0\" \"$@\"; }}; {command}");
        let ran = outcome(
            Command::new("bash").args(["-c", &script, env!("CARGO_BIN_EXE_nimhdl")]).current_dir(folder.0.folder()),
        );
        let agrees = matches(&expected.lines().collect_vec(), &ran.out.lines().collect_vec());
        assert!(ran.status == 0 && agrees, "{}: $ {command}\n{}{}", page.display(), ran.out, ran.err);
    }
    folder
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    for page in pages() {
        let folder = run_page(&page);
        if page.ends_with("report.md") {
            assert_eq!(folder.read("depth.svg"), std::fs::read_to_string(project_file("docs/depth.svg")).unwrap());
        }
    }
}

#[test]
fn the_links_lead_somewhere_and_the_readme_lists_every_page() {
    let readme = std::fs::read_to_string(project_file("README.md")).unwrap();
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|link| link.split([')', '#']).next().unwrap());
        links
            .filter(|link| !link.starts_with("http"))
            .for_each(|link| assert!(page.with_file_name(link).exists(), "{}: {link}", page.display()));
        assert!(
            page.ends_with("README.md") || readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())),
            "{}",
            page.display()
        );
    }
}
