//! Assignment files: the definitions that `play` and `show` take their text from.

use serde::Deserialize;

use crate::console::{BoardStyle, Dialogue, Script};

const CONNECTN: &str = include_str!("../../assignments/connectn.toml");
const GAMEPLAY_STACK: &str = include_str!("../../assignments/gameplay-stack.toml");

#[derive(Clone, Copy, Debug)]
pub enum BuiltIn {
    Connectn,
    GameplayStack,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    dialogue: Dialogue,
    board: BoardStyle,
}

impl BuiltIn {
    pub fn script(self) -> Result<Script, toml::de::Error> {
        let File { dialogue, board } = toml::from_str(match self {
            Self::Connectn => CONNECTN,
            Self::GameplayStack => GAMEPLAY_STACK,
        })?;
        Ok(Script { dialogue, board })
    }
}
