//! The files of `games/`, built into the binary.

use super::game_file::GameFile;

macro_rules! games {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../../../games/", $name, ".toml")))),*]
    };
}

const GAMES: &[(&str, &str)] = &games!(
    "candy-nim"
    "cis-nim"
    "fibonacci-nim"
    "gdwn"
    "graph-nim-paw"
    "graph-nim-square"
    "graph-nim-triangle"
    "joint-removal"
    "modular-nim"
    "nim-with-cash"
    "nim-with-pass"
    "partizan-subtraction"
    "scoring-subtraction"
    "subtract-divide"
    "subtraction"
    "take-a-fibonacci"
    "transfer"
    "triangular"
    "welter"
    "wythoff"
    "wythoff-star"
    "yama"
);

impl GameFile {
    /// Returns the built-in games, sorted by name.
    pub fn built_in() -> impl Iterator<Item = Self> {
        GAMES.iter().map(|(name, text)| Self::new(name, text))
    }
}
