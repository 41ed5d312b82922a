//! Reads text and versioned RON files, in whichever encoding they were saved.
//!
//! ```
//! let from_notepad = b"\xFF\xFEh\x008\x00";
//! assert_eq!(lian_text::decode(from_notepad), "h8");
//! ```

mod direction;
mod encoding;
mod impl_phrase;
mod mistakes;
mod name;
mod phrase;
mod place;
mod versioned;

pub use direction::{is_direction_control, without_direction_controls};
pub use encoding::{
    Decoded, Doubt, Encoding, Hints, Section, UnknownEncoding, decode, decode_sections,
    decode_with, decode_xml, explain_zero_bytes,
};
pub use name::Name;
pub use phrase::Phrase;
pub use place::Place;
pub use versioned::{RonError, Version, check_ron, from_ron, from_stored_ron, to_ron};
