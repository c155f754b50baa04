//! Pages and pictures that need no other file and no network.
//!
//! A page extends `report/html/page.html`. A [`Board`] or [`Bars`] goes into it as `{{ value|safe }}`.

mod bars;
mod board;
mod shapes;

pub use bars::Bars;
pub use board::{At, Board};
pub use shapes::Mark;
