use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

/// The HTML of prose that came in pieces of `size` bytes.
fn shown(prose: &str, size: usize) -> String {
    let mut dom = VirtualDom::new(|| {
        let session = use_surface(Registry::basic);
        use_context_provider(|| session);
        rsx! { Surface { source: session, prose: true } }
    });
    dom.rebuild_in_place();
    let session: SurfaceHandle = dom.in_scope(ScopeId::APP, consume_context);
    for chunk in prose.as_bytes().chunks(size) {
        session.feed(chunk);
        dom.render_immediate_to_vec();
    }
    session.finish();
    dom.render_immediate_to_vec();
    dioxus_ssr::render(&dom)
}

const BLOCKS: &str = "## Plan\n\nSome *words*.\n\n1. One\n\n2. Two\n\n   More\n\n```rust\na\n\nb\n```\n\n| a |\n|---|\n| b |\n\nPlain\n\n";

#[test]
fn long_prose_reads_as_its_parts_do_however_it_arrives() {
    let inside = |html: String| html.split_once('>').unwrap().1.strip_suffix("</div>").unwrap().to_owned();
    let expected = inside(shown(BLOCKS, usize::MAX)).repeat(60);
    assert_eq!(expected.matches("<ol").count(), 60);
    for size in [7, 1_000, usize::MAX] {
        assert_eq!(inside(shown(&BLOCKS.repeat(60), size)), expected, "{size}");
    }
}

#[test]
fn a_link_may_be_defined_long_after_it_is_used() {
    let prose = format!("See [this][1].\n\n{}[1]: https://example.com/a\n", BLOCKS.repeat(60));
    assert!(shown(&prose, 50).contains(r#"href="https://example.com/a""#));
}
