//! One seat's game, as a board draws it.

use std::collections::BTreeMap;
use std::sync::Arc;

use fogbound_catalog::{Host, Occupant, Position, Table};
use fogbound_engine::{GameId, Name, Preset};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use ts_rs::TS;

use super::AtTable;
use super::save::Save;
use crate::error::AppError;
use crate::players::portraits::Likeness;
use crate::storage::Storage;
use crate::storage::listing::Origin;

/// One game. In JSON it also has `extras`, and the fields of the bot protocol's position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameView {
    /// The game's name in commands.
    pub game: &'static str,
    /// The name that players see.
    pub title: &'static str,
    /// Whose game it is, in a few words.
    pub label: String,
    /// What it takes to win, if the board does not show it.
    pub goal: Option<String>,
    /// A heading for the last move, if it deserves one.
    pub headline: Option<String>,
    /// The level's ID. In a match it comes only with the game's end, as playing it alone would show the fleet.
    #[ts(type = "string | null")]
    pub id: Option<GameId>,
    /// Whether a screen shows the ID unasked. An ID gives the secrets, so a drawn one waits for the end or for sharing.
    pub shows_id: bool,
    /// Whether a link to its level can be had.
    pub can_share: bool,
    /// The level's preset.
    #[serde(skip)]
    pub preset: Option<&'static Preset>,
    /// The name of the advisor's overlay, if the game has one.
    pub overlay_name: Option<&'static str>,
    /// Whether its squares are named A1 to J10, on the board and in sentences.
    pub has_letters: bool,
    /// Who signs the game.
    #[ts(type = "string")]
    pub name: Name,
    /// Whether the computer plays it.
    pub is_computers: bool,
    /// What to call the player's character, if the game has one.
    #[ts(type = "string | null")]
    pub character: Option<Name>,
    /// How to draw that character.
    pub portrait: Option<Likeness>,
    /// Whether the player had help.
    pub assisted: bool,
    /// How many moves stand.
    pub position: usize,
    /// Whether a move has been undone.
    pub can_redo: bool,
    #[serde(flatten, serialize_with = "position_fields")]
    #[ts(skip)]
    seen: Arc<dyn Position>,
}

/// Only an app that sends JSON pays for writing out the level.
fn position_fields<S: Serializer>(position: &Arc<dyn Position>, serializer: S) -> Result<S::Ok, S::Error> {
    let (snapshot, extras) = (position.snapshot(true), position.extras());
    let mut fields: BTreeMap<&str, Option<&RawValue>> =
        serde_json::from_str(snapshot.get()).map_err(serde::ser::Error::custom)?;
    fields.remove("id");
    fields.insert("extras", extras.as_deref());
    serializer.collect_map(fields)
}

impl GameView {
    /// With no portrait, and the character under the player's own name if they have one.
    pub(crate) fn new(table: &dyn Table, slot: usize, origin: Origin) -> Result<Self, AppError> {
        let position = table.position(slot).ok_or_else(|| AppError::refused("the save has no such game"))?;
        let (session, rulebook) = (position.session(), position.rulebook());
        let (is_over, is_solo) = (position.status().is_over(), table.solo().is_some());
        let preset = session.and_then(|game| game.preset());
        let can_share = session.is_some() && (is_solo || is_over);
        let mut character = session.and_then(|game| game.character_name());
        if character.is_some() && *position.name() != Name::default() {
            character = Some(position.name().clone());
        }
        Ok(Self {
            game: rulebook.name,
            title: rulebook.title,
            label: table.label(slot),
            goal: session.and_then(|game| game.goal()),
            headline: session.and_then(|game| game.headline()),
            id: if can_share { session.and_then(|game| game.id()).cloned() } else { None },
            shows_id: is_over || origin != Origin::Drawn || preset.is_some_and(|preset| !preset.is_seeded()),
            can_share,
            preset,
            overlay_name: session.and_then(|game| game.entry().overlay_name()),
            has_letters: position.notation().has_letter(),
            name: position.name().clone(),
            is_computers: table
                .seats()
                .iter()
                .any(|seat| seat.occupant == Occupant::Computer && seat.name == position.name()),
            character,
            portrait: None,
            assisted: position.is_assisted(),
            position: position.position(),
            can_redo: !position.moves_from(position.position()).is_empty(),
            seen: position.at(usize::MAX).into(),
        })
    }

    /// The same game after so many of its `moves`.
    pub(super) fn at(&self, moves: usize) -> Self {
        let seen: Arc<dyn Position> = self.seen.at(moves).into();
        let (goal, headline) = seen.session().map(|game| (game.goal(), game.headline())).unwrap_or_default();
        Self { goal, headline, position: seen.position(), seen, ..self.clone() }
    }

    /// The game with its types, for an app that draws from its view.
    pub fn seen(&self) -> &dyn Position {
        &*self.seen
    }

    /// What a screen calls the level unasked: its ID, or else its preset. A game for two has no level of its own.
    pub fn level_name(&self) -> Option<String> {
        self.seen.session()?;
        Some(match (&self.id, self.preset) {
            (Some(id), _) if self.shows_id => id.to_string(),
            (_, Some(preset)) => preset.name().to_owned(),
            _ => "a level from a file".to_owned(),
        })
    }
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    pub(super) fn game_view(&self, save: &Save<S>, slot: usize) -> Result<GameView, AppError> {
        let mut view = GameView::new(save.table(), slot, save.listing().origin())?;
        if view.character.is_some() {
            let (roster, seats) = (self.service.roster(), &save.listing().identity.seats);
            let mut players = vec![seats.iter().cycle().nth(slot).and_then(|seat| seat.player)];
            let mut name = view.name.clone();
            // A game that was begun under no name of one's own takes the viewer's.
            if name == Name::default() {
                name = self.service.name_in(&roster);
                players.insert(0, self.service.viewer(&roster));
            }
            view.portrait = players.into_iter().find_map(|player| roster.portrait(player?)).cloned();
            if name != Name::default() {
                view.character = Some(name);
            }
        }
        Ok(view)
    }
}
