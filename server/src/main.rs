//! Jogcade's optional server: FireSnake rooms, their shared rankings, and the site itself.
//!
//! `routes -> connection -> lobby -> room -> recorder -> database`

mod connection;
mod database;
mod lobby;
mod options;
mod recorder;
mod room;
mod routes;

use anyhow::Context;
use axum::serve::ListenerExt;
use clap::Parser;
use database::Database;
use lobby::Lobby;
use options::Options;
use recorder::Recorder;
use std::process::ExitCode;
use std::sync::Arc;
use tokio::net::TcpListener;
use tracing::info;

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    tracing_subscriber::fmt().with_max_level(options.log).with_writer(std::io::stderr).init();
    match serve(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(options: Options) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let listener = TcpListener::bind((options.host, options.port))
        .await
        .with_context(|| format!("Cannot listen on port {}. Try another --port", options.port))?;
    let database = Database::open(&options.database)
        .with_context(|| format!("Cannot use the database {}", options.database.display()))?;
    let (recorder, writing) = Recorder::start(database)?;
    let lobby = Arc::new(Lobby::new(&options, recorder.clone()));
    let app = routes::app(options, lobby.clone(), recorder.clone());

    let site = format!("http://{}/", listener.local_addr()?);
    println!("Jogcade is at {site} (Ctrl+C stops it)");
    println!("  Quick play:     {site}?game=snake&mode=online");
    println!("  A private room: {site}?game=snake&mode=online&room=any-name");
    // Updates are small and urgent. A socket that refuses this is about to fail anyway.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::select! {
        served = axum::serve(listener, app) => served?,
        () = stop => {}
    }

    info!("stopping");
    lobby.close().await;
    recorder.finish();
    writing.await?
}

fn random() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}

/// Listens from the call on, so that a signal is never missed.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
