//! One test function at a time measures the process's memory.

use std::{sync::Mutex, thread};

use hostile::{Page, build::*, cases};
use peak_alloc::PeakAlloc;
use serde_json::json;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;
static ALONE: Mutex<()> = Mutex::new(());

/// Runs with no other test, on the stack that wasm and iOS get.
fn alone(test: fn()) {
    let _alone = ALONE.lock();
    thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn peak_of<T>(work: impl FnOnce() -> T) -> (usize, T) {
    MEMORY.reset_peak_usage();
    let before = MEMORY.current_usage();
    let result = work();
    (MEMORY.peak_usage() - before, result)
}

#[test]
fn each_case_is_refused_or_finishes_within_256_mb_and_the_rest_keeps_working() {
    alone(|| {
        for case in cases() {
            let reply = case.reply();
            let (bytes, page) = peak_of(|| Page::of(&reply));
            assert_eq!(case.judge(&page), Ok(()), "{}", case.name);
            assert!(bytes < 256_000_000, "{} took {bytes} bytes", case.name);
        }
    });
}

#[test]
fn a_part_that_was_refused_comes_back_once_it_fits() {
    alone(|| {
        let list = components([column("root", each("row", "/rows")), text("row", bind("/big"))]);
        let mut page = Page::of(
            create("s") + &set("/rows", array(0..100)) + &set("/big", json!("a".repeat(1 << 20))) + &list,
        );
        assert!(page.html().contains("a2ui-fallback"));
        page.feed(set("/big", json!("small")));
        assert_eq!(
            (page.html().matches("small").count(), page.html().contains("a2ui-fallback")),
            (100, false)
        );
    });
}

#[test]
fn ten_times_the_rows_take_about_ten_times_the_memory() {
    alone(|| {
        let [_warm_up, small, large] = [1, 1_000, 10_000].map(|count| {
            let rows = array((0..count).map(|n| json!({ "id": n, "name": format!("Row {n}") })));
            let list = components([
                column("root", each("row", "/rows")),
                column("row", ["name"]),
                text("name", bind("name")),
            ]);
            let reply = create("s") + &set("/rows", rows) + &list;
            let (bytes, page) = peak_of(|| Page::of(&reply));
            assert_eq!(page.html().matches("Row ").count(), count);
            bytes
        });
        assert!(large < 12 * small, "{small} bytes, then {large}");
    });
}

/// Feeds `count` rounds, and requires the last nine tenths of them to leave nothing behind.
fn stays_flat(count: usize, start: String, round: impl Fn(usize) -> String) -> Page {
    let mut page = Page::of(start);
    (0..count / 10).for_each(|n| page.feed(round(n)));
    let before = MEMORY.current_usage();
    (count / 10..count).for_each(|n| page.feed(round(n)));
    let growth = MEMORY.current_usage().saturating_sub(before);
    assert!(growth < 100_000, "memory grew by {growth} bytes");
    page
}

#[test]
fn creating_and_deleting_10_000_surfaces_leaves_memory_flat() {
    alone(|| {
        let form = components([
            column("root", ["name", "list"]),
            component("name", "TextField", json!({ "label": "Name", "value": bind("/name") })),
            column("list", each("row", "/rows")),
            text("row", bind(".")),
        ]) + &set("/rows", array(0..5));
        let page = stays_flat(20_000, String::new(), |n| match n % 2 {
            0 => create(n) + &form.replace(r#""s""#, &format!("\"{n}\"")),
            _ => message("deleteSurface", n - 1, ""),
        });
        assert_eq!((page.problems(), page.html().contains("Name")), (vec![], false));
    });
}

#[test]
fn a_million_updates_leave_memory_flat() {
    alone(|| {
        let start = create("s")
            + &components([
                column("root", ["tick", "moving", "list"]),
                text("tick", bind("/tick")),
                column("list", each("row", "/map")),
                text("row", bind("/tick")),
            ]);
        // New values, paths, keys and ids, none of which is ever used again.
        let page = stays_flat(1_000_000, start, |n| match n % 10 {
            0 => components([text("moving", bind(&format!("/unwritten/{n}")))]),
            2 => components([column("moving", [format!("unsent-{n}")])]),
            4 => set("/map", json!({ n.to_string(): 1 })),
            _ => set("/tick", n),
        });
        assert_eq!(page.html().matches("999999").count(), 2);
    });
}
