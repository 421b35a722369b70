//! Text from a user's file, written so that no reader of a table takes it for an instruction.

use super::format::Format;

pub(super) fn escaped(text: &str, format: Format) -> String {
    let line = text.replace(char::is_control, " ");
    match format {
        // A spreadsheet runs a cell that starts like a formula, even in quotes.
        Format::Csv if line.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{line}"),
        Format::Csv | Format::Bfile => line,
        Format::Markdown => line.chars().map(markdown).collect(),
        Format::Latex => line.chars().map(latex).collect(),
    }
}

fn markdown(character: char) -> String {
    match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '!' | '@' => {
            format!("\\{character}")
        }
        _ => character.into(),
    }
}

fn latex(character: char) -> String {
    let command = match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => return format!("\\{character}"),
        // At the start of a row these would be read as part of the `\\` before it.
        '[' | '*' => return format!("{{{character}}}"),
        '\\' => "textbackslash",
        '~' => "textasciitilde",
        '^' => "textasciicircum",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        _ => return character.into(),
    };
    format!("\\{command}{{}}")
}
