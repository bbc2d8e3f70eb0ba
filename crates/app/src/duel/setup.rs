//! Choosing a duel.

use fogbound_battleship::{DuelTerms, Ocean, Opponent, PaperRules, Skill, Turns};
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Rule, RulesOnOffer};

pub(super) const UNNAMED_GUEST: &str = "Guest";
const HOW_TO_HOST: &str = "A live game needs one computer to host it. There, run \"fogbound serve --guests 0.0.0.0:7365\" and \
                           start the duel in the browser. You get a link and a QR code for a friend on the same network.";

/// What a player chooses for a duel. **The last one is stored.**
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct DuelSetup {
    /// The ocean, the fleet and what is announced.
    pub rules: PaperRules,
    /// How long a turn is.
    pub turns: Turns,
    /// Who plays the other side.
    pub opponent: Opponent,
    /// The other player's name, if they are at the same screen.
    #[serde(default)]
    pub friend: String,
    /// An ocean from a file, in place of `rules`.
    #[serde(skip)]
    pub ocean: Option<Ocean>,
}

/// Someone to play against.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct OpponentOnOffer {
    /// What to send.
    pub value: Opponent,
    /// What to show.
    pub label: &'static str,
    /// A sentence or two on them.
    pub about: &'static str,
    /// Whether this app can start such a duel. If not, `about` says what to do.
    pub is_available: bool,
}

/// What a duel can be.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct DuelOffer {
    /// What was chosen last time, or else the usual.
    pub setup: DuelSetup,
    /// The oceans and the announcements to choose from.
    pub rules: RulesOnOffer,
    /// The kinds of turn.
    pub turns: Vec<Rule<Turns>>,
    /// The opponents.
    pub opponents: Vec<OpponentOnOffer>,
    /// Who plays side one.
    #[ts(type = "string")]
    pub name: Name,
}

impl Default for DuelSetup {
    fn default() -> Self {
        let rules = (&Ocean::preset("standard").expect("it is built in")).into();
        let opponent = Opponent::Computer(Skill::default());
        Self { rules, turns: Turns::default(), opponent, friend: String::new(), ocean: None }
    }
}

impl DuelSetup {
    /// The terms for a duel of `player`.
    pub(crate) fn terms(&self, player: &Name, seed: u64) -> Result<DuelTerms, AppError> {
        let ocean = self.ocean.clone().map_or_else(|| self.rules.ocean(), Ok).map_err(AppError::refused)?;
        let unnamed =
            |name: &str| if player.matches(name) { format!("{name} 2") } else { name.to_owned() }.parse();
        let other = match self.opponent {
            Opponent::Computer(skill) => Ok(skill.player_name()),
            Opponent::Guest => unnamed(UNNAMED_GUEST),
            _ if self.friend.trim().is_empty() => unnamed("Friend"),
            _ => self.friend.parse(),
        };
        let names = [player.clone(), other.map_err(AppError::refused)?];
        Ok(DuelTerms::new(ocean.into(), self.turns, names, self.opponent, seed))
    }
}

impl DuelOffer {
    pub(crate) fn new(last: Option<DuelSetup>, name: Name, takes_guests: bool) -> Self {
        let offer = |value, label, about| OpponentOnOffer { value, label, about, is_available: true };
        let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(Opponent::Computer);
        let guest = offer(
            Opponent::Guest,
            "A friend on another device",
            "You get a link and a QR code to send them.",
        );
        let opponents = vec![
            offer(easy, "Computer: easy", "It plays like a beginner."),
            offer(normal, "Computer: normal", "It plays like a person who knows the game."),
            offer(hard, "Computer: hard", "It counts the odds, and learns where you place and attack."),
            offer(
                Opponent::Local,
                "A friend at this screen",
                "The screen shows nothing while you hand it over.",
            ),
            if takes_guests {
                guest
            } else {
                OpponentOnOffer { about: HOW_TO_HOST, is_available: false, ..guest }
            },
        ];
        let mut setup = last.unwrap_or_default();
        if setup.opponent == Opponent::Guest && !takes_guests {
            setup.opponent = normal;
        }
        let turns = Turns::IN_DUELS.iter().map(|&value| Rule { value, label: value.summary() }).collect();
        Self { setup, rules: RulesOnOffer::new(), turns, opponents, name }
    }

    pub(crate) fn how_to_host() -> &'static str {
        HOW_TO_HOST
    }
}
