//! The workbench's server. Its page is tested in a browser, under `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::*;

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    fn start(desk: &Desk) -> Self {
        let mut child = desk.command("serve --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let first_line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { host: first_line.split('/').nth(2).unwrap().to_owned(), child }
    }

    fn send(&self, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "{headers}\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream.write_all(format!("POST /api/ask HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn request(&self, headers: &str, body: &str) -> (String, String) {
        let mut answer = String::new();
        self.send(headers, body).read_to_string(&mut answer).unwrap();
        (answer[9..12].to_owned(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn ask(&self, text: &str, sets: &[&str], question: Value) -> Value {
        let (status, answer) = self.request(&format!("Host: {}", self.host), &body(text, sets, question));
        assert_eq!(status, "200", "{answer}");
        serde_json::from_str(&answer).unwrap()
    }
}

fn body(text: &str, sets: &[&str], question: Value) -> String {
    json!({ "sketch": { "name": "my battle", "text": text, "sets": sets }, "seed": 7, "question": question })
        .to_string()
}

#[test]
fn every_answer_equals_the_command_line_that_it_shows() {
    let desk = Desk::new();
    let (server, ridge) = (Server::start(&desk), desk.ok("list scenarios ridge"));
    let edited = ridge.replace("turns = 12", "turns = 9");
    let file = server.ask(&edited, &[], json!({ "kind": "field" }))["file"].clone();
    desk.write(file.as_str().unwrap(), &edited);
    for text in [&ridge, &edited] {
        for question in [
            json!({ "kind": "odds" }),
            json!({ "kind": "run", "count": 300, "rough": false }),
            json!({ "kind": "compare", "count": 100, "army": "2", "varies": "plans" }),
            json!({ "kind": "campaign", "count": 20, "length": 3, "built_in": null }),
            json!({ "kind": "campaign", "count": 10, "length": 1, "built_in": "succession" }),
            json!({ "kind": "battle", "number": 5, "what_if": ["1", "Prince Otto"] }),
        ] {
            let answer =
                server.ask(text, &["rules.character_table=[brash, unsure]", "army.1.brigade.2.rating=2"], question);
            let command = answer["command"].as_str().unwrap_or_else(|| panic!("{answer}"));
            assert_eq!(answer["tables"][0]["csv"], desk.ok(&format!("{command} --format csv --no-files")), "{command}");
        }
    }
    assert_eq!(desk.files(".").len(), 1, "the server wrote a file");
}

#[test]
fn it_listens_on_loopback_and_answers_only_its_own_page() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    let (port, question) = (server.host.strip_prefix("127.0.0.1:").unwrap(), body("", &[], json!({ "kind": "field" })));
    for (headers, status) in [
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), "200"),
        (format!("Host: example.invalid:{port}"), "403"),
        (format!("Host: localhost.example.invalid:{port}"), "403"),
        (format!("Host: localhost:{port}\r\nOrigin: http://example.invalid"), "403"),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:1"), "403"),
        (format!("Host: localhost:{port}\r\nOrigin: null"), "403"),
    ] {
        assert_eq!(server.request(&headers, &question).0, status, "{headers}");
    }
    assert_has(&desk.expect(1, &format!("serve --port {port}")).1, &["is in use", "--port"]);
}

#[test]
fn it_reads_no_path_and_bounds_its_input() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies silent"));
    let (server, ridge) = (Server::start(&desk), desk.ok("list scenarios ridge"));
    let cause =
        |text: &str, sets: &[&str], question| server.ask(text, sets, question)["problems"][0]["cause"].to_string();
    let field = || json!({ "kind": "field" });
    assert_has(&cause(&ridge.replace("\"shrewd\"", "\"mine.toml\""), &[], field()), &["reads no files"]);
    assert_has(&cause(&ridge, &["army.1.strategy=mine.toml"], field()), &["reads no files"]);
    assert_has(
        &cause(&ridge, &[], json!({ "kind": "campaign", "count": 1, "length": 1, "built_in": "mine.toml" })),
        &["reads no files"],
    );
    assert_has(
        &cause(&ridge, &[], json!({ "kind": "run", "count": 1_000_000_001, "rough": true })),
        &["the count cannot be"],
    );
    assert_has(&cause(&" ".repeat((1 << 20) + 1), &[], field()), &["over the limit"]);
    // One byte too many, so that the server has read it all when it refuses.
    assert_eq!(server.request(&format!("Host: {}", server.host), &" ".repeat((4 << 20) + 1)).0, "413");
    let slip = server.ask(&ridge.replace("turns = 12", "turns = 0"), &[], field());
    assert_eq!(slip["problems"][0]["line"], 4);
}
