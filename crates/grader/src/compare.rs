//! Finding the first line where two outputs differ.

use fogbound_engine::text;
use fogbound_planet::Classic;
use serde::Serialize;

/// How much of a long line is shown, before the difference and in all.
const LEAD: usize = 40;
const WIDTH: usize = 110;

/// Takes the colours and the spacing out of output that may arrive in pieces.
#[derive(Default)]
pub(crate) struct Squeezer {
    is_in_escape: bool,
}

impl Squeezer {
    pub(crate) fn squeeze(&mut self, bytes: &[u8]) -> Vec<u8> {
        let is_kept = |&byte: &u8| {
            let was_in_escape = self.is_in_escape;
            self.is_in_escape = byte == 0x1b || was_in_escape && matches!(byte, b'[' | b';' | b'0'..=b'9');
            !was_in_escape && !self.is_in_escape && !byte.is_ascii_whitespace()
        };
        bytes.iter().copied().filter(is_kept).collect()
    }
}

/// The first line that differs. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// Its place in the expected output, from 1.
    pub(crate) line: usize,
    /// How many lines of input came before it.
    pub(crate) after_moves: usize,
    /// What belongs there, such as "the status line".
    pub(crate) part: &'static str,
    /// `None` where the output has ended.
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
    /// How many characters of the two are the same.
    #[serde(skip)]
    pub(crate) agreed: usize,
    /// Whether the output merely stops too soon.
    #[serde(skip)]
    pub(crate) is_cut_short: bool,
}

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

pub(crate) fn difference(expected: &str, actual: &[u8], ignore_style: bool) -> Option<Difference> {
    let actual = String::from_utf8_lossy(actual).replace("\r\n", "\n");
    let [wanted, got] = [expected, &actual].map(pieces);
    let [wanted_bytes, got_bytes] = [&wanted, &got].map(|pieces| counted(pieces, ignore_style));
    let same = wanted_bytes.iter().zip(&got_bytes).take_while(|(one, other)| one.0 == other.0).count();
    if same == wanted_bytes.len() && same == got_bytes.len() {
        return None;
    }
    let index = wanted_bytes.get(same).map_or(wanted.len(), |&(_, piece)| piece);
    let is_within_a_piece =
        |last: &&(u8, usize)| wanted_bytes[same - 1].1 == index && last.1 + 1 == got.len();
    let got_piece = got_bytes.get(same).or_else(|| got_bytes.last().filter(is_within_a_piece));
    let lines = [wanted.get(index), got_piece.map(|&(_, piece)| &got[piece])]
        .map(|line| line.map(|line| visible(line)));
    let agreed = lines[0]
        .iter()
        .zip(&lines[1])
        .flat_map(|(a, b)| a.chars().zip(b.chars()))
        .take_while(|(a, b)| a == b)
        .count();
    let skipped =
        if lines.iter().flatten().any(|line| line.len() > WIDTH) { agreed.saturating_sub(LEAD) } else { 0 };
    let lead = if skipped > 0 { "..." } else { "" };
    let [expected, actual] = lines.map(|line| {
        line.map(|line| {
            lead.to_owned() + &text::excerpt(&line.chars().skip(skipped).collect::<String>(), WIDTH)
        })
    });
    Some(Difference {
        line: 1 + wanted[..index].iter().filter(|piece| piece.ends_with('\n')).count(),
        after_moves: wanted[..index].iter().filter(|&&piece| piece == Classic::PROMPT).count(),
        part: part(wanted.get(index).copied()),
        expected,
        actual,
        agreed: lead.len() + agreed - skipped,
        is_cut_short: same == got_bytes.len(),
    })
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
        difference(EXPECTED, actual.as_bytes(), ignore_style)
            .map(|found| (found.after_moves, found.expected, found.actual))
    }

    #[test]
    fn only_crlf_is_overlooked_unless_style_is_ignored() {
        assert_eq!(lines(&EXPECTED.replace('\n', "\r\n"), false), None);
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
