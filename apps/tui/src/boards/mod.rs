//! How each game is drawn and steered.

pub(crate) mod battleship;
mod duel;
mod encounter;
pub(crate) mod grid_view;
mod planet;

use std::collections::BTreeSet;

use fogbound_app::GameView;
use fogbound_catalog::Position;
use fogbound_catalog::games::battleship::{Battleship, BattleshipDuel};
use fogbound_catalog::games::encounter::Encounter;
use fogbound_catalog::games::planet::Planet;
use fogbound_engine::{Game, Name, Presentation, Session, TwoPlayerGame};
use fogbound_store::LocalService;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Screen;
use crate::canvas::Canvas;
use crate::input::{Input, Key};

/// What there is to draw.
pub(crate) struct BoardState<'a> {
    pub(crate) game: &'a dyn Position,
    /// The same game at its end, which has the secrets.
    pub(crate) ending: Option<&'a dyn Position>,
    pub(crate) marks: Option<&'a BTreeSet<(u16, u16)>>,
    /// The hint, or in a review the better move.
    pub(crate) hint: Option<&'a str>,
    /// In a review, the move that was played from here.
    pub(crate) played: Option<&'a str>,
    /// The cells that the hint or the verdict reasons from.
    pub(crate) evidence: &'a [(u16, u16)],
    /// What to call the player's character, where the game has one.
    pub(crate) character: Option<&'a Name>,
    /// Whose board it is, where that is not plain.
    pub(crate) caption: Option<&'a str>,
    /// Whether squares are named A1 to J10.
    pub(crate) has_letters: bool,
    /// Whether it takes moves, unless the game is over.
    pub(crate) is_live: bool,
    /// Whether it stands beside the summary of a review.
    pub(crate) is_summary: bool,
    /// Whether it takes a puzzle's answer, which need not be a move.
    pub(crate) is_puzzle: bool,
    /// The save, if it is being played and not only looked at.
    pub(crate) save: Option<&'a str>,
}

impl<'a> BoardState<'a> {
    pub(crate) fn of(view: &'a GameView) -> Self {
        Self { character: view.character.as_ref(), has_letters: view.has_letters, ..Self::live(view.seen()) }
    }

    fn live(game: &'a dyn Position) -> Self {
        Self {
            game,
            ending: Some(game),
            marks: None,
            hint: None,
            played: None,
            evidence: &[],
            character: None,
            caption: None,
            has_letters: false,
            is_live: true,
            is_summary: false,
            is_puzzle: false,
            save: None,
        }
    }

    fn takes_moves(&self) -> bool {
        self.is_live && !self.game.status().is_over()
    }

    fn view<G: Presentation>(&self) -> G::View<'a> {
        typed::<G>(self.game).view()
    }

    fn secrets<G: Presentation>(&self) -> Option<G::Secrets> {
        typed::<G>(self.ending?).secrets()
    }

    fn hint<G: Presentation>(&self) -> Option<G::Action> {
        self.hint?.parse().ok()
    }

    fn played<G: Presentation>(&self) -> Option<G::Action> {
        self.played?.parse().ok()
    }
}

fn typed<G: Presentation>(game: &dyn Position) -> &Session<G> {
    game.downcast().expect("a board is only given its own game")
}

/// What a board makes of an input.
pub(crate) enum Reply {
    /// It is not for the board.
    Pass,
    Done,
    Say(String),
    Open(Box<dyn Screen>),
    Play(String),
    /// Marks a cell, or clears its mark.
    Mark((u16, u16)),
    /// Asks for the advisor's overlay, which counts as help.
    Overlay,
    /// Asks for squares to be named A1 to J10, or not.
    Letters(bool),
}

pub(crate) trait Board {
    /// Its symbols, for the game's page of help. `{name}` stands for that line of the game's legend.
    fn help(&self) -> &'static str;

    /// With `allows_help`, also those that count as help.
    fn keys(&self, allows_help: bool) -> Vec<Key>;

    /// The keys that give a puzzle's answer.
    fn puzzle_keys(&self) -> Vec<Key> {
        self.keys(false).into_iter().filter(|key| key.label != Key::LABELS.label).collect()
    }

    /// Whether it takes the whole width. It then has no status, and the words go below it.
    fn is_wide(&self, _state: &BoardState<'_>) -> bool {
        false
    }

    /// See [`Screen::takes_drags`].
    fn takes_drags(&self) -> bool {
        false
    }

    /// A sentence on the move that is being prepared.
    fn remark(&self) -> Option<(String, Style)> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>);

    fn status_height(&self, state: &BoardState<'_>) -> u16;

    fn draw_status(&self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>);

    fn handle(&mut self, input: Input, state: &BoardState<'_>, service: &LocalService) -> Reply;

    /// The position has changed.
    fn refresh(&mut self, state: &BoardState<'_>, service: &LocalService);

    /// A screen that it has opened has closed.
    fn uncover(&mut self, _state: &BoardState<'_>, _service: &LocalService) {}

    /// The answer to [`Reply::Overlay`], once the game is marked as assisted.
    fn show_overlay(&mut self, _game: &dyn Position) {}

    /// Collects background work, and tells whether more is to come.
    fn tick(&mut self) -> bool {
        false
    }
}

pub(crate) fn of(game: &str) -> Box<dyn Board> {
    match game {
        Planet::NAME => Box::<planet::Surface>::default(),
        Battleship::NAME => Box::<battleship::Sea>::default(),
        Encounter::NAME => Box::<encounter::Scene>::default(),
        BattleshipDuel::NAME => Box::<duel::Oceans>::default(),
        _ => unreachable!("a test draws every game of the catalog"),
    }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::canvas::cut_left;
    use crate::look::Look;

    /// Random keys and clicks, on every preset and at several sizes.
    #[test]
    fn every_board_takes_any_input_and_draws_in_ascii() {
        let keys = "hjklhjkl   mpoawf1.5+-0".chars().map(|key| Input::Char(key).as_command());
        let others =
            [Input::Escape, Input::Backspace, Input::Choose(1), Input::Click(1, 2), Input::RightClick(0, 0)];
        let inputs: Vec<_> = keys.chain(others).collect();
        let (mut rng, service) = (Rng::new(1), fogbound_store::Store::in_folder("unused".as_ref()).service());
        for entry in fogbound_catalog::GAMES {
            for preset in entry.presets() {
                let (mut game, mut board) = (entry.generate(preset.name(), 1).unwrap(), of(entry.name()));
                assert!(board.help().lines().all(|line| {
                    !line.contains('{')
                        || entry
                            .rulebook()
                            .legend
                            .iter()
                            .any(|symbol| line.contains(&format!("{{{}}}", symbol.name)))
                }));
                for _ in 0..100 {
                    if let Reply::Play(action) =
                        board.handle(*rng.pick(&inputs).unwrap(), &BoardState::live(&*game), &service)
                    {
                        let _ = game.play(&action);
                        board.refresh(&BoardState::live(&*game), &service);
                    }
                    let area = Rect::new(0, 0, 80 + rng.below(60) as u16, 21 + rng.below(30) as u16);
                    let mut buffer = Buffer::empty(area);
                    let (mut canvas, state) = (Canvas::new(&mut buffer, true), BoardState::live(&*game));
                    let (left, right) = cut_left(area, area.width - 31);
                    board.draw(&mut canvas, left, &state);
                    board.draw_status(&mut canvas, right, &state);
                    Look { colour: false, ascii: true }.apply(&mut buffer);
                    assert_eq!(buffer.content.iter().find(|cell| !cell.symbol().is_ascii()), None);
                }
            }
        }
    }
}
