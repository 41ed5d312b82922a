//! The guest page in a real headless Chromium, at the size of a phone, with native clients opposite.

mod club;
mod games;
mod phone;
mod serving;

use phone::Phone;

impl Phone {
    /// Aims at a point, and presses the button with this verb.
    #[track_caller]
    fn confirm(&mut self, verb: &str, point: &str) {
        let point = point.to_uppercase();
        self.run("find", ".primary:disabled");
        self.run("tap", &format!("^{point},"));
        self.run("press", &format!("{verb} {point}"));
    }
}
