//! The second listener, which serves guests the page and the tables that they are invited to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, Uri};
use axum::middleware::{Next, from_fn, map_response};
use axum::response::Response;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::work::Worker;
use super::{guard, page};
use crate::api;
use crate::problem::Problem;

/// Two for each of 250 guests. With the host's own, that stays under the usual limit of 1,024 open files.
const MAX_CONNECTIONS: usize = 500;
const MAX_HEAD_BYTES: usize = 16 << 10;
const TIME_FOR_A_HEAD: Duration = Duration::from_secs(10);
const TIME_FOR_A_REQUEST: Duration = Duration::from_secs(30);
/// This also frees a connection that has stopped reading. The page connects again by itself.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);
const MAX_URL_LENGTH: usize = 500;

/// The address that guests' links start with, which ends in a slash.
pub(crate) fn url(address: SocketAddr, public_url: Option<&str>) -> io::Result<String> {
    let Some(typed) = public_url.map(str::trim) else {
        let ip = if address.ip().is_unspecified() { address_on_the_network() } else { address.ip() };
        return Ok(format!("http://{}/", SocketAddr::new(ip, address.port())));
    };
    let is_plain = |url: &Uri| matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some();
    if typed.len() > MAX_URL_LENGTH
        || typed.contains(['?', '#'])
        || !typed.parse().is_ok_and(|url| is_plain(&url))
    {
        let cause = "the public URL must look like https://example.org/fogbound/, with no ? or # in it";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    Ok(format!("{}/", typed.trim_end_matches('/')))
}

/// A home network's address is preferred, as the others are often a container's or a VPN's.
fn address_on_the_network() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let addresses = interfaces.filter(|own| !own.is_loopback() && !own.is_link_local()).map(|own| own.ip());
    let rank =
        |ip: &IpAddr| ["192.168.", "10.", ""].iter().position(|start| ip.to_string().starts_with(start));
    addresses.filter(IpAddr::is_ipv4).min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST.into())
}

async fn in_time(request: Request, next: Next) -> Result<Response, Problem> {
    let answer = timeout(TIME_FOR_A_REQUEST, next.run(request)).await;
    answer.map_err(|_| Problem::new(StatusCode::REQUEST_TIMEOUT, "that took too long; try again"))
}

/// Any host name is answered, as a tunnel may use its own. Another site gains nothing by that: it has no token.
fn routes(worker: Worker) -> Router {
    let table = api::table_routes::<Worker>(|service, pass| service.guest(pass));
    Router::new()
        .nest("/api", api::finished(super::live(table, &worker), worker))
        .merge(page::guest_routes())
        .layer(from_fn(in_time))
        .layer(map_response(guard::with_safe_headers))
}

/// Further connections wait until one has closed.
pub(crate) async fn serve(listener: TcpListener, worker: Worker) {
    let (routes, places) = (routes(worker.for_guests()), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The program has probably run out of files, and trying again at once would only spin.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIME_FOR_A_HEAD)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            let _ = timeout(LONGEST_CONNECTION, connection).await;
            drop(place);
        });
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_public_url_is_tidied_or_refused() {
        let url = |typed| super::url(([127, 0, 0, 1], 7365).into(), typed).ok();
        assert_eq!(url(None).unwrap(), "http://127.0.0.1:7365/");
        assert_eq!(url(Some(" https://example.org/play ")).unwrap(), "https://example.org/play/");
        for typed in
            ["example.org", "javascript:alert(1)", "https://example.org/#x", "https://a b/", "https://"]
        {
            assert_eq!(url(Some(typed)), None, "{typed}");
        }
    }
}
