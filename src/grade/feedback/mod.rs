//! Marks put into words for people.

pub mod text;

/// Points without needless zeros: `7`, `7.5`, `7.25`.
pub fn number(points: f64) -> String {
    format!("{points:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
