//! Asking before quitting with play that is not stored.

use std::fs::File;
use std::io::Write;

use fogbound_engine::text;
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::{Go, Screen};
use crate::canvas::{Canvas, centred, cut_top};
use crate::input::{Input, Key};
use crate::look::{BAD, FAINT};

struct Quitting {
    menu: Menu,
    trouble: Option<String>,
}

/// `None` if all play is stored, after one more try.
pub(crate) fn before_quitting(service: &LocalService) -> Option<Box<dyn Screen>> {
    service.save_all();
    let trouble = Some(service.unsaved_trouble()?);
    let choices = vec![
        Choice::new("Stay", "Fogbound tries again every second.", |_| Ok(Go::Back)),
        Choice::new("Export all, and quit", "`fogbound import` reads the file later.", |_| {
            Prompt::new("Export to", "The path of a new file, on a disk that has room.", export).push()
        }),
        Choice::new("Quit", "If the disk allows, the play waits in a file for the next start.", |_| {
            Ok(Go::End)
        }),
    ];
    Some(Box::new(Quitting { menu: Menu::new("Quit?", choices), trouble }))
}

fn export(typed: &str, service: &mut LocalService) -> Result<Go, String> {
    let (path, json) = (typed.trim(), service.export_all()?.json);
    let failed = |error| format!("cannot write {}: {error}", text::quote(path));
    let mut file = File::create_new(path).map_err(failed)?;
    let written = file.write_all(json.as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(std::fs::remove_file(path))).map_err(failed)?;
    Ok(Go::End)
}

impl Screen for Quitting {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::CHOOSE, Key::enter("open"), Key::BACK, Key::QUIT];
        let body = canvas.page("Fogbound", "", [&[], &keys]);
        let (menu, below) = cut_top(centred(body, Menu::WIDTH, self.menu.height() + 5), self.menu.height());
        self.menu.draw_in(canvas, menu);
        match &self.trouble {
            Some(trouble) => canvas.paragraph(below, &format!("Some play is not saved. {trouble}"), BAD),
            None => canvas.paragraph(below, "All of it is saved now.", FAINT),
        };
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        self.menu.handle(input, service)
    }

    fn tick(&mut self, service: &LocalService) -> bool {
        self.trouble = service.unsaved_trouble();
        false
    }

    fn asks_about_quitting(&self) -> bool {
        true
    }
}
