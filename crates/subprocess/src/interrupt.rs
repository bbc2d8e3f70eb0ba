//! What happens when this process is asked to stop. Nothing here runs unless the host program asks for it.

/// Calls `act` on another thread at Ctrl-C, and on Unix at SIGTERM, SIGQUIT and SIGHUP too. Under `nohup`,
/// SIGHUP stays ignored. It is for a program's `main`, as a process has only one set of handlers.
#[cfg(unix)]
pub fn on_interrupt(mut act: impl FnMut() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // A child inherits what is ignored, which is the one portable way to ask without `unsafe`.
    let hung_up = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hang_up = (!hung_up.is_ok_and(|status| status.success())).then_some(SIGHUP);
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))
    {
        std::thread::spawn(move || signals.forever().for_each(|_| act()));
    }
}

/// Calls `act` on another thread at Ctrl-C. It is for a program's `main`, as a process has only one handler.
#[cfg(not(unix))]
pub fn on_interrupt(act: impl FnMut() + Send + 'static) {
    let _ = ctrlc::set_handler(act);
}

/// Takes charge of this whole process. An interruption then kills every [`crate::Subprocess`], removes every
/// [`crate::Scratch`] and exits with code 130. The programs also end if this process is killed outright.
///
/// On Linux it also kills what escapes from a program's process group. It takes any other child for such a
/// stray, so from then on start all programs through this crate.
pub fn supervise() {
    on_interrupt(|| {
        #[cfg(unix)]
        let _none_starts_or_ends = crate::process_group::kill_all();
        crate::scratch::remove_all_and_exit(130)
    });
    #[cfg(unix)]
    {
        crate::undertaker::start();
        crate::process_group::adopt_strays();
    }
}
