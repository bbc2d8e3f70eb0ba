//! Arranging a fleet before it is placed for good.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use fogbound_app::{DuelBoard, DuelRequest, FleetCheck, Request};
use fogbound_catalog::games::battleship::{Ocean, OceanDraft, Orientation, Ship, Square};
use fogbound_engine::text;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::shown_duel::ShownDuel;
use crate::app::{Context, Go};
use crate::boards::battleship::picture::{self, OceanPicture};
use crate::boards::grid_view;
use crate::canvas::{Canvas, cut_top, row, window};
use crate::input::{Input, Key};
use crate::look::{ACCENT, FAINT, bold};
use crate::screens::prompt::Prompt;
use crate::screens::side_panel;

const CHOSEN: Style = bold(226).bg(Color::Indexed(16)).add_modifier(Modifier::REVERSED);
const IN_THE_WAY: Style = bold(231).bg(Color::Indexed(160));
const CHOSEN_IN_THE_WAY: Style = bold(210).bg(Color::Indexed(16)).add_modifier(Modifier::REVERSED);
const MAX_LIST_LINES: usize = 8;

pub(super) struct Placing {
    ocean: Ocean,
    check: FleetCheck,
    chosen: usize,
    /// While the mouse holds the chosen ship: how far from its top or left end.
    grip: Option<u8>,
    /// The square to keep in view. The mouse leaves it alone, or a large ocean would scroll away under it.
    focus: Square,
    /// Where the prompt for a file leaves its fleet.
    loaded: Rc<Cell<Option<OceanDraft>>>,
}

/// A path as a shell would take it, since it may have been pasted from one, or dropped on the terminal.
fn path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}

impl Placing {
    pub(super) const KEYS: [Key; 6] = [
        Key::tab("ship").explained("choose the next ship. A click on a ship chooses it too"),
        Key::group("←↓↑→", "move").explained("move the ship. Or drag it, or click where it should start"),
        Key::letter("r", "rotate").explained("turn the ship. A right click does that too"),
        Key::letter("s", "shuffle").explained("put all the ships somewhere else"),
        Key::letter("o", "open file").explained("take the ships' places from an ocean file"),
        Key::enter("ready").explained("place the fleet for good"),
    ];

    /// Starts from `given`. A ship that has no position there gets that of a shuffled fleet.
    pub(super) fn new(
        ocean: Ocean,
        given: Option<OceanDraft>,
        duel: &ShownDuel,
        context: &Context,
    ) -> Result<Self, String> {
        let shuffled = || duel.ask::<FleetCheck>(DuelRequest::Shuffle, context).map(|check| check.fleet);
        let mut fleet = given.map_or_else(shuffled, Ok)?;
        if fleet.positions().contains(&None) {
            for (ship, positions) in fleet.positions().into_iter().zip(shuffled()?.positions()).enumerate() {
                if let (None, Some((first, orientation))) = positions {
                    fleet.set_position(ship, first, orientation);
                }
            }
        }
        let check = duel.ask(DuelRequest::CheckFleet(fleet), context)?;
        let mut placing =
            Self { ocean, check, chosen: 0, grip: None, focus: Square::new(0, 0), loaded: Rc::default() };
        placing.choose(0);
        Ok(placing)
    }

    pub(super) fn fleet(&self) -> &OceanDraft {
        &self.check.fleet
    }

    pub(super) fn fault(&self) -> Option<&str> {
        self.check.fault.as_deref()
    }

    fn position(&self, ship: usize) -> (Square, Orientation) {
        self.check.fleet.positions()[ship].unwrap_or((Square::new(0, 0), Orientation::Horizontal))
    }

    fn ships(&self) -> Vec<Ship> {
        let ships = self.ocean.ships().iter().enumerate().filter_map(|(ship, class)| {
            let (first, orientation) = self.position(ship);
            Ship::new(
                &class.name().to_string(),
                orientation,
                class.size().into(),
                first.row.into(),
                first.col.into(),
            )
            .ok()
        });
        ships.collect()
    }

    /// The ship on `square`, and how far along it that is. Where ships overlap, the chosen one lies on top.
    fn ship_at(&self, ships: &[Ship], square: Square) -> Option<(usize, u8)> {
        let along =
            |ship: usize| Some((ship, ships.get(ship)?.squares().position(|own| own == square)? as u8));
        along(self.chosen).or_else(|| (0..ships.len()).find_map(along))
    }

    fn choose(&mut self, ship: usize) {
        self.chosen = ship % self.ocean.ships().len();
        let ((first, orientation), half) =
            (self.position(self.chosen), self.ocean.ships()[self.chosen].size() / 2);
        self.focus = match orientation {
            Orientation::Horizontal => Square::new(first.row, first.col + half),
            Orientation::Vertical => Square::new(first.row + half, first.col),
        };
    }

    /// The fleet with the chosen ship as near to `first` as the ocean's edges allow.
    fn moved(&self, first: Square, orientation: Orientation) -> Result<OceanDraft, String> {
        let class = &self.ocean.ships()[self.chosen];
        let (height, width) = match orientation {
            Orientation::Horizontal => (1, class.size()),
            Orientation::Vertical => (class.size(), 1),
        };
        let last = self.ocean.rows().checked_sub(height).zip(self.ocean.cols().checked_sub(width));
        let (last_row, last_col) =
            last.ok_or_else(|| format!("the {} is too long to lie that way", class.name()))?;
        let mut fleet = self.check.fleet.clone();
        fleet.set_position(
            self.chosen,
            Square::new(first.row.min(last_row), first.col.min(last_col)),
            orientation,
        );
        Ok(fleet)
    }

