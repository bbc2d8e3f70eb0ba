//! Taking over the terminal, the event loop, and giving the terminal back.

use std::io;
use std::time::Duration;

use fogbound_store::Store;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;

use crate::app::App;

/// How often a screen that waits for something is looked at, and one that doesn't.
const BUSY_TICK: Duration = Duration::from_millis(15);
const IDLE_TICK: Duration = Duration::from_millis(250);

pub(crate) fn drive(mut app: App, store: Store) -> io::Result<()> {
    // The event loop cannot be left to notice a signal: on a terminal that has hung up, polling never returns.
    let _ = ctrlc::set_handler(move || {
        let _no_more_drawing = io::stdout().lock();
        release();
        store.close_and_exit(0);
    });
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release();
        report(panic);
    }));
    let outcome = event_loop(&mut app);
    release();
    outcome
}

fn event_loop(app: &mut App) -> io::Result<()> {
    // Its `drop` would panic on a terminal that has gone; `release` does that work.
    let mut terminal = std::mem::ManuallyDrop::new(ratatui::try_init()?);
    // Pasted text must not be taken for keys, each of which would be a move.
    execute!(io::stdout(), EnableMouseCapture, EnableBracketedPaste)?;
    while app.is_running() {
        let is_busy = app.tick();
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        if event::poll(if is_busy { BUSY_TICK } else { IDLE_TICK })? {
            app.handle(&event::read()?);
        }
    }
    Ok(())
}

/// It says nothing if it fails, as then there is no terminal to say it on.
fn release() {
    let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, Show);
    let _ = ratatui::try_restore();
}
