//! The first screen.

use fogbound_catalog::GAMES;
use fogbound_engine::text;
use fogbound_store::Save;

use super::menu::{Entry, Menu};
use super::prompt::Prompt;
use super::{match_setup, new_game, saves, scores};
use crate::app::{Context, Go, Screen};
use crate::canvas::{Canvas, centred, cut_top, row};
use crate::input::{Input, Key};
use crate::look::bold;

const LOGO: [&str; 3] = [
    "█▀▀▀ ▄▀▀▄ ▄▀▀▀ █▀▀▄ ▄▀▀▄ █  █ █▄ █ █▀▀▄",
    "█▀▀  █  █ █ ▀█ █▀▀▄ █  █ █  █ █ ▀█ █  █",
    "▀     ▀▀   ▀▀▀ ▀▀▀   ▀▀   ▀▀  ▀  ▀ ▀▀▀ ",
];
const ASCII_LOGO: [&str; 3] = ["~ ~~  ~~~ ~  ~~ ~~~  ~~ ~", "F O G B O U N D", "~~ ~  ~~ ~~~  ~ ~~~ ~  ~~"];

struct Home(Menu);

pub(crate) fn home(context: &Context) -> Box<dyn Screen> {
    Box::new(Home(menu(context)))
}

fn menu(context: &Context) -> Menu {
    let unfinished = context.store.unfinished();
    let resume = unfinished.clone().ok().flatten().map(|listing| {
        let about = format!("{}, after {}.", listing.name, text::count(listing.moves, "move", "moves"));
        let (title, number) = (listing.title(), listing.save);
        let open = move |context: &mut Context| {
            let save = Save::open(&context.store, number).map_err(|error| error.to_string())?;
            Ok(Go::Switch(super::play(save)))
        };
        Entry::new("Continue", about, open).noting(title)
    });
    let games = GAMES.iter().map(|game| {
        Entry::new(game.title(), game.summary(), move |context| new_game::presets(game, context).push())
    });
    let push = |screen: fn(&mut Context) -> Box<dyn Screen>| {
        move |context: &mut Context| Ok(Go::Push(screen(context)))
    };
    let others = [
        Entry::new("Lessons", "Learn Strange Planet in eight small levels.", |context| {
            new_game::lessons(context).push()
        })
        .noting("Strange Planet"),
        Entry::new("Daily level", "The same level for everyone today.", |_| new_game::daily().push()),
        Entry::new(
            "Match",
            "Battleship for 2 to 8 players, or against the computer.",
            push(match_setup::screen),
        )
        .noting("Battleship"),
        Entry::new("Game ID", "Play the level that a friend played.", push(|_| new_game::by_id())),
        Entry::new("Saved games", "Resume, replay or delete a game.", push(saves::screen)),
        Entry::new("Scores", "Each player's best win.", push(scores::screen)),
        Entry::new("Name", "The name on your new games and their scores.", push(ask_name))
            .noting(context.name.as_str()),
        Entry::new("Help", "The keys, the symbols and the rules.", push(|_| super::help(None))),
    ];
    let mut menu = Menu::new("", resume.into_iter().chain(games).chain(others).collect());
    menu.error = unfinished.err().map(|error| format!("Games will not be saved: {error}."));
    menu
}

fn ask_name(_: &mut Context) -> Box<dyn Screen> {
    Box::new(Prompt::new("Your name", "Up to 20 characters.", |typed, context| {
        context.name = typed.parse().map_err(|error| format!("{error}"))?;
        // The name still holds for this run, and the home screen tells of a store that fails.
        let _ = context.store.set_name(&context.name);
        Ok(Go::Back)
    }))
}

impl Screen for Home {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::group("↑↓", "choose"), Key::enter("open"), Key::HELP, Key::QUIT];
        let body = canvas.page("Fogbound", "three games of hidden things", [&[], &keys]);
        let (logo, menu) = cut_top(centred(body, Menu::WIDTH, self.0.height() + 4), 4);
        let lines = if canvas.is_ascii { ASCII_LOGO } else { LOGO };
        for (index, (line, shade)) in lines.into_iter().zip([195, 116, 66]).enumerate() {
            canvas.text_centre(row(logo, index + 1), line, bold(shade));
        }
        self.0.draw_in(canvas, menu);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.0.handle(input, context)
    }

    fn uncover(&mut self, context: &Context) {
        self.0.renew(menu(context));
    }
}
