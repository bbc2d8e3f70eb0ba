//! How the play screen looks.

use fogbound_app::{SaveView, Stage};
use fogbound_catalog::Standings;
use fogbound_engine::{Status, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Play, advice, board_state};
use crate::canvas::{Canvas, centred, cut_left, cut_top, row};
use crate::input::Key;
use crate::look::{ACCENT, BAD, FAINT, GOOD, STRONG, TEXT, WARN};
use crate::screens::side_panel;

/// A frame and three lines of news, below a wide board.
const PANEL_LINES: u16 = 5;
/// From this width there is room for the log beside those.
const WIDTH_FOR_LOG: u16 = 110;

impl Play {
    /// What needs an answer comes first, as a small panel may not show all.
    fn alerts(&self) -> Vec<(String, Style)> {
        let question = self.question.as_ref().map(|question| question.words.clone());
        question.into_iter().chain(self.table.notice.clone()).map(|words| (words, WARN)).collect()
    }

    fn trouble(&self) -> Option<(String, Style)> {
        if self.table.is_deleted {
            return Some(("This game cannot go on: it has been deleted.".to_owned(), BAD));
        }
        self.table.view.trouble.as_ref().map(|trouble| (format!("Not saved: {trouble}"), BAD))
    }

    fn heading(&self) -> Option<(String, Style)> {
        let view = &self.table.view;
        let style = match (view.stage, view.scene.status) {
            // A single game's headline is on its board, or in its log.
            _ if view.last.is_some() || view.allows.help && view.stage != Stage::Over => return None,
            (Stage::Over, Status::Won) => GOOD,
            (Stage::Over, _) => BAD,
            (Stage::Moving, _) => ACCENT,
            _ => WARN,
        };
        Some((view.scene.heading.clone()?, style))
    }

    /// `heading` is that of the scene, unless it has a place of its own.
    fn notes(&self, heading: Option<(String, Style)>) -> Vec<(String, Style)> {
        let SaveView { scene, stage, moves, daily_result, invitation, outbox, allows, .. } = &self.table.view;
        let mut notes = self.alerts();
        match (&self.hint, advice(self.hint.as_ref())) {
            _ if self.question.is_some() => {}
            (_, Some(advice)) => notes.push((format!("Hint: {}. {}", advice.words, advice.why), ACCENT)),
            (Some(_), None) => notes.push(("Thinking…".to_owned(), ACCENT)),
            (None, None) => {
                notes.extend(heading.map(|(heading, style)| (text::sentence(heading), style)));
                notes.extend(self.stars.iter().flat_map(side_panel::stars));
                notes.extend(
                    scene.dead_end.iter().map(|why| (format!("No win is left. {why} x: Resign."), BAD)),
                );
                notes.extend(self.board.as_ref().and_then(|board| board.remark()));
                notes.extend(scene.aim.clone().map(|aim| (aim, if allows.help { FAINT } else { WARN })));
                notes.extend(scene.news.iter().map(|news| (news.clone(), TEXT)));
                notes.extend(daily_result.clone().map(|result| (result, WARN)));
                if let (Stage::Over, true) = (stage, allows.help) {
                    let next = scene.next.as_ref().map_or_else(String::new, |next| format!(" g: {next}."));
                    notes.push((format!("v: Review.{next}"), ACCENT));
                } else if *moves == 0 && allows.help {
                    notes.push(("Press ? for the rules.".to_owned(), FAINT));
                } else if let (Stage::Waiting, Some(invitation)) = (stage, invitation) {
                    notes.push((invitation.words.clone(), FAINT));
                } else if outbox.iter().flat_map(|outbox| &outbox.link).any(|link| link.is_due) {
                    let save = &self.table.view.save;
                    notes.push((
                        format!("\"fogbound link {save} --site URL\" prints the link to send."),
                        WARN,
                    ));
                }
            }
        }
        notes.extend(self.trouble());
        notes
    }

