//! Keeping an Enter or a click that was meant for one turn from acting in the next.

use std::time::{Duration, Instant};

use crate::input::Input;

/// Longer than the gap between the repeats of a held key, and shorter than that between presses that are meant.
const NEXT_REPEAT: Duration = Duration::from_millis(200);

/// A terminal does not tell when a key is let go, so a repeat can only be known by when it comes.
pub(super) struct Guard {
    /// How long a held key may wait before it starts to repeat. With 0 it stops nothing.
    first_repeat: Duration,
    until: Option<Instant>,
}

impl Guard {
    pub(super) fn new(first_repeat: Duration) -> Self {
        Self { first_repeat, until: None }
    }

    fn hold(&mut self, until: Instant) {
        if !self.first_repeat.is_zero() {
            self.until = self.until.max(Some(until));
        }
    }

    /// The player's own key has changed the stage, and may still be down.
    pub(super) fn after_key(&mut self, now: Instant) {
        self.hold(now + self.first_repeat);
    }

    /// The other side has changed the stage, too lately for the player to have seen it.
    pub(super) fn after_other_side(&mut self, now: Instant) {
        self.hold(now + NEXT_REPEAT);
    }

    /// Whether `input` is to be ignored. Another key shows that Enter is no longer held, and lifts the guard.
    pub(super) fn stops(&mut self, input: Input, now: Instant) -> bool {
        match input {
            Input::Enter | Input::Click(..) if self.until.is_some_and(|until| now < until) => {
                self.hold(now + NEXT_REPEAT);
                return true;
            }
            Input::Drag(..) | Input::Wheel(_) => {}
            _ => self.until = None,
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_never_gets_through_but_a_new_press_does() {
        let (mut guard, start) = (Guard::new(Duration::from_millis(700)), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        guard.after_key(start);
        assert!((660..=3000).step_by(90).all(|millis| guard.stops(Input::Enter, at(millis))));
        assert!(!guard.stops(Input::Enter, at(3300)));
    }

    #[test]
    fn an_arrow_lifts_it() {
        let (mut guard, now) = (Guard::new(Duration::from_millis(700)), Instant::now());
        guard.after_other_side(now);
        let inputs = [Input::Click(0, 0), Input::Drag(0, 1), Input::Enter, Input::Arrow(0, 1), Input::Enter];
        assert_eq!(inputs.map(|input| guard.stops(input, now)), [true, false, true, false, false]);
    }
}
