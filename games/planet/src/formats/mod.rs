//! Map files, JSON, and the text of the course's console game.

pub(crate) mod classic;
pub(crate) mod json;
pub(crate) mod parse;
mod write;
