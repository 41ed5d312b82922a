//! The settings that a manager sends with `INFO`, and the search limits that follow from them.

use std::{num::NonZeroUsize, time::Duration};

use lian_gomoku::Rule;

use crate::{Engine, Limits, threads::cores};

/// The memory that the program needs without its transposition table, and that each thread needs.
const PROGRAM_BYTES: usize = 10 << 20;
const THREAD_BYTES: usize = 1 << 20;
/// The nodes to search when the manager wants a move at once.
const INSTANT_NODES: u64 = 1000;

pub(super) struct Settings {
    /// The rule, or the manager's number for a rule that Lian does not play.
    pub(super) rule: Result<Rule, u64>,
    turn: Duration,
    /// The time for a whole game, where 0 is no limit.
    match_time: Option<Duration>,
    left: Option<Duration>,
    /// Whether the manager has sent `time_left` since the last move. If so, that time also applies
    /// to a new game.
    is_time_left_fresh: bool,
    memory: Option<usize>,
    threads: usize,
    nodes: Option<u64>,
    depth: Option<u32>,
    /// Whether to report each iteration of a search.
    pub(super) shows_detail: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Ok(Rule::Freestyle),
            turn: Duration::from_secs(5),
            match_time: None,
            left: None,
            is_time_left_fresh: false,
            memory: None,
            threads: 1,
            nodes: None,
            depth: None,
            shows_detail: false,
        }
    }
}

impl Settings {
    /// Ignores an unknown key, and a value that is not a number.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<i128>() else {
            return;
        };
        let number = number.clamp(0, u32::MAX as i128 * 1024) as u64;
        let (time, limit) = (
            Duration::from_millis(number),
            Some(number).filter(|&number| number > 0),
        );
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn = time,
            "timeout_match" => {
                self.match_time = Some(time);
                self.reset_clock();
            }
            "time_left" => (self.left, self.is_time_left_fresh) = (Some(time), true),
            "max_memory" => self.memory = limit.map(|bytes| bytes.try_into().unwrap_or(usize::MAX)),
            "show_detail" => self.shows_detail = number > 0,
            "thread_num" => self.threads = number.try_into().unwrap_or(usize::MAX),
            "max_node" => self.nodes = limit,
            "max_depth" => self.depth = limit.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            // The protocol defines a bit mask, where 4 is Renju. Yixin-Board sends 2 for Renju.
            "rule" => {
                self.rule = match number {
                    0 => Ok(Rule::Freestyle),
                    1 => Ok(Rule::Standard),
                    2 | 4 | 5 => Ok(Rule::Renju),
                    _ => Err(number),
                }
            }
            _ => {}
        }
    }

    pub(super) fn reset_clock(&mut self) {
        if !self.is_time_left_fresh {
            self.left = self.match_time.or(self.left);
        }
    }

    /// Deducts the time of a move, for a manager that does not send `time_left` before each move.
    pub(super) fn deduct_time(&mut self, spent: Duration) {
        self.is_time_left_fresh = false;
        self.left = self.left.map(|left| left.saturating_sub(spent));
    }

    pub(super) fn limits(&self) -> Limits {
        let mut limits = self
            .nodes
            .into_iter()
            .fold(Limits::default(), Limits::with_nodes);
        limits = self.depth.into_iter().fold(limits, Limits::with_depth);
        if let Some(left) = self
            .left
            .filter(|_| self.match_time != Some(Duration::ZERO))
        {
            limits = limits.with_clock(with_margin(left), Duration::ZERO);
        }
        match self.turn {
            Duration::ZERO if self.nodes.is_some() || self.depth.is_some() => limits,
            Duration::ZERO => limits.with_nodes(INSTANT_NODES),
            turn => limits.with_time(with_margin(turn)),
        }
    }

    /// The requested number of threads, limited by the cores and the memory. A request for 0 gives
    /// a thread for each core.
    pub(super) fn threads(&self) -> NonZeroUsize {
        let fitting = NonZeroUsize::new(self.max_table_bytes() / 2 / THREAD_BYTES);
        let asked = NonZeroUsize::new(self.threads).unwrap_or(NonZeroUsize::MAX);
        asked.min(cores()).min(fitting.unwrap_or(NonZeroUsize::MIN))
    }

    /// The size of transposition table for one turn.
    pub(super) fn table_bytes(&self) -> usize {
        let turn = self.limits().time.unwrap_or(Duration::from_secs(4));
        Engine::useful_memory(turn, self.threads()).min(self.max_table_bytes())
    }

    /// Half of the spare memory. The cache of likely moves and the threads have a quarter each.
    pub(super) fn max_table_bytes(&self) -> usize {
        self.memory.map_or(usize::MAX, |memory| {
            (memory.saturating_sub(PROGRAM_BYTES) / 2).max(1 << 16)
        })
    }
}

/// Leaves time for the answer to arrive.
fn with_margin(time: Duration) -> Duration {
    time.saturating_sub(Duration::from_millis(8) + (time / 50).min(Duration::from_millis(100)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time limit for a move after these steps. A step is an `INFO` key with its value,
    /// `START`, or `move`.
    fn time_after(steps: &[&str]) -> Duration {
        let mut settings = Settings::default();
        settings.set("timeout_turn", "10000");
        for step in steps {
            match step.split_once(' ') {
                Some((key, value)) => settings.set(key, value),
                None if *step == "START" => settings.reset_clock(),
                None => settings.deduct_time(Duration::ZERO),
            }
        }
        settings.limits().time.unwrap()
    }

    #[test]
    fn the_time_left_applies_whatever_the_order_of_the_commands() {
        let told_last = time_after(&["timeout_match 600000", "START", "time_left 1000"]);
        assert!(told_last < Duration::from_secs(1));
        assert_eq!(
            time_after(&["timeout_match 600000", "time_left 1000", "START"]),
            told_last
        );
        assert_eq!(
            time_after(&["time_left 1000", "timeout_match 600000", "START", "START"]),
            told_last
        );
    }

    #[test]
    fn asking_for_too_many_threads_gives_one_for_each_core() {
        let with = |threads| {
            let mut settings = Settings::default();
            settings.set("timeout_turn", "100");
            settings.set("thread_num", threads);
            (settings.threads(), settings.table_bytes())
        };
        assert_eq!(with("100000"), with("0"));
        assert!(with("0").0 == cores() && with("0").1 <= 16 << 20);
    }

    #[test]
    fn a_new_game_does_not_inherit_the_time_left_from_the_last() {
        let fresh = time_after(&["timeout_match 600000", "START"]);
        assert_eq!(
            time_after(&[
                "timeout_match 600000",
                "START",
                "time_left 1000",
                "move",
                "START"
            ]),
            fresh
        );
    }
}
