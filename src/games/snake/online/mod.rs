//! FireSnake over a network. A [`host`] runs the arena and tells each player what that player can
//! see; a [`client`] plays it back into an arena of its own, which the usual view then draws.
//! [`wire`] is what passes between them. Nothing here knows of sockets or the time of day.

#[cfg(not(target_arch = "wasm32"))]
mod catalogue;
pub mod client;
#[cfg(not(target_arch = "wasm32"))]
mod dispatch;
#[cfg(not(target_arch = "wasm32"))]
pub mod guest;
#[cfg(not(target_arch = "wasm32"))]
pub mod host;
mod pacer;
mod prediction;
mod replica;
#[cfg(test)]
mod tests;
pub mod wire;
#[cfg(not(target_arch = "wasm32"))]
mod writer;
