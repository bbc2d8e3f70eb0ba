//! Today's levels.

use fogbound_app::{GameTitle, Start};
use fogbound_catalog::{Host, System};
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use crate::app::{Go, Screen};
use crate::canvas::Canvas;
use crate::input::Input;

struct Daily {
    menu: Menu,
    day: u64,
}

pub(super) fn screen(service: &mut LocalService) -> Box<dyn Screen> {
    Box::new(Daily { day: System.today(), menu: menu(service) })
}

fn menu(service: &LocalService) -> Menu {
    let choice = |GameTitle { rulebook, daily, today, .. }: GameTitle| {
        let streak = today.streak_words.unwrap_or_else(|| "win it to start a streak".to_owned());
        let about = today.result.unwrap_or_else(|| format!("{daily} · {streak}"));
        let start = move |service: &mut LocalService| {
            super::new_game::start(Start::Daily(rulebook.name.to_owned()), service)
        };
        Choice::new(rulebook.title, about, start).noting(today.standing)
    };
    Menu::new("Today's levels", service.home().games.into_iter().map(choice).collect())
}

impl Screen for Daily {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.menu.draw(canvas);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.menu.handle(input, service)
    }

    fn tick(&mut self, service: &LocalService) -> bool {
        if self.day != System.today() {
            (self.day, self.menu) = (System.today(), menu(service));
        }
        false
    }
}
