//! Jogcade's core: every rule and all state. Each layer knows only those to its left:
//!
//! `engine <- games, controls <- cabinet <- web`
//!
//! The product's public interface is the `<jog-arcade>` element, not this crate.

pub mod autoplay;
mod cabinet;
mod controls;
mod engine;
mod games;
mod web;
