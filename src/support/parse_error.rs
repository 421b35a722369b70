//! A mistake in text that a user wrote, and the message that points at it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::error::Error;

#[derive(Debug)]
pub(crate) struct ParseError {
    /// In bytes.
    pub span: Range<usize>,
    pub message: String,
}

pub(crate) type Parse<T> = Result<T, ParseError>;

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

impl ParseError {
    /// For text that counts as one line, such as the value of a flag.
    pub fn in_line(self, text: &str) -> Error {
        let (column, shown) = underlined(text, self.span);
        Error::new(format!("column {column}: {}\n{shown}", self.message))
    }

    pub fn in_file(self, name: &str, text: &str) -> Error {
        let (place, shown) = locate(name, text, self.span);
        Error::new(format!("{place}: {}\n{shown}", self.message))
    }
}

/// Where `span` starts, as in "nim.toml, line 3, column 7", and a picture of that line.
pub(super) fn locate(name: &str, text: &str, span: Range<usize>) -> (String, String) {
    let at = text.floor_char_boundary(span.start);
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].split('\n').next().unwrap_or("");
    let (column, shown) = underlined(line, at - start..span.end.saturating_sub(start));
    let number = text[..start].matches('\n').count() + 1;
    (format!("{name}, line {number}, column {column}"), shown)
}

/// The column at which `span` starts, from 1, and `line` with a mark under it.
fn underlined(line: &str, span: Range<usize>) -> (usize, String) {
    let plain = |end: usize| line[..line.floor_char_boundary(end)].replace(is_blank, " ");
    let (whole, before) = (plain(line.len()), plain(span.start));
    let marked =
        AnnotationKind::Primary.span(before.len()..plain(span.end).len().max(before.len()));
    let snippet = Snippet::source(whole.as_str()).line_numbering(false).annotation(marked);
    let shown = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    (before.chars().count() + 1, shown)
}

/// As in "unknown key `wehn`; did you mean `when`?". Of names equally near, the first is given.
pub(crate) fn unknown<'a>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let given: String = given.replace(is_blank, " ").chars().take(60).collect();
    let lower = given.to_lowercase();
    let distance = |name: &&str| {
        let name = name.to_lowercase();
        let edits = strsim::damerau_levenshtein(&lower, &name);
        let is_part =
            lower.len().min(name.len()) > 2 && (name.contains(&lower) || lower.contains(&name));
        if is_part { edits.min(2) } else { edits }
    };
    match known.into_iter().min_by_key(distance) {
        Some(nearest) => format!("unknown {what} `{given}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{given}`."),
    }
}
