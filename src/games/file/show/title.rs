//! The name of a game and of its values, in headings.

use crate::games::file::check::GameTitle;
use crate::games::file::solve::Quantity;

/// As in "Yama Nim (least = 2)".
pub(crate) fn titled(GameTitle { game, misere, parameters, ranges, .. }: &GameTitle) -> String {
    let fixed = (!parameters.0.is_empty()).then(|| parameters.to_string());
    let details = [
        Vec::from_iter(fixed.into_iter().chain(ranges.clone())).join(", "),
        if *misere { "misère" } else { "" }.into(),
    ];
    match Vec::from_iter(details.into_iter().filter(|detail| !detail.is_empty())).join("; ") {
        details if details.is_empty() => game.clone(),
        details => format!("{game} ({details})"),
    }
}

pub(crate) fn plural(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Outcome => "outcomes",
        Quantity::Grundy => "Grundy values",
        Quantity::Score => "scores",
    }
}
