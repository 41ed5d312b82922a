//! Defines a type's message once, for use both as a translatable phrase and as English text.

/// Implements `From<&T>` and `From<T>` for [`Phrase`](crate::Phrase), and a `Display` that prints
/// that phrase.
///
/// ```
/// use lian_text::{Phrase, impl_phrase, phrase};
///
/// struct TooMany(usize);
/// impl_phrase!(TooMany, |TooMany(count)| {
///     phrase!("too-many", "{count} are too many", count = count)
/// });
///
/// assert_eq!(TooMany(3).to_string(), "3 are too many");
/// assert_eq!(Phrase::from(TooMany(3)).translated(&|key, _| Some(key.into())), "too-many");
/// ```
#[macro_export]
macro_rules! impl_phrase {
    ($type:ty, |$value:pat_param| $phrase:expr) => {
        impl ::std::convert::From<&$type> for $crate::Phrase {
            fn from($value: &$type) -> Self {
                $phrase
            }
        }

        impl ::std::convert::From<$type> for $crate::Phrase {
            fn from(value: $type) -> Self {
                Self::from(&value)
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&$crate::Phrase::from(self), f)
            }
        }
    };
}
