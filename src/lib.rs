//! Jogcade's core: every rule and all state. Each layer knows only those declared before it.

mod engine;
mod games;
