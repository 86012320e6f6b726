//! Prints the time and memory that each hostile case takes. Given `--write FOLDER`, writes the cases
//! there instead, for the browser.

use std::{env, fs, io, path::Path, time::Instant};

use hostile::{Case, Page, SURVIVOR, cases};
use peak_alloc::PeakAlloc;
use serde_json::json;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

fn main() -> io::Result<()> {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [flag, folder] if flag == "--write" => write(folder.as_ref()),
        words => {
            println!("| Input | ms | Peak MB |\n|---|--:|--:|");
            cases().iter().filter(|case| words.iter().all(|word| case.name.contains(word))).for_each(measure);
            Ok(())
        }
    }
}

fn measure(case: &Case) {
    let reply = case.reply();
    MEMORY.reset_peak_usage();
    let (start, before) = (Instant::now(), MEMORY.current_usage());
    let page = Page::of(&reply);
    let (time, megabytes) = (start.elapsed().as_millis(), (MEMORY.peak_usage() - before) / 1_000_000);
    let fault = case.judge(&page).err().map(|why| format!(" FAILED: {why}"));
    println!("| {} | {time} | {megabytes} |{}", case.name, fault.unwrap_or_default());
}

fn write(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut index = Vec::new();
    for (number, case) in cases().iter().enumerate() {
        let file = format!("{number}.jsonl");
        fs::write(folder.join(&file), case.reply())?;
        index.push(json!({ "name": case.name, "cause": case.cause, "survivor": SURVIVOR, "file": file }));
    }
    fs::write(folder.join("index.json"), json!(index).to_string())
}
