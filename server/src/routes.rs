//! Everything that the server answers over HTTP.

use crate::connection::{self, LARGEST_MESSAGE};
use crate::lobby::Lobby;
use crate::options::Options;
use crate::recorder::Recorder;
use axum::Router;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use jogcade::online::close;
use std::sync::Arc;
use tower_http::services::ServeDir;
use tracing::info;

/// The tag by which the page learns that it has a server, without one and with this one.
const NO_SERVER: &str = r#"name="jogcade-server" content="""#;
const THIS_SERVER: &str = r#"name="jogcade-server" content="./""#;
const JSON: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];

struct Server {
    options: Options,
    lobby: Arc<Lobby>,
    recorder: Recorder,
}

pub fn app(options: Options, lobby: Arc<Lobby>, recorder: Recorder) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/index.html", get(page))
        .route("/healthz", get(health))
        .route("/api/rankings", get(rankings))
        .route("/api/play", get(play))
        .fallback_service(ServeDir::new(&options.site))
        .layer(map_response(with_common_headers))
        .with_state(Arc::new(Server { options, lobby, recorder }))
}

/// All that is served is public, and any site may embed the module. Only playing is restricted.
async fn with_common_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn page(State(server): State<Arc<Server>>) -> Response {
    match tokio::fs::read_to_string(server.options.site.join("index.html")).await {
        Ok(page) => Html(page.replace(NO_SERVER, THIS_SERVER)).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "The site is missing. Build it, or set --site.\n")
            .into_response(),
    }
}

async fn health(State(server): State<Arc<Server>>) -> impl IntoResponse {
    let (rooms, players) = server.lobby.census();
    let failing = server.recorder.is_failing();
    let status = if failing { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::OK };
    (status, JSON, serde_json::json!({ "rooms": rooms, "players": players }).to_string())
}

async fn rankings(State(server): State<Arc<Server>>) -> impl IntoResponse {
    (JSON, server.recorder.rankings())
}

/// A page cannot see why an upgrade failed, so even a refusal is upgraded, and closed with a code.
async fn play(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let welcome = is_welcome(&headers, &server.options.allow_origin);
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    upgrade.read_buffer_size(2 * LARGEST_MESSAGE).on_upgrade(async move |socket| {
        if !welcome {
            info!(origin = ?headers[header::ORIGIN], "refused a page that --allow-origin omits");
            connection::refuse(socket, close::ORIGIN).await;
        } else if let Some(_permit) = server.lobby.permit() {
            connection::serve(socket, &server.lobby).await;
        } else {
            connection::refuse(socket, close::FULL).await;
        }
    })
}

/// The server's own page is always welcome, and so is a client that is not a page at all.
fn is_welcome(headers: &HeaderMap, allowed: &[String]) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(origin) = text(header::ORIGIN) else { return true };
    origin.split_once("://").is_some_and(|(_, host)| Some(host) == text(header::HOST))
        || allowed.iter().any(|allowed| allowed == "*" || allowed == origin)
}
