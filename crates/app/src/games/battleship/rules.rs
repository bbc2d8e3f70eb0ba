//! The rules that a player can choose from.

use fogbound_battleship::{Announce, Match, Ocean, PaperRules, Turns};
use serde::Serialize;
use ts_rs::TS;

/// A rule to choose.
#[derive(Debug, Serialize, TS)]
pub struct Rule<Value> {
    /// What to send.
    pub value: Value,
    /// What to show.
    pub label: &'static str,
}

/// What the rules can be set to at a touch.
#[derive(Debug, Serialize, TS)]
pub struct RulesOnOffer {
    /// The built-in oceans.
    pub presets: Vec<Rule<PaperRules>>,
    /// The kinds of announcement.
    pub announcements: Vec<Rule<Announce>>,
}

impl RulesOnOffer {
    pub(super) fn new() -> Self {
        let presets = Match::presets().iter().filter_map(|preset| {
            Some(Rule { value: (&Ocean::preset(preset.name()).ok()?).into(), label: preset.name() })
        });
        let announcements = Announce::ALL.iter().map(|&value| Rule { value, label: value.summary() });
        Self { presets: presets.collect(), announcements: announcements.collect() }
    }
}

impl Rule<Turns> {
    pub(super) fn of_turns(kinds: &[Turns]) -> Vec<Self> {
        kinds.iter().map(|&value| Self { value, label: value.summary() }).collect()
    }
}
