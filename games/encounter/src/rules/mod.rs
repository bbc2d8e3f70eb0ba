//! The house, the characters and the turn: what a level is and how it is played.

pub(crate) mod action;
pub(crate) mod allocations;
pub(crate) mod character;
pub(crate) mod draft;
pub(crate) mod engagement;
pub(crate) mod event;
pub(crate) mod foreign;
pub(crate) mod house;
pub(crate) mod legal_action;
pub(crate) mod level;
pub(crate) mod points;
pub(crate) mod portrait;
pub(crate) mod position;
pub(crate) mod qualities;
pub(crate) mod quality;
pub(crate) mod state;
pub(crate) mod turn;
pub(crate) mod view;
