//! Pages and pictures that need no other file and no network.
//!
//! A page extends `report/html/page.html`. A [`Board`] or [`Bars`] goes into it as `{{ value|safe }}`.

mod album;
mod bars;
mod board;
mod frames;
mod gallery;
mod lengths;
mod overview;
mod picture;
mod results;
mod shapes;
mod viewer;
mod window;

pub use album::Album;
pub use bars::Bars;
pub use board::{At, Board};
pub(super) use overview::Overview;
pub use picture::Picture;
pub use shapes::Mark;
