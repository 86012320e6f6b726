//! A spec's text is plain, and ours is Markdown.

/// Markdown that shows `text` as it is. Most text comes back unchanged, and so skips the parser.
pub(super) fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']).map(|line| line.trim_start_matches([' ', '\t'])) {
        let after_number = line.trim_start_matches(|char: char| char.is_ascii_digit());
        let starts_block = match after_number.len() < line.len() {
            true => after_number.starts_with(". ") || after_number.starts_with(") "),
            false => line.starts_with(['#', '>', '-', '+', '=']),
        };
        let marker = starts_block.then_some(line.len() - after_number.len());
        for (at, char) in line.char_indices() {
            if Some(at) == marker || "\\*_`[]<&~|".contains(char) {
                escaped.push('\\');
            }
            escaped.push(char);
        }
    }
    escaped
}

pub(super) fn code(text: &str) -> String {
    let longest = text.split(|char| char != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 3);
    match text.contains(['\n', '\r']) {
        _ if text.is_empty() => String::new(),
        true => format!("{fence}\n{text}\n{fence}"),
        // A fence at the start of a line would open a block, but for the backticks that close it.
        false => format!("{fence} {text} {fence}"),
    }
}

pub(super) fn link(label: &str, address: &str) -> String {
    let [label, address] = [label, address].map(|text| plain(&text.replace(['\n', '\r'], " ")));
    // A placeholder for an address leads nowhere, which is no fault.
    match address.as_str() {
        "" | "\\#" => label,
        _ => format!("[{label}](<{}>)", address.replace('>', "%3E")),
    }
}
