//! Encounter's keys and its menu of actions.

mod editor;
mod house;
mod qualities;
mod report;

use fogbound_catalog::games::encounter::{Action, Encounter, Engagement, Event, Qualities};
use fogbound_store::LocalService;
use ratatui::layout::Rect;

use self::editor::Editor;
use super::{Board, BoardState, Reply, typed};
use crate::canvas::{Canvas, cut_left, cut_top, row, window};
use crate::input::{Input, Key, turned};
use crate::look::{ACCENT, BAD, FAINT, STRONG};

const HELP: &str = "\
# On the map
con+sta | What an area favours: here concentration and stamina
40 > 30 | Your sum there against his. The larger wins an engagement
@  & | You, and your opponent";

const MAX_MENU_LINES: usize = 5;

#[derive(Default)]
pub(super) struct Scene {
    selected: usize,
    editor: Option<Editor>,
    report: Option<Engagement>,
}

/// `text` in the brackets of the hint, or of the move played, if `is_about` that action.
fn pointed(text: &str, state: &BoardState<'_>, is_about: impl Fn(Action) -> bool) -> String {
    let text =
        if state.hint::<Encounter>().is_some_and(&is_about) { format!("<{text}>") } else { text.to_owned() };
    if state.played::<Encounter>().is_some_and(is_about) { format!("({text})") } else { text }
}

/// The doors, then waiting, then `None` for the editor, which alone can answer a puzzle.
fn menu(state: &BoardState<'_>) -> Vec<Option<Action>> {
    if state.is_puzzle {
        return vec![None];
    }
    let doors = state.view::<Encounter>().player().area().doors().map(|area| Action::Go(area.name().clone()));
    doors.chain([Action::Wait]).map(Some).chain([None]).collect()
}

impl Scene {
    fn choose(&mut self, index: usize, state: &BoardState<'_>) -> Reply {
        match menu(state).get(index) {
            Some(Some(action)) => return Reply::Play(action.to_string()),
            Some(None) => self.editor = Some(Editor::new(state.view::<Encounter>().player().qualities())),
            None => {}
        }
        Reply::Done
    }
}

impl Board for Scene {
    fn help(&self) -> &'static str {
        HELP
    }

    fn keys(&self, _: bool) -> Vec<Key> {
        if self.report.is_some() {
            vec![Key::enter("go on")]
        } else if self.editor.is_some() {
            Editor::KEYS.into()
        } else {
            vec![
                Key::CHOOSE,
                Key::enter("do it"),
                Key::letter("w", "wait"),
                Key::letter("a", "reallocate")
                    .explained("move your points between the qualities, which takes a turn"),
                Key::group("1-9", "door"),
            ]
        }
    }

    fn puzzle_keys(&self) -> Vec<Key> {
        if self.editor.is_some() { Editor::KEYS.into() } else { vec![Key::enter("reallocate")] }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let view = state.view::<Encounter>();
        let mut yours = self.editor.as_ref().map_or(view.player().qualities(), Editor::draft);
        if let Some(Action::Set(answer)) = state.hint::<Encounter>().filter(|_| state.is_puzzle) {
            yours = Qualities::new(answer).unwrap_or(yours);
        }
        let (above, below) = cut_top(area, area.height - qualities::HEIGHT);
        let you = state.character.unwrap_or(view.player().name()).as_str();
        match &self.report {
            Some(engagement) => report::draw(
                canvas,
                above,
                you,
                engagement,
                &state.game.session().and_then(|game| game.headline()).unwrap_or_default(),
            ),
            None => house::draw(canvas, above, state, you, yours),
        }
        qualities::draw(canvas, below, state, you, yours, self.editor.as_ref());
    }

    fn status_height(&self, state: &BoardState<'_>) -> u16 {
        let lines = if state.takes_moves() { menu(state).len() } else { 0 };
        1 + lines.min(MAX_MENU_LINES) as u16
    }

    fn draw_status(&self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let view = state.view::<Encounter>();
        let (turns, list) = cut_top(area, 1);
        let (left, limit) = (view.turn_limit() - view.turn(), view.turn_limit());
        let rest = canvas.text_right(turns, &format!(" {left}/{limit}"), STRONG);
        canvas.text(rest, "Turns left", FAINT);
        canvas.gauge(cut_left(rest, 11).1, left, limit, if left * 4 <= limit { BAD } else { ACCENT });
        if !state.takes_moves() {
            return;
        }
        let menu = menu(state);
        let selected = if self.editor.is_some() { menu.len() - 1 } else { self.selected };
        for (line, index) in window(selected, menu.len(), list.height.into()).enumerate() {
            let (label, key) = match &menu[index] {
                Some(Action::Go(area)) => (format!("Go to {area}"), (index + 1).to_string()),
                Some(_) => ("Wait".to_owned(), "w".to_owned()),
                None => ("Reallocate".to_owned(), "a".to_owned()),
            };
            canvas.choice(
                row(list, line),
                index,
                index == selected,
                &label,
                if key.len() == 1 { &key } else { "" },
            );
        }
    }

    fn handle(&mut self, input: Input, state: &BoardState<'_>, _: &LocalService) -> Reply {
        let view = state.view::<Encounter>();
        if self.report.take().is_some() && matches!(input, Input::Enter | Input::Escape | Input::Click(..)) {
            return Reply::Done;
        }
        if !state.takes_moves() {
            return Reply::Pass;
        }
        if let Some(editor) = &mut self.editor {
            match input {
                Input::Escape | Input::Char('a') => {}
                Input::Choose(index) if index + 1 < menu(state).len() => return self.choose(index, state),
                Input::Enter | Input::Choose(_) if editor.draft() != view.player().qualities() => {
                    return Reply::Play(Action::Set(editor.draft().values()).to_string());
                }
                Input::Enter | Input::Choose(_) => {}
                _ => return editor.handle(input),
            }
            self.editor = None;
            return Reply::Done;
        }
        let length = menu(state).len();
        match input {
            Input::Enter => self.choose(self.selected, state),
            Input::Choose(index) => self.choose(index, state),
            Input::Char('a') => self.choose(length - 1, state),
            Input::Char(_) | Input::Click(house::ROW, _) if state.is_puzzle => Reply::Pass,
            Input::Char('w') => self.choose(length - 2, state),
            Input::Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < length - 2 => {
                self.choose(digit as usize - '1' as usize, state)
            }
            Input::Click(house::ROW, area) => {
                let area = view.house().areas().nth(area.into());
                area.map_or(Reply::Done, |area| Reply::Play(Action::Go(area.name().clone()).to_string()))
            }
            Input::Click(..) => self.editor.insert(Editor::new(view.player().qualities())).handle(input),
            Input::Arrow(down, right) => {
                self.selected = turned(self.selected, down + right, length);
                Reply::Done
            }
            _ => Reply::Pass,
        }
    }

    fn refresh(&mut self, state: &BoardState<'_>, _: &LocalService) {
        (self.selected, self.editor) = (0, None);
        self.report = typed::<Encounter>(state.game).events().iter().find_map(Event::engagement).cloned();
    }
}
