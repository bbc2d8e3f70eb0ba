//! Today's levels.

use fogbound_app::{GameTitle, Home, Host, Request, Start};
use fogbound_catalog::System;

use super::menu::{Choice, Menu};
use crate::app::{Context, Go, Screen};
use crate::canvas::Canvas;
use crate::input::Input;

struct Daily {
    menu: Menu,
    day: u64,
}

pub(super) fn screen(context: &mut Context) -> Box<dyn Screen> {
    Box::new(Daily { day: System.today(), menu: menu(context) })
}

fn menu(context: &Context) -> Menu {
    let Home { games, .. } = context.ask(Request::Home).expect("it needs no storage");
    let choice = |GameTitle { name, title, daily, today, .. }: GameTitle| {
        let streak = today.streak_words.unwrap_or_else(|| "win it to start a streak".to_owned());
        let about = today.result.unwrap_or_else(|| format!("{daily} · {streak}"));
        let start =
            move |context: &mut Context| super::new_game::start(Start::Daily(name.to_owned()), context);
        Choice::new(title, about, start).noting(today.standing)
    };
    Menu::new("Today's levels", games.into_iter().map(choice).collect())
}

impl Screen for Daily {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.menu.draw(canvas);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.menu.handle(input, context)
    }

    fn tick(&mut self, context: &Context) -> bool {
        if self.day != System.today() {
            (self.day, self.menu) = (System.today(), menu(context));
        }
        false
    }
}
