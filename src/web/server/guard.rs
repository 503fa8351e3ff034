//! Keeps other web sites from using the workbench through the designer's browser.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

/// A foreign `Host` is a site whose name was pointed at this machine, and a foreign `Origin` is a site's own script.
pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |authority: &str| {
        let (host, stated) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        ["127.0.0.1", "localhost"].iter().any(|ours| host.eq_ignore_ascii_case(ours)) && stated == port.to_string()
    };
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default()));
    let origin_is_ours = origin.is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours));
    if !host.is_some_and(is_ours) || !origin_is_ours {
        return (
            StatusCode::FORBIDDEN,
            format!("The workbench answers only its own page, at http://127.0.0.1:{port}/"),
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
