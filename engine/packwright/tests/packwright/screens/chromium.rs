//! The built-in pages' rectangles, against those that Chromium gives.

use std::process::Command;

use super::{PAGES, SMALLEST, screens};
use crate::write;

/// Our font, our overlaid scrollbars, and what our own style sheet adds.
const ALIKE: &str =
    "<style>@font-face { font-family: ui; src: url(ui.ttf) } * { font-family: ui !important; scrollbar-width: none }
    [hidden] { display: none !important }</style>";
/// A line for each element: its screen, itself, our rectangle, and Chromium's.
const REPORT: &str = "setTimeout(() => document.body.textContent = [...document.querySelectorAll('iframe')].flatMap(f =>
    [...f.contentDocument.querySelectorAll('[data-area]')].map(e => [f.name, e.localName + '#' + e.id + '.' + e.className, e.dataset.area,
    ['left', 'top', 'right', 'bottom'].map(side => e.getBoundingClientRect()[side]).join(' ')].join('|'))).join('\\n'), 2000)";

#[test]
#[ignore = "needs Chromium"]
fn each_element_is_within_a_pixel_of_where_chromium_has_it() {
    let (folder, scale) = (tempfile::tempdir().unwrap(), 4);
    PAGES.generation.pages.iter().for_each(|(path, bytes)| write(folder.path().join(&path[1..]), bytes));
    write(folder.path().join("ui.ttf"), packwright_pages::FONT);
    let mut frames = String::new();
    for (name, screen) in screens(SMALLEST * scale) {
        let (pack, html) = (name.split('-').next().unwrap(), screen.page.snapshot().replace("href=\"/", "href=\"../"));
        write(
            folder.path().join(format!("{pack}/{name}.html")),
            html.replace("</head>", &format!("{}</head>", ALIKE.replace("ui.ttf", "../ui.ttf"))),
        );
        frames += &format!(
            "<iframe name='{name}' src='{pack}/{name}.html' width={} height={}></iframe>",
            SMALLEST.x, SMALLEST.y
        );
    }
    write(folder.path().join("all.html"), format!("<body onload=\"{REPORT}\">{frames}"));
    let output = Command::new("chromium")
        .args(["--headless", "--no-sandbox", "--disable-background-networking", "--allow-file-access-from-files"])
        .args(["--font-render-hinting=none", "--virtual-time-budget=20000", "--dump-dom"])
        .arg(format!("--force-device-scale-factor={scale}"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("all.html"))
        .output()
        .expect("this test needs `chromium` on the PATH");

    let (report, mut errors) = (String::from_utf8(output.stdout).unwrap(), Vec::new());
    let numbers = |text: &str| Vec::from_iter(text.split(' ').map(|it| it.parse::<f32>().unwrap()));
    for line in report.rsplit_once("\">").unwrap().1.split("</body>").next().unwrap().lines() {
        let [.., ours, theirs] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        errors.push((numbers(ours).iter().zip(numbers(theirs)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max), line));
    }
    println!("{} elements, off by at most {}", errors.len(), errors.iter().map(|it| it.0).fold(0.0, f32::max));
    assert!(errors.len() > 1000);
    assert_eq!(Vec::from_iter(errors.iter().filter(|it| it.0 > 1.0).map(|it| it.1)).join("\n"), "");
}
