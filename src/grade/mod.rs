mod adjustments;
mod class;
mod gradebook;
mod submission;
