//! Reads text and versioned RON as people really save them.
//!
//! ```
//! let from_notepad = b"\xFF\xFEh\x008\x00";
//! assert_eq!(lian_text::decode(from_notepad), "h8");
//! ```

mod encoding;
mod place;
mod versioned;

pub use encoding::{Hints, decode, decode_with};
pub use place::Place;
pub use versioned::{RonError, Version, from_ron, to_ron};
