//! Finding the first line where two outputs differ.

use fogbound_engine::text;
use fogbound_planet::Classic;

use crate::report::Difference;
use crate::run::Squeezer;

/// How much of a long line is shown, before the difference and in all.
const LEAD: usize = 40;
const WIDTH: usize = 110;

/// The lines with their endings. A prompt is a line to itself, though what follows it shares its line.
fn pieces(output: &str) -> Vec<&str> {
    output.split_inclusive('\n').flat_map(|line| line.split_inclusive(Classic::PROMPT)).collect()
}

/// Each byte that counts, with its piece.
fn counted(pieces: &[&str], ignore_style: bool) -> Vec<(u8, usize)> {
    let mut squeezer = Squeezer::default();
    let mut bytes =
        |piece: &str| if ignore_style { squeezer.squeeze(piece.as_bytes()) } else { piece.into() };
    pieces
        .iter()
        .enumerate()
        .flat_map(|(index, piece)| bytes(piece).into_iter().map(move |byte| (byte, index)))
        .collect()
}

pub(super) fn first_difference(expected: &str, actual: &str, ignore_style: bool) -> Option<Difference> {
    if expected == actual {
        return None;
    }
    let [wanted, got] = [expected, actual].map(pieces);
    let [wanted_bytes, got_bytes] = [&wanted, &got].map(|pieces| counted(pieces, ignore_style));
    let same = wanted_bytes.iter().zip(&got_bytes).take_while(|(one, other)| one.0 == other.0).count();
    if same == wanted_bytes.len() && same == got_bytes.len() {
        return None;
    }
    let index = wanted_bytes.get(same).map_or(wanted.len(), |&(_, piece)| piece);
    let is_within_a_piece =
        |last: &&(u8, usize)| wanted_bytes[same - 1].1 == index && last.1 + 1 == got.len();
    let got_piece = got_bytes.get(same).or_else(|| got_bytes.last().filter(is_within_a_piece));
    let [expected, actual] = excerpts([wanted.get(index).copied(), got_piece.map(|&(_, piece)| got[piece])]);
    Some(Difference {
        line: 1 + wanted[..index].iter().filter(|piece| piece.ends_with('\n')).count(),
        after_moves: wanted[..index].iter().filter(|&&piece| piece == Classic::PROMPT).count(),
        part: part(wanted.get(index).copied()).to_owned(),
        expected,
        actual,
        is_value: false,
    })
}

/// Two lines, safe to show, and cut down to the part around their first difference.
pub(super) fn excerpts(lines: [Option<&str>; 2]) -> [Option<String>; 2] {
    let lines = lines.map(|line| line.map(visible));
    let pairs = lines[0].iter().zip(&lines[1]).flat_map(|(one, other)| one.chars().zip(other.chars()));
    let agreed = pairs.take_while(|(one, other)| one == other).count();
    let is_long = lines.iter().flatten().any(|line| line.len() > WIDTH);
    let skipped = if is_long { agreed.saturating_sub(LEAD) } else { 0 };
    let lead = if skipped > 0 { "..." } else { "" };
    let cut = |line: String| {
        lead.to_owned() + &text::excerpt(&line.chars().skip(skipped).collect::<String>(), WIDTH)
    };
    lines.map(|line| line.map(cut))
}

fn visible(line: &str) -> String {
    text::printable(&line.replace('\x1b', "\\e"))
}

fn part(line: Option<&str>) -> &'static str {
    match line {
        None => "the end of the output",
        Some(Classic::PROMPT) => "the prompt",
        Some("\n") => "the blank line under a row",
        Some(line) if line.starts_with("   0") => "the board's header",
        Some(line) if line.starts_with(|first: char| first.is_ascii_digit()) => "a row of the board",
        Some(line) if line.starts_with("Oxygen") => "the status line",
        Some(line) if line.contains("You win!") || line.contains("You lose.") => "the result",
        Some(_) => "a message",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPECTED: &str = "Oxygen: 2\nNext move (U, D, R, L): \x1b[1mBang\x1b[0m\n";

    fn lines(actual: &str, ignore_style: bool) -> Option<(usize, Option<String>, Option<String>)> {
        first_difference(EXPECTED, actual, ignore_style)
            .map(|found| (found.after_moves, found.expected, found.actual))
    }

    #[test]
    fn style_counts_unless_it_is_ignored() {
        let restyled = "Oxygen:2\n\nNext move (U,D,R,L):\nBang";
        assert_eq!(lines(restyled, true), None);
        assert_eq!(
            lines(restyled, false),
            Some((0, Some("Oxygen: 2\\n".into()), Some("Oxygen:2\\n".into())))
        );
        assert_eq!(lines(&restyled.replace("Bang", "Bong"), true).unwrap().2.unwrap(), "Bong");
    }

    #[test]
    fn output_that_ends_early_or_late_differs() {
        let bang = Some("\\e[1mBang\\e[0m\\n".to_owned());
        assert_eq!(lines("Oxygen: 2\nNext move (U, D, R, L): ", false), Some((1, bang.clone(), None)));
        assert_eq!(lines(EXPECTED.trim_end(), false), Some((1, bang, Some("\\e[1mBang\\e[0m".into()))));
        assert_eq!(lines(&format!("{EXPECTED}\x07"), false), Some((1, None, Some("\\u{7}".into()))));
        assert_eq!(lines("", true).unwrap().2, None);
        assert_eq!(lines("x", false).unwrap().2.unwrap(), "x");
    }
}
