//! A headless Chromium at the size of a phone, which `driver.js` drives.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    sync::Once,
};

use lian_net::Address;
use serde_json::{Value, json};

/// A browser with nothing stored.
pub struct Phone {
    driver: Child,
    answers: BufReader<ChildStdout>,
}

impl Phone {
    fn start() -> Self {
        static INSTALL: Once = Once::new();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/page-tools");
        INSTALL.call_once(|| assert!(Command::new(script).status().unwrap().success()));
        let mut driver = Command::new("node")
            .arg(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/net/page/driver.js"
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("scripts/test installs Node.js");
        let answers = BufReader::new(driver.stdout.take().unwrap());
        Self { driver, answers }
    }

    /// Follows the link to a server or one of its rooms, and types a name.
    pub fn join(address: &Address, code: Option<&str>, name: &str) -> Self {
        let mut phone = Self::start();
        phone.run("open", &address.guest_link(code));
        phone.run_with("type", "Your name", name);
        phone
    }

    #[track_caller]
    pub fn run(&mut self, command: &str, argument: &str) -> Value {
        self.run_with(command, argument, "")
    }

    /// Fails if the command does, or if anything has gone wrong in the page.
    #[track_caller]
    pub fn run_with(&mut self, command: &str, first: &str, second: &str) -> Value {
        writeln!(
            self.driver.stdin.as_mut().unwrap(),
            "{}",
            json!([command, first, second])
        )
        .unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        let answer: Value =
            serde_json::from_str(&line).expect("scripts/test installs the browser and its driver");
        assert_eq!(answer["faults"], json!([]), "{command} {first}");
        answer["value"].clone()
    }
}

impl Drop for Phone {
    fn drop(&mut self) {
        // The end of its input makes the driver close the browser.
        self.driver.stdin.take();
        _ = self.driver.wait();
    }
}