    /// The two lines at the bottom.
    fn keys(&self) -> [Vec<Key>; 2] {
        let view = &self.table.view;
        if let Some(question) = &self.question {
            return [question.keys(), Vec::new()];
        }
        let mut own = match view.stage {
            _ if self.table.is_deleted => Vec::new(),
            Stage::HandOver => vec![Key::enter("show my side")],
            Stage::Passing => vec![Key::enter("hide my side and pass the screen")],
            Stage::Over => vec![Key::letter("v", "review and replay")],
            _ if !self.table.takes_moves() && view.allows.onlookers => vec![Key::enter("go on")],
            _ => self.board.as_ref().map(|board| board.keys(view.allows.help)).unwrap_or_default(),
        };
        let mut common = Vec::new();
        match view.stage {
            _ if self.table.is_deleted || view.stage == Stage::HandOver => {}
            Stage::Over => {
                own.extend(
                    view.scene
                        .next
                        .as_ref()
                        .map(|_| Key::letter("g", if view.allows.help { "go on" } else { "rematch" })),
                );
                own.extend(view.daily_result.as_ref().map(|_| Key::letter("c", "copy the result")));
                if view.allows.help {
                    common.extend([Key::letter("u", "undo"), Key::letter("b", "restart")]);
                }
            }
            _ if view.allows.help => {
                if self.table.game().is_some_and(|game| !game.shows_id && game.id.is_some()) {
                    own.push(Key::letter("s", "share").explained("show the level's ID, for a friend"));
                }
                common.push(match advice(self.hint.as_ref()) {
                    Some(_) => Key::letter("y", "play it"),
                    None => {
                        Key::letter("i", "hint").explained("ask for a hint with its reason. Then y plays it")
                    }
                });
                let others = [("u", "undo"), ("r", "redo"), ("b", "restart"), ("x", "resign")];
                common.extend(others.map(|(label, does)| Key::letter(label, does)));
            }
            _ => common.extend(self.can_resign().then_some(Key::letter("x", "resign"))),
        }
        if view.stage != Stage::HandOver {
            common.push(
                Key::letter("n", "new").explained("start a new game. This one stays among the saved games"),
            );
        }
        common.extend([Key::HELP, Key::escape("home"), Key::QUIT]);
        [own, common]
    }

    /// The left and the right of the top line.
    fn top_line(&self) -> (String, String) {
        let (view, Some(game)) = (&self.table.view, self.table.game()) else {
            return (self.table.view.scene.title.clone(), String::new());
        };
        let level =
            if self.is_shared { game.id.as_ref().map(ToString::to_string) } else { game.level_name() };
        let title =
            level.map_or_else(|| view.scene.title.clone(), |level| format!("{} · {level}", view.scene.title));
        let flags = [
            (view.is_daily, " · daily level"),
            (game.assisted, " · assisted"),
            (view.trouble.is_some(), " · NOT SAVED"),
        ];
        let label = if view.scene.standings.is_some() { game.name.to_string() } else { game.label.clone() };
        (title, flags.iter().filter(|flag| flag.0).fold(label, |aside, flag| aside + flag.1))
    }

    pub(super) fn draw_table(&mut self, canvas: &mut Canvas<'_>) {
        let ((title, aside), [own, common], heading) = (self.top_line(), self.keys(), self.heading());
        let body = canvas.page(&title, &aside, [&own, &common]);
        let (Some(board), Some(state)) = (&mut self.board, board_state(&self.table, self.hint.as_ref()))
        else {
            return self.draw_hand_over(canvas, body);
        };
        let rest = match &self.table.view.scene.standings {
            Some(standings) => {
                let (place, side) = side_panel::split(body);
                board.draw(canvas, place, &state);
                draw_standings(canvas, side, standings, state.game.name().as_str())
            }
            None => side_panel::draw_board(canvas, body, &mut **board, &state, PANEL_LINES),
        };
        if !board.is_wide(&state) {
            return self.log.draw(canvas, rest, "Log", &self.notes(heading));
        }
        let (news, log) =
            cut_left(rest, if rest.width >= WIDTH_FOR_LOG { rest.width / 2 } else { rest.width });
        self.news.draw(canvas, news, "", &self.notes(None));
        if let Some((heading, style)) = heading {
            canvas.text(
                cut_left(Rect { width: news.width - 1, ..row(news, 0) }, 1).1,
                &format!(" {heading} "),
                style,
            );
        }
        if !log.is_empty() {
            self.log.draw(canvas, log, "Log", &[]);
        }
    }

    fn draw_hand_over(&self, canvas: &mut Canvas<'_>, body: Rect) {
        let inside = canvas.panel(centred(body, 62, 9), "");
        canvas.text_centre(
            row(inside, 2),
            self.table.view.scene.heading.as_deref().unwrap_or_default(),
            STRONG,
        );
        canvas.text_centre(row(inside, 4), "Press Enter when nobody else is looking.", TEXT);
        if let Some((words, style)) = self.alerts().pop().or_else(|| self.trouble()) {
            canvas.paragraph(Rect { y: inside.bottom() + 1, height: 4, ..inside }, &words, style);
        }
    }
}

/// Gives the room that is left below them.
fn draw_standings(canvas: &mut Canvas<'_>, area: Rect, standings: &Standings, current: &str) -> Rect {
    let (place, rest) = cut_top(area, standings.lines.len() as u16 + 2);
    let inside = canvas.panel(place, &standings.columns.join(" · "));
    for (index, line) in standings.lines.iter().enumerate() {
        let (marker, style) = if line.name == current { ("▸", STRONG) } else { (" ", TEXT) };
        let figures: Vec<_> = line.figures.iter().map(|figure| format!("{figure:>2}")).collect();
        let rank = line.rank.map_or_else(String::new, |rank| format!("{rank}. "));
        let left = canvas.text_right(row(inside, index), &format!(" {}", figures.join(" · ")), style);
        canvas.text(left, &format!("{marker} {rank}{}", line.name), style);
    }
    rest
}
