//! Requests to one server, one at a time, with the waits that it asks for.

use std::{
    fmt::{self, Display},
    io::Read,
    net::IpAddr,
    sync::Arc,
    time::Duration,
};

use ureq::{
    Agent, Body,
    http::{HeaderValue, Response, StatusCode, Uri, header},
    tls::TlsConfig,
};

use crate::{Account, Error, Site, run::Run};

const MOST_REDIRECTS: usize = 5;
const MOST_WAITS: usize = 3;
/// After a 429 that names no time. Lichess asks for a whole minute.
const USUAL_WAIT: Duration = Duration::from_secs(60);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
/// How much is read of a reply that only explains a refusal.
const EXPLANATION_BYTES: u64 = 64 << 10;
const EXPLANATION_CHARS: usize = 200;

/// A Lichess token, which is never shown.
#[derive(Clone)]
pub(crate) struct Token(pub(crate) String);

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// A scheme, a host and a port, and perhaps a folder that the site's paths are in.
#[derive(Clone, Debug)]
pub(crate) struct Server(Uri);

impl Server {
    pub(crate) fn parse(url: &str) -> Result<Server, Error> {
        let is_plain = |uri: &Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.host().is_some_and(|host| !host.is_empty())
                && !url.contains(['@', '?', '#'])
        };
        let advice =
            || Error::Invalid("write the server as https://HOST or http://HOST:PORT".into());
        url.trim().parse().ok().filter(is_plain).map(Server).ok_or_else(advice)
    }

    /// The address of one of the site's paths.
    pub(crate) fn url(&self, path: &str) -> String {
        format!("{}{path}", self.0.to_string().trim_end_matches('/'))
    }

    /// Whether the address is on this server.
    pub(crate) fn holds(&self, url: &str) -> bool {
        let origin = |uri: &Uri| {
            let usual_port = if uri.scheme_str()? == "https" { 443 } else { 80 };
            Some((
                uri.scheme()?.clone(),
                uri.host()?.to_ascii_lowercase(),
                uri.port_u16().unwrap_or(usual_port),
            ))
        };
        url.parse().is_ok_and(|uri: Uri| {
            origin(&uri) == origin(&self.0)
                && uri.authority().is_some_and(|it| !it.as_str().contains('@'))
        })
    }

    fn is_this_machine(&self) -> bool {
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    /// Whether nobody on the way can read what is sent.
    pub(crate) fn is_private(&self) -> bool {
        self.0.scheme_str() == Some("https") || self.is_this_machine()
    }

    /// Where a `Location` leads from `url`.
    fn resolve(&self, url: &str, location: &str) -> String {
        let scheme = self.0.scheme_str().unwrap_or_default();
        let before_query = url.split('?').next().unwrap_or(url);
        match location.as_bytes() {
            [b'/', b'/', ..] => format!("{scheme}:{location}"),
            [b'/', ..] => format!("{scheme}://{self}{location}"),
            [b'?', ..] => format!("{before_query}{location}"),
            _ if location.contains("://") => location.into(),
            _ => format!("{}/{location}", before_query.rsplit_once('/').unwrap_or_default().0),
        }
    }
}

/// The host, with its port if that was given.
impl Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.authority().map_or("", |authority| authority.as_str()))
    }
}

pub(crate) struct Client {
    pub(crate) server: Server,
    agent: Agent,
    token: Option<Token>,
}

impl Client {
    pub(crate) fn new(
        account: &Account,
        server: Server,
        token: Option<Token>,
        timeout: Duration,
    ) -> Result<Client, Error> {
        if token.as_ref().is_some_and(|token| !token.0.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err(Error::Invalid(
                "the Lichess token has a character that no token has".into(),
            ));
        }
        // Chess.com refuses a program that gives no contact, and takes a user name as one.
        let mut contact = "+https://docs.rs/tabiya-download".to_owned();
        if account.site == Site::ChessCom {
            contact += &format!("; username: {}", account.segment());
        }
        #[allow(deprecated, reason = "the provider that replaces it takes minutes of C to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = Agent::config_builder()
            .user_agent(format!("Tabiya/{} ({contact})", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_send_request(Some(timeout))
            .timeout_recv_response(Some(timeout))
            .timeout_per_read(Some(timeout));
        if server.is_this_machine() {
            config = config.proxy(None);
        }
        Ok(Client { server, agent: config.build().new_agent(), token })
    }

    /// The reply, once the redirects are followed and the waits are over.
    pub(crate) fn get(
        &self,
        url: &str,
        headers: &[(&str, &str)],
        run: &mut Run,
    ) -> Result<Response<Body>, Error> {
        let (mut url, mut redirects, mut waits) = (url.to_owned(), 0, 0);
        loop {
            let mut request = self.agent.get(&url);
            for &(name, value) in headers {
                request = request.header(name, value);
            }
            if let Some(Token(token)) = &self.token {
                request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
            }
            let reply = request
                .call()
                .map_err(|error| self.fault(format_args!("cannot be reached: {error}")))?;
            let text_of = |name| {
                reply.headers().get(name).and_then(|value: &HeaderValue| value.to_str().ok())
            };
            if let Some(location) =
                text_of(header::LOCATION).filter(|_| reply.status().is_redirection())
            {
                url = self.server.resolve(&url, location);
                redirects += 1;
                if !self.server.holds(&url) {
                    let place = url.split('?').next().unwrap_or_default();
                    return Err(self.fault(format_args!(
                        "redirects to another server, which is not followed: {place}"
                    )));
                } else if redirects > MOST_REDIRECTS {
                    return Err(
                        self.fault(format_args!("redirects more than {MOST_REDIRECTS} times"))
                    );
                }
            } else if reply.status() == StatusCode::TOO_MANY_REQUESTS {
                let seconds =
                    text_of(header::RETRY_AFTER).and_then(|text| text.trim().parse().ok());
                let wait = seconds.map_or(USUAL_WAIT, Duration::from_secs);
                waits += 1;
                if waits > MOST_WAITS || wait > LONGEST_WAIT {
                    return Err(self.fault("has had too many requests; try again later"));
                }
                drop(reply);
                run.wait(wait)?;
            } else {
                return Ok(reply);
            }
        }
    }

    /// The error for a reply with a status that was not expected.
    pub(crate) fn refusal(&self, reply: Response<Body>) -> Error {
        let (status, mut body) = (reply.status(), Vec::new());
        _ = reply.into_body().into_reader().take(EXPLANATION_BYTES).read_to_end(&mut body);
        let json: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        let mut text = format!("answered {status}");
        if let Some(reason) = json["error"].as_str().or(json["message"].as_str()) {
            text += &format!(
                ": {}",
                self.harmless(reason).chars().take(EXPLANATION_CHARS).collect::<String>()
            );
        }
        if status == StatusCode::UNAUTHORIZED {
            text += "; Lichess takes a valid token from LICHESS_TOKEN";
        }
        self.fault(text)
    }

    /// An error that says what the server does.
    pub(crate) fn fault(&self, what: impl Display) -> Error {
        Error::Site(self.harmless(&format!("{} {what}", self.server)))
    }

    /// A text that may quote the server: on one line, and without the token.
    fn harmless(&self, text: &str) -> String {
        let text = text.replace(char::is_control, " ");
        self.token.iter().fold(text, |text, Token(token)| text.replace(token, "[token]"))
    }
}
