//! The duel in words, and what its drawing needs.

use fogbound_engine::{Name, Notation, Presentation, Symbol, TwoPlayerPresentation, text, typescript};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{attack_in_words, narrate};
use crate::{
    Announce, Battleship, BattleshipDuel, Chart, DuelAction, DuelIllegal, DuelPhase, DuelRules, Event,
    Extras, Match, Ocean, Secrets, SideView, Square, Turns,
};

#[derive(Serialize, TS)]
struct Setting<'a> {
    #[serde(flatten)]
    ocean: &'a Ocean,
    turns: Turns,
}

#[derive(Serialize, TS)]
struct DuelExtras<'a> {
    /// What else there is to draw on the other side's ocean.
    theirs: Option<Extras>,
    /// The attacks on the side's own.
    incoming: &'a Chart,
    /// The squares of the side's last turn, and of the other side's.
    latest: [Vec<Square>; 2],
    /// The side knows this, whatever the other is told.
    own_afloat: usize,
}

#[derive(TS)]
#[allow(dead_code, reason = "only its TypeScript declaration is used")]
struct Kind {
    level: Setting<'static>,
    #[ts(type = "Chart & { fleet: Array<Ship>, pending: Array<Square>, attacks_left: number }")]
    view: (),
    event: Event,
    secrets: Secrets,
    extras: DuelExtras<'static>,
    overlay: (),
}

impl TwoPlayerPresentation for BattleshipDuel {
    const TITLE: &'static str = "Battleship duel";
    const RULES: &'static [&'static str] = &[
        "Each side places a fleet in secret. Then you take turns to attack. The first to sink the other's whole fleet wins.",
        "A turn is one attack, or lasts until a miss, or is a salvo. In a salvo you choose one square for each of your \
         ships afloat, and get all the answers together.",
        "Who attacks first is drawn, and in a rematch the other side attacks first. A duel allows no hint and no undo.",
    ];
    const LEGEND: &'static [Symbol] = Battleship::LEGEND;
    const SECRET: &'static str = "fleet";

    fn in_words(action: &DuelAction, notation: Notation) -> String {
        action
            .square()
            .map_or_else(|| "place the fleet".to_owned(), |square| attack_in_words(&square, notation))
    }

    fn refusal(illegal: &DuelIllegal, notation: Notation) -> String {
        if let DuelIllegal::Attack(illegal) = illegal {
            illegal.in_words(notation)
        } else {
            illegal.to_string()
        }
    }

    fn narrate(events: &[Event], notation: Notation) -> String {
        narrate(events, notation)
    }

    fn heading(view: SideView<'_>, name: Option<&Name>, other: &Name) -> String {
        match (name, view.attacks_left) {
            (Some(name), _) if view.fleet.is_empty() => format!("{name}, place your fleet"),
            (None, _) if view.fleet.is_empty() => "Place your fleet".to_owned(),
            _ if view.phase == DuelPhase::Placing => format!("Waiting for {other} to place a fleet"),
            (_, 0) if !view.pending.is_empty() => format!("Waiting for {other}'s answer"),
            (_, 0) => format!("{other} is aiming"),
            (Some(name), 1) => format!("{name}, your turn"),
            (None, 1) => "Your turn".to_owned(),
            (Some(name), squares) => format!("{name}, your salvo: choose {squares} squares"),
            (None, squares) => format!("Your salvo: choose {squares} squares"),
        }
    }

    fn ending(view: SideView<'_>, winner: &Name) -> String {
        let attacks = text::count(view.attacks.shots().len(), "attack", "attacks");
        format!(
            "{winner} sank the whole fleet in {attacks}, and has {} afloat.",
            text::count(view.afloat(), "ship", "ships")
        )
    }

    fn preset(rules: &DuelRules) -> Option<&'static str> {
        let plain = Ocean::clone(&rules.ocean).announcing(Announce::default());
        Match::presets()
            .iter()
            .map(|preset| preset.name())
            .find(|name| Ocean::preset(name).as_ref() == Ok(&plain))
    }

    fn variant(rules: &DuelRules) -> Option<&'static str> {
        match rules.turns {
            Turns::Single => None,
            Turns::Again => Some(Turns::Again.summary()),
            Turns::Salvo => Some("Salvo"),
        }
    }

    fn setting(rules: &DuelRules) -> impl Serialize {
        Setting { ocean: &rules.ocean, turns: rules.turns }
    }

    fn extras(view: Self::View<'_>, latest: [&[Event]; 2]) -> Option<impl Serialize> {
        let latest = latest.map(|turn| turn.iter().map(Event::square).collect());
        Some(DuelExtras {
            theirs: Extras::of(view.attacks),
            incoming: view.incoming,
            latest,
            own_afloat: view.afloat(),
        })
    }

    fn typescript() -> Vec<String> {
        typescript::declarations::<Kind>()
    }
}
