//! Strange Planet: a program plays whole games, and its output is judged against the classic game's.
//!
//! `probe` first learns how the program asks for a move and draws the board. With that, `transcript` cuts an
//! output into turns, `rules` compares the values that they show, and `slips` compares their wording and
//! layout, as `terminal` draws them. `findings` then tells which failures are the same mistake.

mod case;
mod case_spec;
mod design;
mod difference;
mod evidence;
mod facts;
mod features;
mod findings;
mod judge;
mod kit;
mod legend;
mod named;
mod presentation;
mod probe;
mod program;
mod random;
mod rules;
mod shrink;
mod slips;
mod terminal;
mod transcript;
mod variation;

use std::io;
use std::sync::Arc;

use fogbound_engine::{FileError, Rng, text};
use fogbound_planet::Mode;

use self::case::Case;
use super::{DesignRule, Exercise, Group, Handout, Kit, OneCase, command_for, is_random};
use crate::report::{Examination, Verdict};
use crate::run::Submission;
use crate::{Grader, Language, Rubric};

const MOVEMENT: &str = "movement";
const COMMANDS: &str = "commands";
const ENDINGS: &str = "endings";
const GOBLINS: &str = "goblins";
const TRAPS: &str = "traps";
const VOLCANOES: &str = "volcanoes";
const GAMES: &str = "games";
const MESSAGES: &str = "messages";
const LAYOUT: &str = "layout";

/// Half of the lightest rule outweighs all of the messages or all of the layout.
const GROUPS: &[Group] = &[
    Group::rules(MOVEMENT, 14.0, "Reading the map, moving, and the oxygen that it costs"),
    Group::rules(COMMANDS, 12.0, "Invalid commands and refused moves"),
    Group::rules(ENDINGS, 12.0, "Winning and losing"),
    Group::rules(GOBLINS, 14.0, "Goblins"),
    Group::rules(TRAPS, 12.0, "Traps, in the extension"),
    Group::rules(VOLCANOES, 12.0, "Volcanoes, in the extension"),
    Group::rules(GAMES, 14.0, "Whole games, in which the rules meet each other"),
    Group::presentation(MESSAGES, 5.0, "The wording of the prompt, the status line and the messages"),
    Group::presentation(LAYOUT, 5.0, "The board's drawing, colours, spacing and extra output"),
    Group::DESIGN,
];

#[derive(Debug)]
pub(super) struct StrangePlanet {
    parts: Vec<(Mode, Vec<Case>)>,
    /// Otherwise only a program with the handout's name is read for its design.
    marks_design: bool,
}

impl StrangePlanet {
    pub(super) fn new(
        modes: &[Mode],
        random_games: u32,
        seed: u64,
        rubric: &Rubric,
    ) -> Result<Self, FileError> {
        let mut names: Vec<_> = named::names().map(String::from).collect();
        for own in rubric.own_cases() {
            if names.contains(own.name.get_ref()) || is_random(own.name.get_ref()) {
                return Err(rubric.error(
                    &own.name,
                    format!("there is already a case called {}", text::quote(own.name.get_ref())),
                ));
            }
            names.push(own.name.get_ref().clone());
        }
        names.extend(design::RULES.iter().map(|rule| rule.name.to_owned()));
        rubric.check_skips(|name| is_random(name) || names.iter().any(|own| own == name))?;

        let part = |&mode: &Mode| {
            let own: Result<Vec<_>, _> =
                rubric.own_cases().iter().map(|own| Case::own(own, mode, rubric)).collect();
            let random = (1..=random_games).filter(|_| !rubric.skips("random"));
            let random = random
                .map(|number| random::case(mode, number, rubric, &mut Rng::stream(seed, number.into())));
            let cases = named::cases(mode, seed).chain(own?.into_iter().flatten()).chain(random);
            let mut cases: Vec<_> = cases.filter(|case| !rubric.skips(&case.name)).collect();
            // A finding shows its first case, which should be one that the student may see.
            cases.sort_by_key(|case| rubric.hides(&case.name));
            Ok((mode, cases))
        };
        let parts = modes.iter().map(part).collect::<Result<_, _>>()?;
        Ok(Self { parts, marks_design: rubric.weighs_design() })
    }

    /// The extension's design rules include those of the basic game.
    fn last_mode(&self) -> Mode {
        self.parts.last().map_or(Mode::Basic, |(mode, _)| *mode)
    }

