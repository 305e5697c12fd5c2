//! The command line.

use axum::http::Uri;
use clap::{Parser, value_parser};
use jogcade::online::MOST_PLACES;
use std::net::IpAddr;
use std::path::PathBuf;

/// Serves Jogcade, with FireSnake online and its shared rankings.
#[derive(Parser)]
#[command(version)]
pub struct Options {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, default_value = "127.0.0.1")]
    pub host: IpAddr,
    /// 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// The SQLite file of the rankings, which is made if it is missing
    #[arg(long, value_name = "FILE", default_value = "jogcade.sqlite")]
    pub database: PathBuf,
    /// The built site
    #[arg(long, value_name = "FOLDER", default_value = "dist")]
    pub site: PathBuf,
    /// Another site whose embeds may play here, such as https://example.com, or * for any; repeatable
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    pub allow_origin: Vec<String>,
    /// The most players in a room; the arena is sized to match, and bots fill it
    #[arg(long, value_name = "COUNT", default_value_t = 16, value_parser = value_parser!(u32).range(2..=MOST_PLACES.into()))]
    pub room_size: u32,
    /// The most rooms at once
    #[arg(long, value_name = "COUNT", default_value_t = 64, value_parser = value_parser!(u16).range(1..))]
    pub max_rooms: u16,
    /// The most WebSockets at once
    #[arg(long, value_name = "COUNT", default_value_t = 400, value_parser = value_parser!(u16).range(1..))]
    pub max_connections: u16,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
}

/// As a browser would write it in an `Origin` header.
fn origin(given: &str) -> Result<String, &'static str> {
    let origin = given.trim_end_matches('/').to_ascii_lowercase();
    let uri = origin.parse::<Uri>().unwrap_or_default();
    match (uri.scheme_str(), uri.host(), uri.port_u16()) {
        _ if origin == "*" => Ok(origin),
        _ if uri.path_and_query().is_some_and(|path| path != "/") => Err(NOT_AN_ORIGIN),
        (Some(scheme @ "http"), Some(host), Some(80))
        | (Some(scheme @ "https"), Some(host), Some(443)) => Ok(format!("{scheme}://{host}")),
        (Some("http" | "https"), Some(_), _) => Ok(origin),
        _ => Err(NOT_AN_ORIGIN),
    }
}

const NOT_AN_ORIGIN: &str =
    "an origin is a scheme and a host with no path, as in https://example.com";

#[cfg(test)]
mod tests {
    use super::origin;

    #[test]
    fn an_origin_is_put_as_a_browser_puts_it() {
        assert_eq!(origin("HTTPS://Club.Example:443/").unwrap(), "https://club.example");
        assert_eq!(origin("http://club.example:81").unwrap(), "http://club.example:81");
        for wrong in ["club.example", "https://club.example/page", "ftp://club.example", ""] {
            assert!(origin(wrong).is_err(), "{wrong}");
        }
    }
}