    fn rotated(&self) -> Result<OceanDraft, String> {
        match self.position(self.chosen) {
            (first, Orientation::Horizontal) => self.moved(first, Orientation::Vertical),
            (first, Orientation::Vertical) => self.moved(first, Orientation::Horizontal),
        }
    }

    /// The fleet with the part of the chosen ship that the mouse holds on `square`.
    fn dragged(&self, Square { row, col }: Square, grip: u8) -> Result<OceanDraft, String> {
        match self.position(self.chosen).1 {
            way @ Orientation::Horizontal => self.moved(Square::new(row, col.saturating_sub(grip)), way),
            way @ Orientation::Vertical => self.moved(Square::new(row.saturating_sub(grip), col), way),
        }
    }

    fn ask_for_file(&self, save: String) -> Prompt {
        let (loaded, about) =
            (self.loaded.clone(), "The path of an ocean file that has this duel's size and ships.");
        Prompt::new("Fleet from a file", about, move |typed, context| {
            let file = fogbound_catalog::read_text(&path(typed), text::MAX_FILE_BYTES);
            let file = file.map_err(|error| format!("cannot read {}: {error}", text::quote(typed.trim())))?;
            let check: FleetCheck =
                context.ask(Request::Duel { save: save.clone(), request: DuelRequest::ReadFleet(file) })?;
            loaded.set(Some(check.fleet));
            Ok(Go::Back)
        })
    }

    /// Takes over the fleet of a file, if the prompt that has just closed has read one.
    pub(super) fn take_loaded(&mut self, duel: &ShownDuel, context: &Context) -> Result<(), String> {
        if let Some(fleet) = self.loaded.take() {
            *self = Self::new(self.ocean.clone(), Some(fleet), duel, context)?;
        }
        Ok(())
    }

    pub(super) fn handle(&mut self, input: Input, duel: &ShownDuel, context: &Context) -> Result<Go, String> {
        let (first, orientation) = self.position(self.chosen);
        let request = match input {
            Input::Tab | Input::BackTab | Input::Choose(_) => {
                self.choose(match input {
                    Input::Choose(ship) => ship,
                    Input::Tab => self.chosen + 1,
                    _ => self.chosen + self.ocean.ships().len() - 1,
                });
                self.grip = None;
                return Ok(Go::Stay);
            }
            Input::Char('o') => return self.ask_for_file(duel.view.save.clone()).push(),
            Input::Char('s') => DuelRequest::Shuffle,
            Input::Char('r') => DuelRequest::CheckFleet(self.rotated()?),
            Input::Arrow(down, right) => {
                let first = Square::new(
                    first.row.saturating_add_signed(down),
                    first.col.saturating_add_signed(right),
                );
                DuelRequest::CheckFleet(self.moved(first, orientation)?)
            }
            Input::Click(row, col) | Input::RightClick(row, col) => {
                let square = picture::square((row, col));
                let (ship, grip) = self.ship_at(&self.ships(), square).unwrap_or((self.chosen, 0));
                (self.chosen, self.grip) = (ship, Some(grip));
                DuelRequest::CheckFleet(if let Input::Click(..) = input {
                    self.dragged(square, grip)?
                } else {
                    self.rotated()?
                })
            }
            Input::Drag(row, col) => {
                let Some(grip) = self.grip else { return Ok(Go::Stay) };
                DuelRequest::CheckFleet(self.dragged(picture::square((row, col)), grip)?)
            }
            _ => return Ok(Go::Pass),
        };
        self.check = duel.ask(request, context)?;
        if let Input::Char(_) | Input::Arrow(..) = input {
            self.choose(self.chosen);
        }
        Ok(Go::Stay)
    }

    /// Draws the ocean and the list of ships, and gives the room that is left for words.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, body: Rect, board: &DuelBoard, heading: &str) -> Rect {
        let ((water, side), ships) = (side_panel::split(body), self.ships());
        let inside = canvas.frame(water, heading);
        canvas.footnote(
            water,
            if self.ocean.touching() { "Ships may touch" } else { "Ships never touch" },
            ACCENT,
        );
        let picture = OceanPicture::plain(&board.incoming, &ships, self.focus, board.has_letters);
        picture.draw_squares(canvas, inside, |canvas, square, cell| {
            if let Some((ship, _)) = self.ship_at(&ships, square) {
                self.mark(canvas, ship, cell);
            }
        });

        let classes = self.ocean.ships();
        let (list, rest) = cut_top(
            side,
            classes.len().min(MAX_LIST_LINES + usize::from(side.height.saturating_sub(21))) as u16 + 2,
        );
        let inside = canvas.frame(list, "Ships");
        for (line, ship) in window(self.chosen, classes.len(), inside.height.into()).enumerate() {
            let warning = if self.check.misplaced.contains(&ship) { " !" } else { "" };
            let label = format!("{} {}{warning}", picture::letter(Some(ship)), classes[ship].name());
            canvas.choice(
                row(inside, line),
                ship,
                ship == self.chosen,
                &label,
                &picture::hull(classes[ship].size()),
            );
        }
        if classes.len() > inside.height.into() {
            canvas.footnote(list, &format!("{} of {}", self.chosen + 1, classes.len()), FAINT);
        }
        rest
    }

    fn mark(&self, canvas: &mut Canvas<'_>, ship: usize, cell: Rect) {
        let letter = picture::letter(Some(ship));
        let (symbol, style) = match (ship == self.chosen, self.check.misplaced.contains(&ship)) {
            (true, true) => (format!("[{letter}!"), CHOSEN_IN_THE_WAY),
            (true, false) => (format!("[{letter}]"), CHOSEN),
            (false, true) => (format!(" {letter}!"), IN_THE_WAY),
            (false, false) => return,
        };
        canvas.paint(cell, style);
        canvas.text(Rect { width: 3, ..grid_view::slots(cell)[0] }, &symbol, style);
    }
}
