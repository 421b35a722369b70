//! `fibnim cutoffs`

use std::path::PathBuf;

use dashu_ratio::RBig;

use super::Status;
use super::args::{Destination, Image};
use super::results::verdict;
use crate::claim::Basis;
use crate::games::one_heap::check::{CROSS_CHECKED, cutoffs};
use crate::games::one_heap::theory::LARGEST;
use crate::output::{self, plot, rows};
use crate::support::{Result, grouped, number, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim cutoffs --max 5
  fibnim cutoffs --max 75 --out cutoffs.csv --plot cutoffs.png";

/// List every multiplier at which the losing starts change
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The largest multiplier, from 1 to 10,000
    #[arg(long, value_name = "K", value_parser = largest)]
    max: RBig,

    /// Draw their count; the name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Give only how many there are up to each whole k: k,cutoffs
    #[arg(long)]
    counts: bool,

    #[command(flatten)]
    to: Destination,
}

fn largest(text: &str) -> Result<RBig> {
    match number::fraction(text)? {
        k if (RBig::ONE..=LARGEST.into()).contains(&k) => Ok(k),
        _ => refuse!("give a multiplier from 1 to {}", grouped(LARGEST)),
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let image = Image::optional(&self.plot)?;
        let small: Vec<RBig> =
            cutoffs::all(&self.max.clone().min(CROSS_CHECKED.into()), &|_| ()).collect();
        let claim = (small.len() > 1).then(|| cutoffs::cross_check(&small));

        let mut drawn = Vec::new();
        let printed = self.to.write(Basis::Theorem, |out, format, progress| {
            let progress = |share| progress.set(share);
            let all = cutoffs::all(&self.max, &progress);
            let all =
                all.inspect(|cutoff| drawn.extend(image.as_ref().map(|_| cutoff.to_f64_fast())));
            match self.counts {
                true => rows::cutoff_counts(out, format, all, &self.max),
                false => rows::cutoffs(out, format, all),
            }
        });
        if printed.is_ok() {
            output::note("The list is complete, by the proof under \"Cutoffs\" in docs/method.md.");
            claim.iter().for_each(output::note);
            image.map(|image| image.write(&plot::cutoff_counts(&drawn))).transpose()?;
        }
        verdict(claim.is_none_or(|claim| claim.holds()), printed)
    }
}
