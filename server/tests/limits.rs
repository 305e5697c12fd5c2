//! The real binary on loopback, with clients that break its limits beside one that keeps them.

use futures_util::{SinkExt, StreamExt};
use jogcade::online::{Guest, PROTOCOL, close};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    process: Child,
    address: String,
    _folder: TempDir,
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let folder = TempDir::new().unwrap();
        let mut process = Command::new(env!("CARGO_BIN_EXE_jogcade-server"))
            .args(["--port", "0", "--log", "error"])
            .args(flags)
            .current_dir(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let greeting = lines.next().unwrap().unwrap();
        let address = greeting.split('/').nth(2).unwrap().to_owned();
        Server { process, address, _folder: folder }
    }

    async fn open(&self, first: Message) -> Socket {
        let (mut socket, _) =
            connect_async(format!("ws://{}/api/play", self.address)).await.unwrap();
        socket.send(first).await.unwrap();
        socket
    }

    /// Returns once the server has begun to send the game.
    async fn join(&self, changes: Value) -> (Socket, Guest) {
        let (mut socket, mut guest) = (self.open(hello(changes)).await, Guest::new(0));
        play(&mut socket, &mut guest, 1).await;
        (socket, guest)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn hello(changes: Value) -> Message {
    let mut hello = json!({
        "version": PROTOCOL, "token": "0".repeat(32), "ticket": 0, "resume": false, "name": "ANN",
    });
    hello.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    Message::text(hello.to_string())
}

/// Each update builds on the last, so this fails if the server has skipped or spoilt one.
async fn play(socket: &mut Socket, guest: &mut Guest, updates: u32) {
    let mut received = 0;
    while received < updates {
        match timeout(PATIENCE, socket.next()).await.unwrap().unwrap().unwrap() {
            Message::Binary(update) => {
                assert!(guest.receive(update.into()));
                (0..3).for_each(|_| drop(guest.play(false)));
                received += 1;
            }
            Message::Close(frame) => panic!("closed: {frame:?}"),
            _ => {}
        }
    }
}

/// Reads to the end, and returns the close code, unless the connection was simply cut.
async fn ending(mut socket: Socket) -> Option<u16> {
    loop {
        match timeout(PATIENCE, socket.next()).await.unwrap() {
            Some(Ok(Message::Close(frame))) => return frame.map(|frame| frame.code.into()),
            Some(Ok(_)) => {}
            _ => return None,
        }
    }
}

#[tokio::test]
async fn malformed_oversized_and_flooding_clients_are_cut_off_and_the_rest_play_on() {
    let server = Server::start(&[]);
    let (mut bystander, mut guest) = server.join(json!({})).await;
    let offences = [
        vec![Message::binary(vec![9, 9, 9])],
        vec![Message::binary(vec![0, 1, 0xFF])],
        vec![Message::text(r#"{"name":"BEN","score":999999}"#)],
        vec![Message::binary(vec![0; 1025])],
        vec![Message::binary(vec![0, 1, 0]); 2000],
        vec![Message::text(r#"{"name":"BEN"}"#); 100],
    ];
    for (ticket, messages) in (1..).zip(offences) {
        let (mut socket, _) = server.join(json!({ "ticket": ticket })).await;
        for message in messages {
            socket.feed(message).await.unwrap();
        }
        socket.flush().await.unwrap();
        assert_eq!(ending(socket).await, Some(close::ABUSE), "offence {ticket}");
        play(&mut bystander, &mut guest, 4).await;
    }
}

#[tokio::test]
async fn a_bad_greeting_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    for (greeting, code) in [
        (Message::text("hello"), close::ABUSE),
        (Message::binary(vec![0, 1]), close::ABUSE),
        (hello(json!({ "token": "ANN" })), close::ABUSE),
        (hello(json!({ "room": "r".repeat(33) })), close::ABUSE),
        (Message::text(r#"{"version":999}"#), close::VERSION),
        (hello(json!({ "resume": true })), close::GONE),
    ] {
        assert_eq!(ending(server.open(greeting.clone()).await).await, Some(code), "{greeting}");
    }
}

#[tokio::test]
async fn rooms_and_their_places_run_out_and_an_empty_room_makes_way() {
    let server = Server::start(&["--max-rooms", "1", "--room-size", "2"]);
    let room = |name| json!({ "room": name });
    let players = [server.join(room("a")).await, server.join(room("a")).await];
    for name in ["a", "b"] {
        assert_eq!(ending(server.open(hello(room(name))).await).await, Some(close::FULL));
    }
    for (mut socket, _) in players {
        socket.send(Message::text("an offence ends a run at once")).await.unwrap();
        ending(socket).await;
    }
    let admitted = async {
        while !server
            .open(hello(room("b")))
            .await
            .any(async |m| m.is_ok_and(|m| m.is_binary()))
            .await
        {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, admitted).await.unwrap();
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let server = Server::start(&[]);
    let (mut bystander, mut guest) = server.join(json!({})).await;
    let (sleeper, _) = server.join(json!({ "ticket": 1 })).await;
    // Twelve seconds of the server's own time, which is past two of its pings.
    play(&mut bystander, &mut guest, 240).await;
    assert_eq!(ending(sleeper).await, None);
}

#[tokio::test]
async fn a_long_name_is_cut_before_anyone_sees_it() {
    let server = Server::start(&["--room-size", "2"]);
    let _other = server.join(json!({ "name": "\u{202E}あ".repeat(40) })).await;
    let (mut socket, mut guest) = server.join(json!({ "token": "1".repeat(32) })).await;
    play(&mut socket, &mut guest, 30).await;
    assert!(guest.names().contains(&&*"あ".repeat(16)), "{:?}", guest.names());
}
