//! The HTML report in a real browser.

use crate::common::{Folder, outcome};
use std::process::Command;

/// What `script` returns on the page in a frame `width` pixels wide.
fn in_browser(page: &str, width: u32, script: &str) -> String {
    // A browser installed as a snap cannot see /tmp.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = page.replace('&', "&amp;").replace('"', "&quot;");
    let probe = format!(
        "<script>onload = () => document.body.textContent = 'RESULT ' + (page => {script})(frames[0].document)</script>"
    );
    std::fs::write(
        folder.path().join("page.html"),
        format!("<meta charset=utf-8>{probe}<iframe width={width} srcdoc=\"{source}\"></iframe>"),
    )
    .unwrap();
    let browser =
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok());
    let mut command = Command::new(browser.expect("no browser is installed; make test installs one"));
    command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--dump-dom"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("page.html"));
    let dump = outcome(&mut command);
    let (_, result) = dump.out.split_once("<body>RESULT ").unwrap_or_else(|| panic!("{dump:?}"));
    result.split_once("</body>").unwrap().0.to_string()
}

#[test]
fn the_page_shows_everything_and_fits_wide_and_narrow_screens() {
    let folder = Folder::new();
    folder.nimhdl("report rest,bouton --arch paper,shallow --B 2,4 --N 2..9 -o page.html");
    let page = folder.read("page.html");
    assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("<script"));
    let script = "[
        page.documentElement.scrollWidth <= page.documentElement.clientWidth,
        [...page.querySelectorAll('svg text')].every(text => {
            const [inner, outer] = [text, text.ownerSVGElement].map(element => element.getBoundingClientRect());
            return inner.height >= 8 && inner.left >= outer.left && inner.right <= outer.right && inner.bottom <= outer.bottom;
        }),
        page.querySelectorAll('#members tr').length,
        page.querySelectorAll('svg').length,
        page.querySelectorAll('td.holds').length,
        page.body.innerText.includes('depth along N: grows with N')]";
    for width in [360, 1400] {
        assert_eq!(in_browser(&page, width, script), "true,true,49,6,5,true", "at {width} pixels");
    }
}

#[test]
fn text_from_a_file_stays_text_on_the_page() {
    let folder = Folder::new();
    let table =
        folder.nimhdl("emit --B 1 --N 1 --format json").replace("\"stage\":\"top\"", "\"stage\":\"</svg><img>\"");
    folder.write("<img>.json", table);
    folder.nimhdl("report '<img>.json' -o page.html");
    let script =
        "[page.images.length, ['<img>.json', '</svg><img>'].every(text => page.body.textContent.includes(text))]";
    assert_eq!(in_browser(&folder.read("page.html"), 800, script), "0,true");
}
