//! A game at a console, as a pure state machine. Its words and its board's looks are data.

mod dialogue;
mod session;
mod style;
mod template;

pub use dialogue::{Boards, Dialogue, ResultPlace, Script};
pub use session::Console;
pub use style::{BoardStyle, RowOrder};
pub use template::Template;
