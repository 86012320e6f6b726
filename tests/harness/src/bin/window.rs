//! The harness, or with the argument `chat` or `gallery` that example, in a desktop window.
//!
//! No WebDriver can attach to the webview, so the window answers each `[name, argument]` line on
//! standard input with a line of JSON. The command `eval` runs a script in the page.

use std::{env, io, thread};

use dioxus::{
    desktop::{Config, LogicalPosition, LogicalSize, WindowBuilder},
    prelude::*,
};
use futures::StreamExt;

#[component]
fn Remote() -> Element {
    use_future(|| async {
        let (sender, mut lines) = futures::channel::mpsc::unbounded();
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.unbounded_send(line))
        });
        // One script for all, since the webview may collect a short one before its result is read.
        let mut page = document::eval("while (true) dioxus.send(new Function(await dioxus.recv())());");
        while let Some(line) = lines.next().await {
            let (name, argument): (String, String) =
                serde_json::from_str(&line).expect("a name and an argument");
            match name.as_str() {
                "eval" => {
                    page.send(argument).expect("the page is open");
                    println!("{}", page.recv::<serde_json::Value>().await.expect("the script runs"));
                }
                name => println!("{}", harness::command(name, &argument)),
            }
        }
    });
    match env::args().nth(1).as_deref() {
        Some("chat") => rsx! { chat::App {} },
        Some("gallery") => rsx! { gallery::App {} },
        _ => rsx! { harness::App {} },
    }
}

fn main() {
    // With no frame or menu, a position in the page is that position on the screen.
    let window = WindowBuilder::new()
        .with_title("harness")
        .with_decorations(false)
        .with_position(LogicalPosition::new(0, 0))
        .with_inner_size(LogicalSize::new(900, 960));
    dioxus::LaunchBuilder::desktop()
        .with_cfg(Config::new().with_menu(None).with_window(window))
        .launch(Remote);
}
