//! The words after `hit` or `sunk`: a ship's name, its size, or nothing.

use fogbound_engine::text;
use unicode_normalization::UnicodeNormalization;

use crate::rules::report::Clue;
use crate::{Ocean, ShipClass};

/// Far more than a name takes, so that a huge line is refused quickly.
const MAX_CHARACTERS: usize = 400;
const ARTICLES: [&str; 3] = ["the", "a", "my"];
const FILLERS: [&str; 5] = ["ship", "size", "of", "square", "squares"];

/// `comment` is the rest of the line from its first `#`. The error is a cause.
pub(super) fn read(ocean: &Ocean, said: &str, comment: &str) -> Result<Clue, String> {
    let name = |ship: usize| Clue::Name(ocean.namesakes(ship).trailing_zeros() as u8);
    let (phrase, words) = (without_articles(said), bare_words(said));
    let size = if let [word] = &words[..] { word.parse::<u8>().ok() } else { None };
    // A bare number is a size, unless it is a ship's whole name in a game that names ships.
    let is_bare_size = size.is_some() && phrase.len() == 1 && !ocean.announce().names_ships();
    let with_comment = format!("{said}{comment}");
    if !is_bare_size && let Some(ship) = spelled_out(ocean, &with_comment) {
        return Ok(name(ship));
    }
    // In "Ship #3" the number is no comment.
    let numbered = without_articles(&with_comment);
    let is_numbered =
        |class: &ShipClass| !phrase.is_empty() && numbered == without_articles(class.name().as_str());
    if !comment.is_empty()
        && let Some(ship) = ocean.ships().iter().position(is_numbered)
    {
        return Ok(name(ship));
    }
    let is_named = |ship: &usize| {
        let class = &ocean.ships()[*ship];
        if size.is_some() {
            return !is_bare_size && phrase == without_articles(class.name().as_str());
        }
        let own = bare_words(class.name().as_str());
        !own.is_empty() && (words == own || words == [own, vec![class.size().to_string()]].concat())
    };
    let fleet = || {
        let ships = ocean
            .ships()
            .iter()
            .map(|class| format!("{} {}", text::quote(class.name().as_str()), class.size()));
        ships.collect::<Vec<_>>().join(", ")
    };
    match ((0..ocean.ships().len()).find(is_named), size) {
        _ if words.is_empty() => Ok(Clue::Nothing),
        (Some(ship), _) => Ok(name(ship)),
        (None, Some(size)) if ocean.ships_of_size(size) != 0 => Ok(Clue::Size(size)),
        (None, Some(size)) => Err(format!("no ship has the size {size}; the fleet is {}", fleet())),
        (None, None) => {
            let (said, size) = (text::quote(said.trim_matches(text::is_separator)), ocean.ships()[0].size());
            Err(format!(
                "no ship is called {said}; the fleet is {}. A size will do, such as `sunk {size}`",
                fleet()
            ))
        }
    }
}

/// The ship whose name this is. A `#` starts a comment, unless it is part of the name.
fn spelled_out(ocean: &Ocean, said: &str) -> Option<usize> {
    fn words(text: &str) -> impl Iterator<Item = String> {
        text.split(text::is_separator).filter(|word| !word.is_empty()).map(str::to_lowercase)
    }
    let names = ocean.ships().iter().map(|class| class.name().as_str());
    let matching = names.enumerate().filter_map(|(ship, name)| {
        let hashes = name.matches('#').count();
        let content = said.match_indices('#').nth(hashes).map_or(said, |(comment, _)| &said[..comment]);
        // The fullest match wins, so that "Boat #2" is not "Boat", nor "A, B" "A B".
        words(content).eq(words(name)).then(|| (hashes, content.contains(name), ship))
    });
    matching.max().map(|(_, _, ship)| ship)
}

/// Without punctuation, letter case and words such as "the".
fn without_articles(text: &str) -> Vec<String> {
    let text: String = text.trim_start().chars().take(MAX_CHARACTERS).nfc().collect();
    let words = text.split(|character: char| !character.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !ARTICLES.contains(&word.as_str())).collect()
}

/// The same without words such as "ship" too.
fn bare_words(text: &str) -> Vec<String> {
    without_articles(text).into_iter().filter(|word| !FILLERS.contains(&word.as_str())).collect()
}
