//! A server on 127.0.0.1 that answers as a test says.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

/// A request's line and headers.
#[derive(Clone, Debug)]
pub(crate) struct Request(pub(crate) Vec<String>);

impl Request {
    pub(crate) fn target(&self) -> &str {
        self.0[0].split(' ').nth(1).unwrap()
    }

    pub(crate) fn path(&self) -> &str {
        self.target().split('?').next().unwrap()
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&str> {
        self.target().split(['?', '&']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        let mut fields = self.0.iter().filter_map(|line| line.split_once(": "));
        fields.find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

/// Ends a reply that is to be followed by silence.
pub(crate) const STALL: &str = "<stall>";

pub(crate) fn reply(status: u16, headers: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub(crate) struct StandIn {
    pub(crate) url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl StandIn {
    pub(crate) fn start(mut answer: impl FnMut(&Request) -> String + Send + 'static) -> StandIn {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let request = Request(lines.take_while(|line| !line.is_empty()).collect());
                log.lock().unwrap().push(request.clone());
                let text = answer(&request);
                _ = stream.write_all(text.trim_end_matches(STALL).as_bytes());
                if text.ends_with(STALL) {
                    thread::sleep(Duration::from_secs(60));
                }
            }
        });
        StandIn { url, requests }
    }

    /// The requests since the last call.
    pub(crate) fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}
