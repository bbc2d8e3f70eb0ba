//! The first screen.

use fogbound_app::{GameTitle, Goal, Home as Offer, Lead, Start, Unfinished};
use fogbound_engine::text;
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::{duel_setup, match_setup, new_game, players, saves, scores};
use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row};
use crate::input::{Input, Key};
use crate::look::bold;

const LOGO: [&str; 3] = [
    "█▀▀▀ ▄▀▀▄ ▄▀▀▀ █▀▀▄ ▄▀▀▄ █  █ █▄ █ █▀▀▄",
    "█▀▀  █  █ █ ▀█ █▀▀▄ █  █ █  █ █ ▀█ █  █",
    "▀     ▀▀   ▀▀▀ ▀▀▀   ▀▀   ▀▀  ▀  ▀ ▀▀▀ ",
];
const ASCII_LOGO: [&str; 3] = ["~ ~~  ~~~ ~  ~~ ~~~  ~~ ~", "F O G B O U N D", "~~ ~  ~~ ~~~  ~ ~~~ ~  ~~"];

const KEYS: [Key; 4] = [Key::CHOOSE, Key::enter("open"), Key::HELP, Key::QUIT];

struct Home(Menu);

pub(crate) fn home(service: &LocalService) -> Box<dyn Screen> {
    Box::new(Home(menu(service)))
}

fn menu(service: &LocalService) -> Menu {
    let Offer { games, profile, trouble, unfinished, leads, .. } = service.home();
    let resume = unfinished.map(|Unfinished { listing, title, label, is_own, .. }| {
        let title = if is_own { title } else { format!("{}: {title}", listing.name) };
        Choice::new("Continue", text::sentence(label), move |service| {
            super::resume(listing.save, service).map(Go::Switch)
        })
        .noting(title)
    });
    let leads = leads.into_iter().map(|Lead { label, detail, goal }| {
        let follow = move |service: &mut LocalService| match goal {
            Goal::Preset { game, preset } => new_game::start_preset(game, preset, service),
            Goal::Daily { daily } => new_game::start(Start::Daily(daily.to_owned()), service),
            Goal::Puzzles => Ok(Go::Push(super::puzzle::menu(service))),
        };
        Choice::new(label, text::sentence(&detail), follow).noting(detail)
    });
    let asks = profile.asks_before_help;
    let games = games.iter().map(|&GameTitle { rulebook, summary, .. }| {
        Choice::new(rulebook.title, summary, move |service| {
            new_game::presets(rulebook.name, None, service)?.push()
        })
    });
    let push = |screen: fn(&mut LocalService) -> Box<dyn Screen>| {
        move |service: &mut LocalService| Ok(Go::Push(screen(service)))
    };
    let others = [
        Choice::new("Lessons", "Learn each game in a few small levels.", |service| {
            new_game::lessons(None, service).push()
        }),
        Choice::new("All daily levels", "The same levels for everyone today.", push(super::daily::screen)),
        Choice::new("Duel", "Place your fleet, and fight the computer or a friend.", |service| {
            duel_setup::setup(service).push()
        })
        .noting("Battleship"),
        Choice::new(
            "Match",
            "Battleship for 2 to 8 players, or against the computer.",
            push(|service| match_setup::screen(service)),
        )
        .noting("Battleship"),
        Choice::new(
            "Assistant",
            "Odds and the best attack, beside a game on paper or in another app.",
            |service| super::assistant(None, service).map(Go::Push),
        )
        .noting("Battleship"),
        Choice::new("Game ID or link", "Play the level that a friend played.", push(|_| new_game::by_id())),
        Choice::new("Saved games", "Resume, replay or delete a game.", push(saves::screen)),
        Choice::new("Scores", "Each player's best win, and the record of duels.", push(scores::screen)),
        Choice::new("Statistics", "Your results over time, and your commonest slips.", |service| {
            super::statistics::screen(service).map(Go::Push)
        }),
        Choice::new("Name", "Change your name, or let someone else play.", push(players::screen))
            .noting(profile.name.as_str()),
        Choice::new(
            "Ask before help",
            "Whether to ask before a hint or undo marks a game as assisted.",
            move |service| Ok(service.ask_before_help(!asks).map(|()| Go::Home)?),
        )
        .noting(if asks { "on" } else { "off" }),
        Choice::new("Help", "The keys, the symbols and the rules.", push(|_| super::help(None, &KEYS))),
    ];
    let mut menu = Menu::new("", resume.into_iter().chain(leads).chain(games).chain(others).collect());
    menu.error = trouble.map(|trouble| format!("Games are not being saved. {trouble}"));
    menu
}

impl Screen for Home {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let body = canvas.page("Fogbound", "three games of hidden things", [&[], &KEYS]);
        let (logo, menu) = cut_top(centred(body, Menu::WIDTH, self.0.height() + 3), 3);
        let lines = if canvas.is_ascii { ASCII_LOGO } else { LOGO };
        for (index, (line, shade)) in lines.into_iter().zip([195, 116, 66]).enumerate() {
            canvas.text_centre(row(logo, index), line, bold(shade));
        }
        self.0.draw_in(canvas, menu);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.0.handle(input, service)
    }

    fn uncover(&mut self, service: &LocalService) {
        self.0.renew(menu(service));
    }
}
