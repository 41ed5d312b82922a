//! English messages that an interface can translate.

use std::{cell::Cell, error::Error, fmt, io};

thread_local! {
    /// The phrase that this thread printed last, for [`Phrase::recovered`].
    static LAST_PRINTED: Cell<Phrase> = Cell::default();
}

/// A message in English, with the key and the values that a translation needs.
///
/// [`phrase!`](crate::phrase!) creates a phrase. A phrase displays as English, and
/// [`Phrase::translated`] gives another language.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    /// Text with no key, such as a path, is the same in every language.
    key: Option<&'static str>,
    english: String,
    values: Vec<(&'static str, Phrase)>,
}

/// Makes a [`Phrase`] from a key, an English format string and its named values.
///
/// Values after a semicolon are phrases themselves, and are translated too.
///
/// ```
/// use lian_text::phrase;
///
/// let cause = phrase!("too-long", "it has more than {limit} lines", limit = 20);
/// let whole = phrase!("left-out", "game {game} is left out: {cause}", game = 3; cause = cause);
/// assert_eq!(whole.to_string(), "game 3 is left out: it has more than 20 lines");
/// ```
#[macro_export]
macro_rules! phrase {
    ($key:literal, $english:literal $(, $name:ident = $value:expr)* $(,)? $(; $($inner:ident = $phrase:expr),+ $(,)?)?) => {
        // All values are evaluated in one tuple, so that a value's name cannot shadow a variable
        // that a later value uses.
        match ($($crate::Phrase::verbatim(&$value),)* $($($crate::Phrase::from($phrase),)+)?) {
            ($($name,)* $($($inner,)+)?) => $crate::Phrase::new(
                $key,
                ::std::format!($english $(, $name = $name)* $($(, $inner = $inner)+)?),
                ::std::vec![$((stringify!($name), $name),)* $($((stringify!($inner), $inner),)+)?],
            ),
        }
    };
}

impl Phrase {
    /// Creates the message `key`. `english` is its English text, with the `values` already filled
    /// in.
    pub fn new(key: &'static str, english: String, values: Vec<(&'static str, Phrase)>) -> Self {
        Self(vec![Part {
            key: Some(key),
            english,
            values,
        }])
    }

    /// Text that is the same in every language, such as a path or a number.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        Self(vec![Part {
            key: None,
            english: text.to_string(),
            values: Vec::new(),
        }])
    }

    /// This phrase followed by `next`, with nothing between them.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// Joins the `phrases`, with `separator` between them.
    pub fn join(phrases: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let phrases = phrases.into_iter().map(Into::into);
        let joined = phrases.reduce(|all: Self, next| all.then(separator).then(next));
        joined.unwrap_or_default()
    }

    /// The text in another language. `look_up` is called with each key and its values. Where
    /// `look_up` returns `None`, the English text is used.
    pub fn translated(
        &self,
        look_up: &impl Fn(&str, Vec<(&'static str, String)>) -> Option<String>,
    ) -> String {
        let translate = |part: &Part| {
            let values = part.values.iter();
            let values = values.map(|(name, value)| (*name, value.translated(look_up)));
            let found = part.key.and_then(|key| look_up(key, values.collect()));
            found.unwrap_or_else(|| part.english.clone())
        };
        self.0.iter().map(translate).collect()
    }
}

impl Phrase {
    /// Recovers a phrase from its English text, which is all that Serde keeps of an error.
    ///
    /// Returns the phrase that this thread printed last if its text is `english`, and otherwise
    /// `english` with no key.
    pub(crate) fn recovered(english: &str) -> Self {
        Some(LAST_PRINTED.take())
            .filter(|last| last.to_string() == english)
            .unwrap_or_else(|| english.into())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        LAST_PRINTED.set(self.clone());
        self.0
            .iter()
            .try_for_each(|part| f.write_str(&part.english))
    }
}

impl Error for Phrase {}

impl From<&Phrase> for Phrase {
    fn from(phrase: &Phrase) -> Self {
        phrase.clone()
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self::verbatim(text)
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::verbatim(text)
    }
}

/// Common kinds of error get a key of their own, and keep the operating system's English text. An
/// error that wraps a phrase is converted to that phrase.
impl From<&io::Error> for Phrase {
    fn from(error: &io::Error) -> Self {
        use io::ErrorKind::*;

        if let Some(phrase) = error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Self>())
        {
            return phrase.clone();
        }
        match error.kind() {
            NotFound => phrase!("io-not-found", "{error}", error = error),
            PermissionDenied => phrase!("io-denied", "{error}", error = error),
            StorageFull | QuotaExceeded | FileTooLarge => {
                phrase!("io-full", "{error}", error = error)
            }
            ReadOnlyFilesystem => phrase!("io-read-only", "{error}", error = error),
            IsADirectory => phrase!("io-is-folder", "{error}", error = error),
            NotADirectory => phrase!("io-not-folder", "{error}", error = error),
            AlreadyExists => phrase!("io-exists", "{error}", error = error),
            UnexpectedEof => phrase!("io-cut-off", "{error}", error = error),
            _ => phrase!("io-other", "{error}", error = error),
        }
    }
}

impl From<io::Error> for Phrase {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_phrases_are_translated_and_unknown_keys_stay_english() {
        let cause = phrase!("too-long", "more than {limit} lines", limit = 20);
        let whole = Phrase::from("a.sgf: ")
            .then(phrase!("left-out", "game {game}: {cause}", game = 3; cause = cause))
            .then(phrase!("unknown", "!"));
        let chinese = whole.translated(&|key, values| match key {
            "too-long" => Some(format!("超过 {} 行", values[0].1)),
            "left-out" => Some(format!("第 {} 局：{}", values[0].1, values[1].1)),
            _ => None,
        });
        assert_eq!(whole.to_string(), "a.sgf: game 3: more than 20 lines!");
        assert_eq!(chinese, "a.sgf: 第 3 局：超过 20 行!");
    }
}
