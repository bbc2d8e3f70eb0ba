//! One game to play, and what the classic game prints for it.

use std::path::PathBuf;
use std::sync::OnceLock;

use fogbound_engine::{FileError, text};
use fogbound_planet::{Classic, Level, MapFile, Mode};

use super::case_spec::CaseSpec;
use super::{GAMES, GROUPS};
use crate::Rubric;
use crate::exercises::{GroupKind, Handout};
use crate::report::Verdict;
use crate::rubric::{Moves, OwnCase};

/// The most that a teacher's case may print. It is kept in memory, for every student.
const MAX_TRANSCRIPT: usize = 4 << 20;

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) rule: String,
    pub(super) group: &'static str,
    pub(super) level: Level,
    /// The map file as the program gets it.
    pub(super) map: String,
    pub(super) lines: Vec<String>,
    /// What a random game was made from, so that it can be shrunk.
    pub(super) spec: Option<CaseSpec>,
    /// What a named case was varied from. It is smaller, so it is the better evidence.
    pub(super) template: Option<Box<Case>>,
    expected: OnceLock<String>,
}

impl Case {
    pub(super) fn new(name: &str, rule: &str, group: &'static str, level: Level, lines: Vec<String>) -> Self {
        let (name, rule, map) = (name.to_owned(), rule.to_owned(), level.to_string());
        Self { name, rule, group, level, map, lines, spec: None, template: None, expected: OnceLock::new() }
    }

    /// A teacher's case, unless its map has things that `mode` lacks.
    pub(super) fn own(own: &OwnCase, mode: Mode, rubric: &Rubric) -> Result<Option<Self>, FileError> {
        let (name, fault) = (own.name.get_ref(), |cause: String| rubric.error(&own.name, cause));
        if name.is_empty()
            || name.len() > 60
            || !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        {
            return Err(fault("a case's name is up to 60 letters, digits and hyphens".to_owned()));
        }
        let file =
            MapFile::read(&own.map).map_err(|error| fault(format!("in the map of {name}, {error}")))?;
        let rule_groups = &GROUPS[..GROUPS.iter().take_while(|group| group.kind == GroupKind::Rules).count()];
        let group = own
            .group
            .as_ref()
            .map_or(Ok(GAMES), |group| Ok(GROUPS[rubric.group(group, rule_groups)?].name))?;
        if mode == Mode::Basic && file.level().has_traps_or_volcanoes() {
            return Ok(None);
        }
        let typed = match &own.moves {
            Some(Moves::Words(words)) => words.split(text::is_separator).flat_map(split_letters).collect(),
            Some(Moves::Lines(lines)) => lines
                .iter()
                .flat_map(|line| text::raw_lines(line))
                .map(|line| line.trim().to_owned())
                .collect(),
            None => Vec::new(),
        };
        let level = file.level().in_mode(mode);
        let (mut game, mut lines) = (Classic::new(&level), Vec::new());
        let mut printed = game.opening().len();
        for line in typed.into_iter().filter(|line| !line.is_empty()) {
            if !game.is_over() && printed <= MAX_TRANSCRIPT {
                printed += game.answer(&line).len();
                lines.push(line);
            }
        }
        if printed > MAX_TRANSCRIPT {
            return Err(fault(format!("the output of {name} is over the limit of 4 MiB")));
        }
        if !game.is_over() {
            return Err(fault(format!(
                "the moves of {name} end before its game does; play it to a win or a loss"
            )));
        }
        let rule = own
            .rule
            .as_deref()
            .map_or("All the rules together, on the teacher's map.".to_owned(), text::printable);
        Ok(Some(Self::new(name, &rule, group, level, lines)))
    }

    /// The game in a finding's command, if it is a whole one. `like` is our case of that name.
    pub(super) fn spelled_out(
        name: &str,
        like: Option<&Self>,
        map: &str,
        lines: &[String],
        mode: Mode,
    ) -> Option<Self> {
        let level = map.parse::<Level>().ok()?.in_mode(mode);
        let mut game = Classic::new(&level);
        lines.iter().for_each(|line| _ = game.answer(line));
        let (rule, group) = like.map_or(("", GAMES), |like| (&like.rule, like.group));
        let case = Self::new(&text::printable(name), rule, group, level, lines.to_vec());
        game.is_over().then(|| Self { map: map.to_owned(), ..case })
    }

    /// The case as a program sees it that takes the whole line for the move, if that is any different.
    /// The course's skeleton does so, and its Java takes the first word. Both are right.
    pub(super) fn read_by_whole_lines(&self) -> Option<Self> {
        let has_words = |line: &String| line.contains(char::is_whitespace);
        let joined = |line: &String| line.split_whitespace().collect::<Vec<_>>().join("_");
        let lines = self.lines.iter().any(has_words).then(|| self.lines.iter().map(joined).collect())?;
        Some(Self { lines, expected: OnceLock::new(), ..self.clone() })
    }

    /// The case without the lines that only a program reading whole lines needs, if it has any.
    pub(super) fn without_spare_lines(&self) -> Option<Self> {
        let mut game = Classic::new(&self.level);
        let used = self.lines.iter().position(|line| game.is_over() || game.answer(line).is_empty())?;
        Some(Self { lines: self.lines[..used].to_vec(), ..self.clone() })
    }

    /// What the classic game prints.
    pub(super) fn expected(&self) -> &str {
        self.expected.get_or_init(|| self.transcript(false))
    }

    fn transcript(&self, echo: bool) -> String {
        let mut game = Classic::new(&self.level);
        self.lines.iter().fold(game.opening(), |printed, line| {
            let typed = if echo && !game.is_over() { format!("{line}\n") } else { String::new() };
            printed + &typed + &game.answer(line)
        })
    }

    fn map_name(&self) -> String {
        format!("map-{}.txt", self.level.mode())
    }

    /// The map, in both places where programs look for it.
    pub(super) fn map_files(&self) -> [(PathBuf, &str); 2] {
        ["", "input"].map(|folder| (PathBuf::from(folder).join(self.map_name()), self.map.as_str()))
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict::new(&self.name, &self.rule, Some(self.level.mode().to_string()), self.group)
    }

    pub(super) fn handout(&self, number: usize) -> Handout {
        let files = vec![
            ("rule.txt".to_owned(), format!("{}\n", self.rule)),
            (self.map_name(), self.map.clone()),
            ("input.txt".to_owned(), self.lines.iter().map(|line| format!("{line}\n")).collect()),
            ("transcript.txt".to_owned(), self.transcript(true)),
            ("output.txt".to_owned(), self.expected().to_owned()),
        ];
        Handout { folder: format!("{}-{number:02}-{}", self.level.mode(), self.name), files }
    }
}

/// `RRU` is three moves.
fn split_letters(word: &str) -> Vec<String> {
    if word.chars().all(|letter| "UDLR".contains(letter)) {
        word.chars().map(String::from).collect()
    } else {
        vec![word.to_owned()]
    }
}
