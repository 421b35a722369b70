//! The flags that say where results go, and in what form.

use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;

use super::args::{STREAM, one_of};
use crate::render::Format;
use crate::saved::{Overwrite, file};
use crate::support::Result;

#[derive(clap::Args)]
pub(crate) struct JsonFlag {
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

impl JsonFlag {
    pub fn form(&self) -> Form {
        self.or_table(None)
    }

    /// For a report that `format` asks for as a table.
    pub fn or_table(&self, format: Option<Format>) -> Form {
        if self.json { Form::Json } else { format.map_or(Form::Words, Form::Table) }
    }
}

/// The form in which a report is printed.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Words,
    Json,
    Table(Format),
}

#[derive(clap::Args)]
pub(crate) struct FolderArgs {
    /// Write the results into this folder
    #[arg(id = "out", long, value_name = "DIR")]
    pub path: Option<PathBuf>,

    /// Replace another run's files in the folder
    #[arg(long, requires = "out", display_order = 73)]
    overwrite: bool,
}

impl FolderArgs {
    pub fn overwrite(&self) -> Overwrite {
        if self.overwrite { Overwrite::Yes } else { Overwrite::No }
    }
}

/// Where a table goes, and in what form.
#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write the table to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The table's form [default: csv, or what a file ending in .md or .tex implies]
    #[arg(long, value_parser = any_format())]
    pub format: Option<Format>,
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != STREAM)
    }

    pub fn format(&self) -> Result<Format> {
        self.format.map_or_else(|| self.path().map_or(Ok(Format::Csv), Format::of), Ok)
    }

    /// Fails now if the table could not be written later.
    pub fn require_writable(&self) -> Result<()> {
        self.format().and_then(|_| self.path().map_or(Ok(()), file::require_writable))
    }
}

pub(super) fn any_format() -> impl TypedValueParser<Value = Format> {
    one_of(
        [Format::Csv, Format::Bfile, Format::Markdown, Format::Latex, Format::Longtable],
        ["csv", "bfile", "markdown", "latex", "longtable"],
    )
}

/// For a table with words in it, which a b-file cannot hold.
pub(super) fn format_with_words() -> impl TypedValueParser<Value = Format> {
    one_of(
        [Format::Csv, Format::Markdown, Format::Latex, Format::Longtable],
        ["csv", "markdown", "latex", "longtable"],
    )
}
