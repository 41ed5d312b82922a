//! What happens when the system refuses to start a thread. The tests cause that by asking for a
//! stack that is too large.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

use std::{env, fs, process::Command};

use lian_net::{Client, Connection, ErrorCode, Event, Failure, Request};

use crate::{
    Guest, ask, code_of,
    program::{Program, refusal},
    races,
};

const STACK: &str = "RUST_MIN_STACK";
const TOO_LARGE: &str = "1152921504606846976";

#[test]
fn a_server_with_no_thread_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut without_saving = Program::command_with_home(folder.path(), "127.0.0.1:0");
    without_saving.arg("--no-save");
    for mut command in [
        Program::command(folder.path(), "127.0.0.1:0"),
        without_saving,
    ] {
        command.env(STACK, TOO_LARGE);
        assert!(refusal(command).contains("cannot start a thread"));
    }
}

#[tokio::test]
async fn a_server_that_runs_out_of_threads_deals_its_races_and_refuses_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (first, level) = (
        Program::start(folder.path()),
        r#"layout: ["********"], kinds: 4"#,
    );
    let ann = Guest::enter(&first.1, "Ann", races::create(level)).await;
    drop(first);

    // A server that has just started has no stack of a finished thread to reuse. Its memory is then
    // limited so that anything fits except a new stack.
    let mut command = Program::command(folder.path(), "127.0.0.1:0");
    command.env(STACK, (1 << 30).to_string());
    let server = Program::run(command, folder.path());
    let sizes = fs::read_to_string(format!("/proc/{}/statm", server.0.id())).unwrap();
    let pages: u64 = sizes.split(' ').next().unwrap().parse().unwrap();
    server.limit(rlimit::Resource::AS, pages * 4096 + (512 << 20));
    let refused = ask(&server.1, races::create(level)).await;
    assert_eq!(code_of(refused), Some(ErrorCode::ServerFull));

    let mut ann = Guest::enter(&server.1, "Ann", ann.ticket.request()).await;
    let mut bo = Guest::enter(&server.1, "Bo", ann.join_request(false)).await;
    ann.request(Request::Ready).await.unwrap();
    bo.request(Request::Ready).await.unwrap();
    let dealt = ann.until(|event| matches!(event, Event::Dealt { .. }));
    dealt.await.unwrap();
}

/// The test runs itself again, in a process that can start no thread.
#[tokio::test]
async fn a_client_with_no_thread_says_so() {
    if env::var(STACK).as_deref() != Ok(TOO_LARGE) {
        let output = Command::new(env::current_exe().unwrap())
            .args(["a_client_with_no_thread_says_so", "--test-threads=1"])
            .env(STACK, TOO_LARGE)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let address = format!("localhost:{port}").parse().unwrap();
    let failure = Connection::open(&address, "Ann").await.unwrap_err();
    assert!(
        matches!(failure, Failure::Unreachable(cause) if cause.contains("cannot start a thread"))
    );
    assert!(Client::start(address, "Ann".into(), None, || {}).is_err());
}