    /// With the teacher's command, which is told the mode just as it was when the case was run.
    fn command_in(&self, mode: Mode, grader: &Grader, case: &OneCase) -> Option<String> {
        let command = command_for(&["planet", "grade", &mode.to_string()], grader, case)?;
        let own: Vec<_> = grader.command.iter().map(|word| word.to_string_lossy()).collect();
        if own.is_empty() {
            return Some(command);
        }
        let own = text::printable(&fogbound_subprocess::command_line(own.iter().map(|word| &**word))?);
        if self.parts.len() > 1 && !own.contains("{mode}") {
            return Some(format!("{command} -- {own} {mode}"));
        }
        Some(format!("{command} -- {own}"))
    }
}

impl Exercise for StrangePlanet {
    fn title(&self) -> &'static str {
        "Strange Planet"
    }

    fn mode(&self) -> String {
        match self.parts.as_slice() {
            [(mode, _)] => mode.to_string(),
            _ => "both".to_owned(),
        }
    }

    fn has_mode(&self, mode: &str) -> bool {
        matches!(mode, "basic" | "extension" | "both")
    }

    fn packages(&self) -> &'static str {
        "python3 default-jdk-headless"
    }

    fn groups(&self) -> &'static [Group] {
        GROUPS
    }

    fn design_rules(&self) -> &'static [DesignRule] {
        design::RULES
    }

    fn main_file(&self, grader: &Grader) -> (Language, &'static str) {
        match grader.language {
            Some(Language::Java) => (Language::Java, program::JAVA),
            _ => (Language::Python, program::PYTHON),
        }
    }

    fn only(&self, wanted: &OneCase) -> Option<Arc<dyn Exercise>> {
        let mut parts = Vec::new();
        for (mode, cases) in &self.parts {
            let named = cases.iter().find(|case| case.name == wanted.name);
            let case = match wanted.lines.split_first() {
                Some((map, moves)) => Some(Case::spelled_out(&wanted.name, named, map, moves, *mode)?),
                None => named.cloned(),
            };
            parts.push((*mode, case.into_iter().collect()));
        }
        let marks_design = design::RULES.iter().any(|rule| rule.name == wanted.name);
        Some(Arc::new(Self { parts, marks_design }))
    }

    fn command(&self, grader: &Grader, case: &OneCase) -> Option<String> {
        self.command_in(self.last_mode(), grader, case)
    }

    fn kit(&self) -> Kit {
        kit::kit(self.last_mode())
    }

    fn cases(&self) -> Vec<Verdict> {
        self.parts.iter().flat_map(|(_, cases)| cases.iter().map(Case::verdict)).collect()
    }

    fn handouts(&self) -> Vec<Handout> {
        self.parts
            .iter()
            .flat_map(|(_, cases)| cases.iter().zip(1..).map(|(case, number)| case.handout(number)))
            .collect()
    }

    fn own_case_example(&self) -> &'static str {
        "\n# A case of your own. The map is a file beside this one, and the moves play it to the end.\n\
         # [[case]]\n# name = \"our-map\"\n# map = \"our-map.txt\"\n# moves = \"R R U\"\n# group = \"games\"\n\
         # hidden = true  # on Gradescope, until the marks are out\n"
    }

    fn examine(&self, submission: &Submission) -> io::Result<Examination> {
        let mut whole = Examination::default();
        let mut programs = program::Programs::of(submission, self.parts.len() > 1);
        for (mode, cases) in &self.parts {
            let mut part = programs.examine(*mode, cases)?;
            for finding in &mut part.findings {
                finding.mode = Some(mode.to_string());
                finding.boards = evidence::boards(finding, *mode);
                let case = evidence::case_of(finding, cases);
                finding.command = case.and_then(|case| self.command_in(*mode, submission.grader, &case));
            }
            whole.join(part);
        }
        whole.breaches = programs.breaches(self.last_mode(), self.marks_design)?;
        Ok(whole)
    }
}

#[cfg(test)]
mod tests {
    use fogbound_planet::Classic;

    use super::*;

    #[test]
    fn every_case_keeps_the_promises_and_ends_on_its_last_line() {
        let exercise =
            StrangePlanet::new(&[Mode::Basic, Mode::Extension], 300, 1, &Rubric::default()).unwrap();
        let other_seeds = (2..6).flat_map(|seed| named::cases(Mode::Extension, seed));
        for case in exercise.parts.into_iter().flat_map(|(_, cases)| cases).chain(other_seeds) {
            assert!(case_spec::keeps_the_promises(&case.level), "{}", case.name);
            let case = case.read_by_whole_lines().unwrap_or(case);
            let mut game = Classic::new(&case.level);
            for line in &case.lines {
                assert!(!game.is_over(), "{} ends early", case.name);
                game.answer(line);
            }
            assert!(game.is_over(), "{} does not end", case.name);
        }
    }
}
