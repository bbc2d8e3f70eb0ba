//! Finding the first line where two outputs differ.

use fogbound_engine::text;

use super::terminal::codes;
use super::transcript::{Line, Part, Turn};
use crate::report::Difference;
use crate::run::Squeezer;

/// How much of a long line is shown, before the difference and in all.
const LEAD: usize = 40;
const WIDTH: usize = 110;

/// Each byte that counts, with the place of its line.
fn counted(lines: &[&Line], ignore_style: bool) -> Vec<(u8, usize)> {
    let mut squeezer = Squeezer::default();
    let mut bytes =
        |drawn: &str| if ignore_style { squeezer.squeeze(drawn.as_bytes()) } else { drawn.into() };
    lines
        .iter()
        .enumerate()
        .flat_map(|(index, line)| bytes(&line.drawn).into_iter().map(move |byte| (byte, index)))
        .collect()
}

pub(super) fn first_difference(expected: &[Turn], actual: &[Turn], ignore_style: bool) -> Option<Difference> {
    let wanted: Vec<_> = expected.iter().flat_map(|turn| &turn.lines).collect();
    let got: Vec<_> = actual.iter().flat_map(|turn| &turn.lines).collect();
    let (wanted_bytes, got_bytes) = (counted(&wanted, ignore_style), counted(&got, ignore_style));
    let same = wanted_bytes.iter().zip(&got_bytes).take_while(|(one, other)| one.0 == other.0).count();
    if same == wanted_bytes.len() && same == got_bytes.len() {
        return None;
    }
    let index = wanted_bytes.get(same).map_or(wanted.len(), |&(_, line)| line);
    let is_within_a_line = |last: &&(u8, usize)| wanted_bytes[same - 1].1 == index && last.1 + 1 == got.len();
    let got_line = got_bytes.get(same).or_else(|| got_bytes.last().filter(is_within_a_line));
    let [expected, actual] = excerpts(wanted.get(index).copied(), got_line.map(|&(_, line)| got[line]));
    Some(Difference {
        line: 1 + wanted[..index].iter().filter(|line| line.raw.ends_with('\n')).count(),
        after_moves: wanted[..index].iter().filter(|line| line.part == Part::Prompt).count(),
        part: wanted.get(index).map_or("the end of the output", |line| part(line)).to_owned(),
        expected,
        actual,
        is_value: false,
    })
}

/// Two lines, safe to show, and cut down to the part around their first difference.
pub(super) fn excerpts(expected: Option<&Line>, actual: Option<&Line>) -> [Option<String>; 2] {
    // Where the codes differ, the first difference as printed may be one that nobody can see.
    let is_respelled = expected.zip(actual).is_some_and(|(one, other)| {
        one.part == other.part && (one.raw == other.raw || codes(one.raw).ne(codes(other.raw)))
    });
    let quote = |line: &Line| visible(if is_respelled { &line.drawn } else { line.raw });
    let lines = [expected.map(quote), actual.map(quote)];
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

fn part(line: &Line) -> &'static str {
    match line.part {
        Part::Prompt => "the prompt",
        Part::Blank => "the blank line under a row",
        Part::Header => "the board's header",
        Part::Row => "a row of the board",
        Part::Status => "the status line",
        Part::Text if line.plain.contains("You win!") || line.plain.contains("You lose.") => "the result",
        Part::Text => "a message",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercises::planet::{GAMES, case::Case, probe::Habits};

    const EXPECTED: &str = "Oxygen: 2\nNext move (U, D, R, L): \x1b[1mBang\x1b[0m\n";

    fn lines(actual: &str, ignore_style: bool) -> Option<(usize, Option<String>, Option<String>)> {
        let case = Case::new("", "", GAMES, "1 1 2 1 0\nP".parse().unwrap(), Vec::new());
        let [expected, actual] =
            [EXPECTED, actual].map(|output| Habits::classic().turns(&case, output, None));
        first_difference(&expected, &actual, ignore_style)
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
        assert_eq!(lines(&format!("{EXPECTED}x\x07"), false), Some((1, None, Some("x\\u{7}".into()))));
        assert_eq!(lines("", true).unwrap().2, None);
        assert_eq!(lines("x", false).unwrap().2.unwrap(), "x");
    }
}
