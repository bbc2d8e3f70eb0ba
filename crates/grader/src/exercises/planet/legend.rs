//! How one program draws the board and the status line, and reading the values back from them.

use anstream::adapter::WinconBytes;

/// The oxygen, the HP and the count of traps, where they are shown.
pub(super) type Numbers = [Option<f64>; 3];

const LABELS: [&[&str]; 3] = [&["oxygen"], &["hp", "health"], &["trap", "traps"]];
/// A message has more words before its first number than a status line has.
const MAX_LABEL_WORDS: usize = 3;

/// A row and, where it can be told, a column.
pub(super) type Place = (usize, Option<usize>);

/// What a board shows. A kind of thing is `None` if the program never draws it. Traps cannot be seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Board {
    pub(super) player: Option<Vec<Place>>,
    pub(super) goblins: Option<Vec<Place>>,
    pub(super) volcanoes: Option<Vec<Place>>,
    pub(super) countdowns: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(super) struct Legend {
    player: Option<char>,
    goblin: Option<char>,
    has_countdowns: bool,
    has_row_numbers: bool,
    /// What it says after a win, which may have none of the usual words.
    pub(super) win_words: Option<String>,
    /// Whether a line without colours is surely no row.
    pub(super) has_colours: bool,
    /// For rows without coloured cells: how far column 0 is from the row's number, and from the next column.
    spacing: Option<(f64, f64)>,
    /// For a value whose label is unknown: the first word of its line, and its place among the line's numbers.
    unlabelled: [Option<(String, usize)>; 3],
}

/// Where the probe's map has one kind of thing to a row.
pub(super) struct Landmarks {
    pub(super) empty_rows: [usize; 2],
    pub(super) player_row: usize,
    pub(super) goblin: (usize, usize),
    pub(super) volcano_row: usize,
}

impl Legend {
    pub(super) const CLASSIC: Self = Self {
        player: Some('A'),
        goblin: Some('G'),
        has_countdowns: true,
        has_row_numbers: true,
        win_words: None,
        has_colours: true,
        spacing: Some((2.0, 6.0)),
        unlabelled: [None, None, None],
    };

    /// Learns from the `rows` of the probe's first board. What stands in no empty row is a thing's own glyph.
    pub(super) fn learn_board(&mut self, rows: &[&str], landmarks: &Landmarks) {
        self.has_colours = rows.iter().all(|row| is_coloured(row));
        self.has_row_numbers = rows.iter().all(|row| {
            cells(row)
                .0
                .iter()
                .find(|(glyph, _)| *glyph != ' ')
                .is_some_and(|(glyph, _)| glyph.is_ascii_digit())
        });
        let rows: Vec<Vec<char>> = rows
            .iter()
            .map(|row| self.after_number(row).0.into_iter().map(|(glyph, _)| glyph).collect())
            .collect();
        let is_ground = |glyph: &char| landmarks.empty_rows.iter().any(|&row| rows[row].contains(glyph));
        // The classic glyph anywhere on the board is that thing, even if a wrong rule has put it elsewhere.
        let find = |classic: Option<char>, row: usize| {
            let anywhere =
                classic.filter(|classic| !is_ground(classic) && rows.iter().any(|row| row.contains(classic)));
            let own = || rows[row].iter().copied().filter(|glyph| !is_ground(glyph));
            anywhere.or_else(|| own().find(|glyph| glyph.is_alphanumeric()).or_else(|| own().next()))
        };
        self.player = find(self.player, landmarks.player_row);
        self.goblin = find(self.goblin, landmarks.goblin.0).filter(|&goblin| Some(goblin) != self.player);
        let has_digits = |row: usize| rows[row].iter().any(|glyph| glyph.is_ascii_digit());
        self.has_countdowns =
            has_digits(landmarks.volcano_row) && !landmarks.empty_rows.into_iter().any(has_digits);

        let offset = |glyph: Option<char>, row: usize| {
            Some(rows[row].iter().position(|&own| Some(own) == glyph)? as f64)
        };
        let offsets = offset(self.player, landmarks.player_row).zip(offset(self.goblin, landmarks.goblin.0));
        let spacing = offsets.map(|(first, goblin)| (first, (goblin - first) / landmarks.goblin.1 as f64));
        self.spacing = spacing.filter(|&(_, step)| step >= 1.0 && step.fract() == 0.0);
    }

