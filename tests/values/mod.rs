//! Games of scores and of chance, with values that are published or have a closed form.

mod chance;
mod scores;
