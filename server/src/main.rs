//! The optional server: FireSnake rooms and shared rankings.

fn main() {}
