//! The built-in levels. Their IDs are released, so they never change.

use crate::Level;

const LESSONS: [&str; 8] = [
    include_str!("../../levels/lesson-1.txt"),
    include_str!("../../levels/lesson-2.txt"),
    include_str!("../../levels/lesson-3.txt"),
    include_str!("../../levels/lesson-4.txt"),
    include_str!("../../levels/lesson-5.txt"),
    include_str!("../../levels/lesson-6.txt"),
    include_str!("../../levels/lesson-7.txt"),
    include_str!("../../levels/lesson-8.txt"),
];

pub(crate) fn level(preset: &str) -> Option<Level> {
    let number: usize = preset.strip_prefix("lesson-")?.parse().ok()?;
    let text = LESSONS.get(number.checked_sub(1)?)?;
    Some(text.parse().expect("the tests read every lesson"))
}
