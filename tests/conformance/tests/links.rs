//! The manual's links and pictures lead somewhere.

use std::{fs, path::Path};

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        heading
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|char: char| !char.is_alphanumeric() && !"-_".contains(char), "")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .any(|line| line.starts_with('#') && slug(line.trim_start_matches('#')) == anchor)
}

#[test]
fn every_relative_link_has_its_file_and_heading() {
    let pages = fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path());
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages.chain(["../../README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let after =
            |opening, end| text.split(opening).skip(1).filter_map(move |rest: &str| rest.split(end).next());
        for link in after("](", ')').chain(after("<img src=\"", '"')).filter(|link| !link.contains(':')) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            count += 1;
            if !target.exists() || (!anchor.is_empty() && !has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(count > 50 && broken.is_empty(), "{broken:#?}");
}