    /// Learns where the values stand that no known label points to, from the probe's first `lines`.
    pub(super) fn learn_status<'a>(
        &mut self,
        lines: impl DoubleEndedIterator<Item = &'a str> + Clone,
        wanted: Numbers,
    ) {
        for (field, wanted) in wanted.into_iter().enumerate() {
            if lines.clone().all(|line| self.status(line)[field].is_none()) {
                self.unlabelled[field] = lines.clone().rev().find_map(|line| {
                    let numbers = labelled_numbers(line);
                    Some((first_word(line), numbers.iter().rposition(|&(_, number)| Some(number) == wanted)?))
                });
            }
        }
    }

    /// The values in a line without colours.
    pub(super) fn status(&self, line: &str) -> Numbers {
        if !line.contains(char::is_alphabetic) || line.contains(" - 1") {
            return [None; 3];
        }
        let numbers = labelled_numbers(line);
        let is_short = numbers.first().is_some_and(|(words, _)| words.len() <= MAX_LABEL_WORDS);
        std::array::from_fn(|field| match &self.unlabelled[field] {
            Some((word, place)) => {
                numbers.get(*place).filter(|_| *word == first_word(line)).map(|&(_, number)| number)
            }
            None => {
                let is_label = |word: &String| LABELS[field].contains(&word.as_str());
                numbers
                    .iter()
                    .find(|(words, _)| is_short && words.iter().any(is_label))
                    .map(|&(_, number)| number)
            }
        })
    }

    pub(super) fn board(&self, rows: &[&str], cols: usize) -> Board {
        let drawn = |glyph: Option<char>| glyph.map(|_| Vec::new());
        let volcanoes = self.has_countdowns.then(Vec::new);
        let mut board = Board {
            player: drawn(self.player),
            goblins: drawn(self.goblin),
            volcanoes,
            countdowns: Vec::new(),
        };
        for (row, raw) in rows.iter().enumerate() {
            let (glyphs, cell_count) = self.after_number(raw);
            let (mut offset, mut rest) = (0.0, glyphs.as_slice());
            while let Some(&(glyph, cell)) = rest.first() {
                let by_spacing =
                    || self.spacing.map(|(first, step)| ((offset - first) / step).round().max(0.0) as usize);
                let col = cell.filter(|_| cell_count == cols).or_else(by_spacing);
                let things = [(self.player, &mut board.player), (self.goblin, &mut board.goblins)];
                if let Some((_, Some(places))) = things.into_iter().find(|(own, _)| *own == Some(glyph))
                    && (col.is_none() || places.last() != Some(&(row, col)))
                {
                    places.push((row, col));
                }
                let number: String = rest
                    .iter()
                    .map(|(glyph, _)| *glyph)
                    .take_while(|&sign| sign == '-' || sign.is_ascii_digit())
                    .collect();
                let countdown = number.parse().ok();
                if let (Some(volcanoes), Some(countdown)) = (&mut board.volcanoes, countdown)
                    && col.is_none_or(|col| col < cols)
                {
                    volcanoes.push((row, col));
                    board.countdowns.push(countdown);
                }
                // A number counts as one character, since its further digits push the rest of the row along.
                rest = &rest[countdown.map_or(1, |_: i64| number.len())..];
                offset += 1.0;
            }
        }
        board
    }

    fn after_number(&self, row: &str) -> (Vec<(char, Option<usize>)>, usize) {
        let (mut glyphs, count) = cells(row);
        if self.has_row_numbers {
            let indent = glyphs.iter().take_while(|(glyph, _)| *glyph == ' ').count();
            let digits = glyphs[indent..].iter().take_while(|(glyph, _)| glyph.is_ascii_digit()).count();
            glyphs.drain(..indent + digits);
        }
        (glyphs, count)
    }
}

/// Each character with the coloured cell that it is in, and the number of those cells.
fn cells(row: &str) -> (Vec<(char, Option<usize>)>, usize) {
    let (mut glyphs, mut count, mut last_colour) = (Vec::new(), 0, None);
    for (style, text) in WinconBytes::new().extract_next(row.trim_end_matches('\n').as_bytes()) {
        let colour = style.get_bg_color();
        count += usize::from(colour.is_some() && last_colour.is_none());
        last_colour = colour;
        glyphs.extend(text.chars().map(|glyph| (glyph, colour.map(|_| count - 1))));
    }
    (glyphs, count)
}

pub(super) fn is_coloured(line: &str) -> bool {
    line.contains('\x1b') && cells(line).1 > 0
}

fn first_word(line: &str) -> String {
    line.split(|letter: char| !letter.is_alphabetic())
        .find(|word| !word.is_empty())
        .unwrap_or_default()
        .to_lowercase()
}

/// Each number, with the words between it and the number before.
fn labelled_numbers(line: &str) -> Vec<(Vec<String>, f64)> {
    let (mut found, mut rest) = (Vec::new(), line);
    while let Some(start) = rest.find(|sign: char| sign.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let length =
            from_number.find(|sign: char| !sign.is_ascii_digit() && sign != '.').unwrap_or(from_number.len());
        let size: f64 = from_number[..length].trim_end_matches('.').parse().unwrap_or(f64::INFINITY);
        let words = before.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        found
            .push((words.map(str::to_lowercase).collect(), if before.ends_with('-') { -size } else { size }));
        rest = &from_number[length..];
    }
    found
}
