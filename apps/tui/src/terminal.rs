//! Taking over the terminal, the event loop, and giving the terminal back.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, enable_raw_mode};
use fogbound_store::{LocalService, Store};
use ratatui::backend::CrosstermBackend;
use ratatui::{DefaultTerminal, Terminal};

use crate::app::App;
use crate::input::Input;

/// How often a screen that waits for something is looked at, and one that doesn't.
const BUSY_TICK: Duration = Duration::from_millis(15);
const IDLE_TICK: Duration = Duration::from_millis(250);

pub(crate) fn drive(mut app: App, store: &Store, service: &LocalService) -> io::Result<()> {
    store.attend(service);
    let at_signal = (store.clone(), service.clone());
    // The event loop cannot be left to notice a signal: on a terminal that has hung up, polling never returns.
    let _ = ctrlc::set_handler(move || {
        let _no_more_drawing = io::stdout().lock();
        release();
        finish(&at_signal.0, &at_signal.1);
        at_signal.0.close_and_exit(0);
    });
    release_on_panic();
    let outcome = event_loop(&mut app);
    release();
    finish(store, service);
    outcome
}

fn finish(store: &Store, service: &LocalService) {
    let notice =
        store.finish(service).unwrap_or_else(|error| Some(format!("Some play was not saved: {error}.")));
    if let Some(notice) = notice {
        let _ = writeln!(io::stderr(), "{notice}");
    }
}

/// A panic's message would otherwise be lost with the alternate screen.
fn release_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release();
        report(panic);
    }));
}

fn event_loop(app: &mut App) -> io::Result<()> {
    // Its `drop` would panic on a terminal that has gone; `release` does that work.
    let mut terminal = ManuallyDrop::new(take_over()?);
    while app.is_running() {
        let is_busy = app.tick();
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        if event::poll(if is_busy { BUSY_TICK } else { IDLE_TICK })? {
            app.handle(&event::read()?);
        }
        let Some(input) = app.for_terminal.take() else { continue };
        // For Ctrl-L, taking the terminal over afresh is all that it takes.
        release();
        if input == Input::Suspend {
            // Raw mode turns off the terminal's own Ctrl-Z, which stops the whole job: `cargo run` too.
            #[cfg(unix)]
            nix::sys::signal::kill(nix::unistd::Pid::from_raw(0), nix::sys::signal::SIGTSTP)?;
        }
        terminal = ManuallyDrop::new(take_over()?);
    }
    Ok(())
}

fn take_over() -> io::Result<DefaultTerminal> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    // Pasted text must not be taken for keys, each of which would be a move. Only Unix reports a paste, and
    // asking for it fails on a legacy Windows console.
    #[cfg(unix)]
    execute!(io::stdout(), event::EnableBracketedPaste)?;
    Terminal::new(CrosstermBackend::new(io::stdout()))
}

/// It says nothing if it fails, as then there is no terminal to say it on.
fn release() {
    #[cfg(unix)]
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
    let _ = ratatui::try_restore();
}

/// Asks the terminal to put `text` on the clipboard, and gives words on that. No terminal says whether it did.
pub(crate) fn copy(text: &str) -> String {
    let _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    "Copied, if your terminal allows that. If not, hold Shift and select the text.".to_owned()
}

// It needs GNU's `timeout`.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;

    #[test]
    #[ignore = "the test below runs it, in a process of its own"]
    #[should_panic = "on purpose"]
    fn panics() {
        super::release_on_panic();
        panic!("on purpose");
    }

    #[test]
    fn a_panic_leaves_the_alternate_screen_before_its_message() {
        let script = r#"timeout 60 "$0" --ignored --nocapture --exact terminal::tests::panics 2>&1"#;
        let output =
            Command::new("sh").args(["-c", script]).arg(std::env::current_exe().unwrap()).output().unwrap();
        let written = String::from_utf8(output.stdout).unwrap();
        let (before, _) = written.split_once("on purpose").unwrap();
        assert!(
            ["?1049l", "?25h", "?1000l", "?2004l"].iter().all(|sequence| before.contains(sequence)),
            "{written:?}"
        );
    }
}
