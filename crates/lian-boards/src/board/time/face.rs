//! Formats the time left on a clock.

use std::time::Duration;

/// The seconds that a clock shows. They are rounded up, so that a clock shows zero only when time
/// has run out.
pub fn whole_seconds(left: Duration) -> u64 {
    left.as_secs()
        .saturating_add((left.subsec_nanos() > 0).into())
}

/// The time as a clock shows it: `2:05`, or `1:02:05` from an hour up.
pub fn clock_face(left: Duration) -> String {
    let seconds = whole_seconds(left);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_rounds_up_to_whole_seconds() {
        let faces =
            [0, 1, 59_001, 3_725_000].map(|millis| clock_face(Duration::from_millis(millis)));
        assert_eq!(faces, ["0:00", "0:01", "1:00", "1:02:05"]);
    }
}
