//! Arranging a fleet before it is placed for good.

use std::path::PathBuf;

use fogbound_app::AppError;
use fogbound_app::games::battleship::{FleetChange, FleetCheck};
use fogbound_catalog::games::battleship::{Chart, Ocean, OceanDraft, Orientation, Ship, Square};
use fogbound_engine::text;
use fogbound_store::LocalService;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::app::Go;
use crate::boards::battleship::picture::{self, OceanPicture};
use crate::boards::{Reply, grid_view};
use crate::canvas::{Canvas, row, window};
use crate::input::{Input, Key};
use crate::look::{ACCENT, BAD, TEXT, bold};
use crate::screens::prompt::Prompt;

const CHOSEN: Style = bold(226).bg(Color::Indexed(16)).add_modifier(Modifier::REVERSED);
const IN_THE_WAY: Style = bold(231).bg(Color::Indexed(160));
const CHOSEN_IN_THE_WAY: Style = bold(210).bg(Color::Indexed(16)).add_modifier(Modifier::REVERSED);
const MAX_LIST_LINES: usize = 8;

pub(super) struct Placing {
    save: String,
    seat: usize,
    ocean: Ocean,
    check: FleetCheck,
    chosen: usize,
    /// While the mouse holds the chosen ship: how far from its top or left end.
    grip: Option<u8>,
    /// The square to keep in view. The mouse leaves it alone, or a large ocean would scroll away under it.
    focus: Square,
}

/// A path as a shell would take it, since it may have been pasted from one, or dropped on the terminal.
fn path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}

impl Placing {
    pub(super) const KEYS: [Key; 7] = [
        Key::tab("ship").explained("choose the next ship. A click on a ship chooses it too"),
        Key::group("←↓↑→", "move").explained("move the ship. Or drag it, or click where it should start"),
        Key::letter("r", "rotate").explained("turn the ship. A right click does that too"),
        Key::letter("s", "shuffle").explained("put all the ships somewhere else"),
        Key::letter("o", "open file").explained("take the ships' places from an ocean file"),
        Key::enter("ready").explained("place the fleet for good"),
        Key::LABELS,
    ];

    pub(super) fn new(
        save: &str,
        seat: usize,
        ocean: &Ocean,
        service: &LocalService,
    ) -> Result<Self, AppError> {
        let check = service.table(save).arrange_fleet(seat, FleetChange::Keep)?;
        let (save, ocean) = (save.to_owned(), ocean.clone());
        let mut placing = Self { save, seat, ocean, check, chosen: 0, grip: None, focus: Square::new(0, 0) };
        placing.choose(0);
        Ok(placing)
    }

    pub(super) fn remark(&self) -> (String, Style) {
        match &self.check.fault {
            Some(fault) => (fault.clone(), BAD),
            None => (
                "Move the ships where you want them, or shuffle. Press Enter when you are ready.".to_owned(),
                TEXT,
            ),
        }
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

    fn ask_for_file(&self) -> Prompt {
        let (save, seat) = (self.save.clone(), self.seat);
        let about = "The path of an ocean file that has this duel's size and ships.";
        Prompt::new("Fleet from a file", about, move |typed, service| {
            let file = fogbound_catalog::read_text(&path(typed), text::MAX_FILE_BYTES);
            let file = file.map_err(|error| format!("cannot read {}: {error}", text::quote(typed.trim())))?;
            service.table(&save).arrange_fleet(seat, FleetChange::Read(file))?;
            Ok(Go::Back)
        })
    }

    pub(super) fn handle(&mut self, input: Input, service: &LocalService) -> Result<Reply, String> {
        let (first, orientation) = self.position(self.chosen);
        let change = match input {
            Input::Enter if self.check.fault.is_some() => {
                return Err("move the ships marked ! first".to_owned());
            }
            Input::Enter => return Ok(Reply::Play(self.check.action.clone())),
            Input::Tab | Input::BackTab | Input::Choose(_) => {
                self.choose(match input {
                    Input::Choose(ship) => ship,
                    Input::Tab => self.chosen + 1,
                    _ => self.chosen + self.ocean.ships().len() - 1,
                });
                self.grip = None;
                return Ok(Reply::Done);
            }
            Input::Char('o') => return Ok(Reply::Open(Box::new(self.ask_for_file()))),
            Input::Char('s') => FleetChange::Shuffle,
            Input::Char('r') => FleetChange::Set(self.rotated()?),
            Input::Arrow(down, right) => {
                let first = Square::new(
                    first.row.saturating_add_signed(down),
                    first.col.saturating_add_signed(right),
                );
                FleetChange::Set(self.moved(first, orientation)?)
            }
            Input::Click(row, col) | Input::RightClick(row, col) => {
                let square = picture::square((row, col));
                let (ship, grip) = self.ship_at(&self.ships(), square).unwrap_or((self.chosen, 0));
                (self.chosen, self.grip) = (ship, Some(grip));
                FleetChange::Set(if let Input::Click(..) = input {
                    self.dragged(square, grip)?
                } else {
                    self.rotated()?
                })
            }
            Input::Drag(row, col) => {
                let Some(grip) = self.grip else { return Ok(Reply::Done) };
                FleetChange::Set(self.dragged(picture::square((row, col)), grip)?)
            }
            _ => return Ok(Reply::Pass),
        };
        self.check = service.table(&self.save).arrange_fleet(self.seat, change)?;
        if let Input::Char(_) | Input::Arrow(..) = input {
            self.choose(self.chosen);
        }
        Ok(Reply::Done)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, water: Rect, chart: &Chart, has_letters: bool) {
        let (inside, ships) = (canvas.frame(water, "Your fleet"), self.ships());
        canvas.footnote(
            water,
            if self.ocean.touching() { "Ships may touch" } else { "Ships never touch" },
            ACCENT,
        );
        let picture = OceanPicture::plain(chart, &ships, self.focus, has_letters);
        picture.draw_squares(canvas, inside, |canvas, square, cell| {
            if let Some((ship, _)) = self.ship_at(&ships, square) {
                self.mark(canvas, ship, cell);
            }
        });
    }

    pub(super) fn list_height(&self) -> u16 {
        self.ocean.ships().len().min(MAX_LIST_LINES) as u16
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas<'_>, inside: Rect) {
        let classes = self.ocean.ships();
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
