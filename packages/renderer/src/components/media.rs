use dioxus::prelude::*;

use crate::{
    Cx,
    basic::{AudioPlayer, Image, ImageFit, Video},
};

pub(super) fn image(props: &Image, cx: Cx) -> Element {
    let description = cx.optional(&props.description).unwrap_or_default();
    let label = cx.accessibility();
    let picture = cx.media(&props.url, &or(&description, "Image", cx), |src| {
        rsx! {
            img {
                src,
                alt: "{description}",
                loading: "lazy",
                referrerpolicy: "no-referrer",
                "data-fit": props.fit.map(ImageFit::as_str),
                ..label,
            }
        }
    });
    rsx! { span { class: "a2ui-image", "data-variant": props.variant.as_str(), {picture} } }
}

pub(super) fn video(props: &Video, cx: Cx) -> Element {
    let label = cx.accessibility();
    let player = cx.media(&props.url, &cx.word("Video"), |src| {
        rsx! {
            video { src, poster: props.poster_url.as_ref().and_then(|url| cx.allowed_media(url)), controls: true, playsinline: true, preload: "metadata", ..label }
        }
    });
    rsx! { div { class: "a2ui-video", {player} } }
}

pub(super) fn audio_player(props: &AudioPlayer, cx: Cx) -> Element {
    let description = cx.optional(&props.description).unwrap_or_default();
    let label = cx.accessibility();
    let player = cx.media(&props.url, &or(&description, "Audio", cx), |src| {
        rsx! {
            if !description.is_empty() {
                figcaption { class: "a2ui-caption", "{description}" }
            }
            audio { src, controls: true, preload: "metadata", ..label }
        }
    });
    rsx! { figure { class: "a2ui-audio", {player} } }
}

fn or(description: &str, kind: &str, cx: Cx) -> String {
    if description.is_empty() { cx.word(kind) } else { description.into() }
}
