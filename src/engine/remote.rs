//! What a game needs in order to be played on a server. The game owns the binary messages. The
//! cabinet and the server own the rest: the greeting, names, rankings and refusals.

/// In characters.
pub const LONGEST_ROOM: usize = 32;

/// Why a server closes a socket: the WebSocket close code.
pub mod close {
    /// No server sends this. The client has given up waiting.
    pub const SILENT: u16 = 0;
    /// The client speaks another [protocol](super::Remote::protocol).
    pub const VERSION: u16 = 4001;
    /// There is no place in the server, or in the room that was asked for.
    pub const FULL: u16 = 4002;
    /// The page's origin is not on the server's list.
    pub const ORIGIN: u16 = 4003;
    /// The run is over and cannot be taken back.
    pub const GONE: u16 = 4004;
    /// The client sent something malformed, too large or too often.
    pub const ABUSE: u16 = 4005;
    /// This server is draining, or the run is gone with its server. A new run may start at once.
    pub const MOVED: u16 = 4006;
    /// Nobody is at the controls: a whole run had no input, or the client has long been silent.
    pub const IDLE: u16 = 4007;
}

/// The side of a game that is the client of a server. Its `update` then predicts the player and plays
/// back what the server has sent. An outcome may give way to a new run, when the server starts one.
pub trait Remote {
    /// The version of its messages, which the server must share.
    fn protocol(&self) -> u32;
    /// Gives up the local game, to wait for the server's.
    fn connect(&mut self);
    /// Returns false once the server has sent something that cannot be read.
    fn receive(&mut self, message: Vec<u8>) -> bool;
    /// The next message for the server, or nothing if it is empty.
    fn outgoing(&mut self) -> Vec<u8>;
    /// Nothing more will come. The run ends as it stands.
    fn disconnect(&mut self);
}
