//! Two real windows on a LAN of their own: two network namespaces, joined by a virtual cable.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::{
    desktop::{Desktop, GAME, Process, take_turn},
    real_window::point,
};

/// A network namespace, which lasts as long as the process that holds it.
struct Computer(Process);

impl Computer {
    /// Starts a namespace. `unshare` is a command line that ends with the `unshare` program's
    /// options. Returns `None` if the system does not allow namespaces.
    fn start(unshare: &mut Command) -> Option<Self> {
        let holder = unshare
            .args(["sh", "-c", "echo ready && exec cat"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut holder = Process(holder.spawn().ok()?);
        BufReader::new(holder.0.stdout.take()?)
            .lines()
            .next()
            .map(|_| Self(holder))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args([
            "--target",
            &self.0.0.id().to_string(),
            "--user",
            "--net",
            "--preserve-credentials",
            program,
        ]);
        command
    }

    fn run(&self, script: &str) {
        assert!(
            self.command("sh")
                .args(["-ec", &format!("PATH=$PATH:/usr/sbin:/sbin; {script}")])
                .status()
                .unwrap()
                .success(),
            "{script}"
        );
    }

    /// The number of open internet sockets in the namespace.
    fn sockets(&self) -> usize {
        let table = |name| {
            fs::read_to_string(format!("/proc/{}/net/{name}", self.0.0.id())).unwrap_or_default()
        };
        ["tcp", "tcp6", "udp", "udp6"]
            .map(|name| table(name).lines().skip(1).count())
            .iter()
            .sum()
    }
}

fn lan() -> Option<[Computer; 2]> {
    let first = Computer::start(Command::new("unshare").args(["--map-root-user", "--net"]))?;
    let second = Computer::start(first.command("unshare").arg("--net"))?;
    first.run(&format!(
        "ip link add cable type veth peer name cable netns {}",
        second.0.0.id()
    ));
    for (computer, number) in [(&first, 1), (&second, 2)] {
        computer.run(&format!(
            "ip addr add 192.0.2.{number}/24 dev cable; ip link set lo up; ip link set cable up"
        ));
    }
    Some([first, second])
}

impl Desktop {
    #[track_caller]
    fn until_logged(&self, text: &str) {
        self.until(text, || self.log().contains(text));
    }
}

#[test]
fn two_windows_find_each_other_play_and_chat() {
    let _turn = take_turn();
    let Some(computers) = lan() else {
        assert!(
            env::var_os("CI").is_none(),
            "CI has to allow network namespaces"
        );
        return eprintln!("skipped: this system does not let a user make network namespaces");
    };
    let [host, guest] = computers
        .each_ref()
        .map(|computer| Desktop::start_with(computer.command(GAME), "", 1.0));
    assert_eq!(computers.each_ref().map(Computer::sockets), [0, 0]);

    host.xdotool("key n h");
    host.until_logged("screen: Lobby");
    host.xdotool("key c");
    host.until_logged("screen: Room");
    guest.xdotool("key n");
    // Chooses the first host, and then that host's first room. Each appears on the screen a moment
    // after it is discovered.
    guest.until("the game has started", || {
        guest.xdotool("key 1 sleep 0.2");
        host.log().contains("Started")
    });
    guest.until("the guest has a seat at the host's address", || {
        guest.file("online.ron").contains("ws://192.0.2.1:5577/")
    });

    guest.until_still();
    guest.xdotool("key c");
    guest.until_logged("a text field has the keyboard");
    guest.xdotool("type hello");
    guest.xdotool("key Return");
    host.until_logged("Said { text: \"hello\" }");

    for (name, window) in "h8 a1 h9 a3 h10 a5 h11 a7 h12"
        .split(' ')
        .zip([&host, &guest].into_iter().cycle())
    {
        window.click([point(name)]);
        [&host, &guest]
            .iter()
            .for_each(|window| window.until_logged(&format!("Place({name})")));
    }
    guest.until("the host's last stone shows on the guest's board", || {
        guest.color(point("h12") + 0.25)[0] < 70
    });
    assert_eq!(
        fs::read_dir(host.folder().join("hosted/games"))
            .unwrap()
            .count(),
        1
    );
}
