//! Battleship's board: aiming, the heat map and the statistics.

pub(crate) mod picture;

use fogbound_catalog::Position;
use fogbound_catalog::games::battleship::{Battleship, Chart, Odds, Square};
use fogbound_store::LocalService;
use ratatui::layout::Rect;

use self::picture::OceanPicture;
use super::{Board, BoardState, Reply, typed};
use crate::canvas::{Canvas, cut_left, row};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{FAINT, STRONG};

const HELP: &str = "\
# On the ocean
[ ] | Your aim: move it and press Enter, or click a square
 ○ | {miss}
 X | {flame}
 # | {wreck}
 ~ | {calm}
a, b, c | The letter of the ship that lies there, once that is told
12  !! | On the heat map: the chance of a ship in percent, and a sure hit";

#[derive(Default)]
pub(super) struct Sea {
    aim: Option<Square>,
    heat: Option<Job<Option<Odds>>>,
}

impl Sea {
    fn aim(&self, chart: &Chart) -> Square {
        self.aim.unwrap_or_else(|| picture::last_attack_or_middle(chart))
    }
}

impl Board for Sea {
    fn help(&self) -> &'static str {
        HELP
    }

    fn keys(&self, allows_help: bool) -> Vec<Key> {
        let heat = if self.heat.is_some() { "hide heat map" } else { "heat map" };
        let heat = allows_help.then_some(Key::letter("o", heat));
        [Key::group("←↓↑→", "aim"), Key::enter("attack")]
            .into_iter()
            .chain(heat)
            .chain([Key::LABELS])
            .collect()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let chart = state.view::<Battleship>();
        let heat = self.heat.as_ref().map(Job::result).filter(|_| state.takes_moves());
        let title = match heat {
            None => state.caption.unwrap_or("Ocean"),
            Some(None) => "Counting…",
            Some(Some(None)) => "The estimate found no layout",
            Some(Some(Some(odds))) => picture::heat_title(odds),
        };
        let (aim, hint) = (self.aim(chart), state.hint::<Battleship>());
        let last = chart.shots().last().map(|shot| shot.square).filter(|_| !state.takes_moves());
        let picture = OceanPicture {
            title,
            chart,
            has_letters: state.has_letters,
            fleet: &state.secrets::<Battleship>().map_or_else(Vec::new, |secrets| secrets.ships),
            odds: heat.flatten().and_then(Option::as_ref),
            focus: hint.unwrap_or(aim),
            cursor: state.takes_moves().then_some(aim),
            hint,
            played: if state.played.is_some() { state.played::<Battleship>() } else { last },
            evidence: state.evidence,
        };
        picture.draw(canvas, area);
    }

    fn status_height(&self, _: &BoardState<'_>) -> u16 {
        3
    }

    fn draw_status(&self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let stats = state.view::<Battleship>().stats();
        let figures = [
            [
                ("Attacks", stats.attacks().to_string()),
                ("Hit rate", format!("{:.0}%", 100.0 * stats.accuracy())),
            ],
            [("Hits", stats.hits().to_string()), ("Sunk", stats.sunk().to_string())],
            [("Misses", stats.misses().to_string()), ("Afloat", stats.afloat().to_string())],
        ];
        for (index, pair) in figures.iter().enumerate() {
            let (left, right) = cut_left(row(area, index), area.width / 2 - 2);
            for (place, (label, figure)) in [left, cut_left(right, 3).1].into_iter().zip(pair) {
                canvas.text(place, label, FAINT);
                canvas.text_right(place, figure, STRONG);
            }
        }
    }

    fn handle(&mut self, input: Input, state: &BoardState<'_>, _: &LocalService) -> Reply {
        let chart = state.view::<Battleship>();
        let aim = match input {
            _ if !state.takes_moves() => return Reply::Pass,
            Input::Arrow(down, right) => picture::stepped(self.aim(chart), (down, right), chart),
            Input::Click(row, col) => picture::square((row, col)),
            Input::Enter => self.aim(chart),
            Input::Char('o') => return self.heat.take().map_or(Reply::Overlay, |_| Reply::Done),
            Input::Char('a') => return Reply::Letters(!state.has_letters),
            _ => return Reply::Pass,
        };
        self.aim = Some(aim);
        if let Input::Arrow(..) = input { Reply::Done } else { Reply::Play(aim.to_string()) }
    }

    fn refresh(&mut self, state: &BoardState<'_>, _: &LocalService) {
        self.aim = None;
        if self.heat.is_some() {
            self.show_overlay(state.game);
        }
    }

    fn show_overlay(&mut self, game: &dyn Position) {
        let chart = typed::<Battleship>(game).view().clone();
        self.heat = Some(Job::within_budget(move |budget| Odds::within(&chart, budget).ok()));
    }

    fn tick(&mut self) -> bool {
        self.heat.as_mut().is_some_and(Job::poll)
    }
}
