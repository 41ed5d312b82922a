//! Turns a file's bytes into text, whichever encoding it was saved in.

mod detect;

use std::{borrow::Cow, fmt, str::FromStr};

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1257,
};

use self::detect::{
    bears_out_utf8, could_be_double_byte, detect, is_common_letter, unmarked_utf16,
};

/// Decodes a file in the encoding that [`Encoding::of`] finds with no hints, which favours simplified Chinese.
///
/// Damaged bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with(bytes, &Hints::default())
}

/// What a format and its reader know about some bytes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hints<'a> {
    /// The character set that the file names. Editors convert a file to UTF-8 without touching that name.
    pub charset: Option<&'a [u8]>,
    /// Whether the rest of the file surely begins with a delimiter of the format.
    ///
    /// In GBK the second byte of a character can look like ASCII, so a character that was cut in half would otherwise
    /// swallow the delimiter after it.
    pub is_delimiter: Option<fn(&[u8]) -> bool>,
    /// The encoding that the user has chosen. Only a byte order mark counts for more.
    pub encoding: Option<Encoding>,
    /// The reader's language, such as `ja`, which settles short texts. With `None`, text of any length is taken for
    /// simplified Chinese wherever it can be.
    pub language: Option<&'a str>,
}

/// Like [`decode`], with what is known.
pub fn decode_with<'a>(bytes: &'a [u8], hints: &Hints) -> Cow<'a, str> {
    let Encoding(encoding) = Encoding::of(bytes, hints);
    let is_double_byte = !Encoding(encoding).is_unicode() && !encoding.is_single_byte();
    let Some(is_delimiter) = hints.is_delimiter.filter(|_| is_double_byte) else {
        return encoding.decode(bytes).0;
    };
    let pieces = (0..bytes.len())
        .filter(|&at| at > 0 && !bytes[at - 1].is_ascii() && is_delimiter(&bytes[at..]));
    let mut start = 0;
    let decode_up_to = |end| {
        encoding
            .decode_without_bom_handling(&bytes[std::mem::replace(&mut start, end)..end])
            .0
    };
    Cow::Owned(pieces.chain([bytes.len()]).map(decode_up_to).collect())
}

/// A character encoding. It is shown by its standard name, and parsed from that or a label such as `cp932`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A label names no encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an encoding such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1251")]
pub struct UnknownEncoding(String);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(UTF_8);

    /// Those to offer someone whose text looks wrong.
    pub const COMMON: &[Self] = &[
        Self(GBK),
        Self(BIG5),
        Self(SHIFT_JIS),
        Self(EUC_JP),
        Self(EUC_KR),
        Self(WINDOWS_1251),
        Self(KOI8_R),
        Self(WINDOWS_1252),
        Self(WINDOWS_1250),
        Self(WINDOWS_1257),
        Self(UTF_8),
    ];

    /// How many bytes [`Self::of`] shows the detector, from the first that is not ASCII.
    pub const SAMPLE_BYTES: usize = 256 << 10;

    /// The encoding of `bytes`: by a byte order mark, the user's choice, a declared charset, or else a detector.
    pub fn of(bytes: &[u8], hints: &Hints) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| Self(marked));
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let declared = hints
            .charset
            .and_then(|label| str::from_utf8(label).ok()?.parse().ok());
        let declared = declared.map(|Self(declared)| declared.output_encoding());
        let unmarked = || {
            unmarked_utf16(bytes)
                .filter(|_| declared.is_none())
                .map(Self)
        };
        if let Some(certain) = marked.or(hints.encoding).or_else(unmarked) {
            return certain;
        }
        Self(match (declared, str::from_utf8(bytes)) {
            (_, Ok(text)) if text.is_ascii() => UTF_8,
            (Some(declared), Ok(_))
                if !declared.is_single_byte() && could_be_double_byte(bytes) =>
            {
                declared
            }
            (None, Ok(text))
                if could_be_double_byte(bytes) && !text.chars().all(is_common_letter) =>
            {
                GBK
            }
            (_, Ok(_)) => UTF_8,
            (Some(declared), Err(_)) if declared != UTF_8 || bears_out_utf8(bytes) => declared,
            (_, Err(_)) => detect(bytes, hints.language),
        })
    }

    /// Whether it is UTF-8 or UTF-16, which leave no doubt about the text.
    pub fn is_unicode(self) -> bool {
        self.0.output_encoding() == UTF_8
    }

    /// Decodes a piece of a file. Damaged bytes become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// The bytes of `text`, if this has all its characters. UTF-16 gives UTF-8.
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, _, is_lossy) = self.0.encode(text);
        (!is_lossy).then_some(bytes)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let known = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // The web's labels leave out most of Windows' code page numbers.
        let code_page = || {
            let label = label.trim().to_ascii_lowercase();
            let number = ["cp", "ms", "windows", ""]
                .iter()
                .find_map(|prefix| label.strip_prefix(prefix))?;
            match number.trim_start_matches(['-', '_']) {
                "932" => Some(SHIFT_JIS),
                "936" => Some(GBK),
                "949" => Some(EUC_KR),
                "950" => Some(BIG5),
                "65001" => Some(UTF_8),
                number => known(&format!("windows-{number}")),
            }
        };
        let respelt =
            || known(&label.replace('_', "-")).or_else(|| known(&label.replace(['-', '_'], "")));
        known(label)
            .or_else(respelt)
            .or_else(code_page)
            .map(Self)
            .ok_or_else(|| UnknownEncoding(label.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_declared(bytes: &[u8], charset: &str) -> String {
        decode_with(
            bytes,
            &Hints {
                charset: Some(charset.as_bytes()),
                ..Hints::default()
            },
        )
        .into_owned()
    }

    fn decode_for(bytes: &[u8], language: &str) -> String {
        decode_with(
            bytes,
            &Hints {
                language: Some(language),
                ..Hints::default()
            },
        )
        .into_owned()
    }

    const TEXT: &str = "(name: \"庭院\")\r\n";

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_common_encoding_reads_the_same() {
        let marked = format!("\u{FEFF}{TEXT}");
        for bytes in [
            TEXT.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            GBK.encode(TEXT).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), TEXT, "{bytes:x?}");
        }
    }

    #[test]
    fn western_accents_are_not_taken_for_chinese() {
        assert_eq!(decode(b"Soos\xF5rv, caf\xE9\""), "Soosõrv, café\"");
        assert_eq!(decode("Soosõrv, café, да".as_bytes()), "Soosõrv, café, да");
    }

    #[test]
    fn sentences_are_detected_whatever_the_readers_language() {
        for (encoding, text) in [
            (GBK, "黑棋在这里做杀，白棋必须先挡住活三。"),
            (BIG5, "黑棋在這裡做殺，白棋必須先擋住活三。"),
            (SHIFT_JIS, "黒はここで四三を作って勝ちになります。"),
            (EUC_KR, "흑은 여기서 사삼을 만들어 이깁니다."),
            (WINDOWS_1251, "Чёрные ставят вилку и выигрывают партию."),
        ] {
            for language in ["en", "zh"] {
                assert_eq!(
                    decode_for(&encoding.encode(text).0, language),
                    text,
                    "{language}"
                );
            }
        }
    }

    #[test]
    fn the_language_settles_a_short_name() {
        let name = GBK.encode("李四").0;
        assert_eq!(
            [decode(&name).into_owned(), decode_for(&name, "zh-CN")],
            ["李四", "李四"]
        );
        assert_eq!(decode_for(&name, "ja"), EUC_JP.decode(&name).0);
    }

    #[test]
    fn a_declared_charset_holds_unless_the_file_was_converted() {
        assert_eq!(
            decode_declared(&SHIFT_JIS.encode("連珠").0, "cp932"),
            "連珠"
        );
        assert_eq!(decode_declared(&GBK.encode("猫").0, "gb2312"), "猫");
        assert_eq!(decode_declared(b"a\0b\0c\0", "UTF-8"), "a\0b\0c\0");
        assert_eq!(decode_declared("Sơn".as_bytes(), "UTF-8"), "Sơn");
        assert_eq!(
            decode_declared(&["连珠".as_bytes(), b"\xE8]"].concat(), "UTF-8"),
            "连珠\u{FFFD}]"
        );
        assert_eq!(decode_declared("连珠".as_bytes(), "gb2312"), "连珠");
        assert_eq!(
            decode_declared("Soosõrv".as_bytes(), "ISO-8859-1"),
            "Soosõrv"
        );
        assert_eq!(decode_declared(&GBK.encode("连珠").0, "UTF-8"), "连珠");
    }

    #[test]
    fn a_choice_gives_way_only_to_a_byte_order_mark() {
        let hints = Hints {
            encoding: "big5".parse().ok(),
            charset: Some(b"gbk"),
            ..Hints::default()
        };
        assert_eq!(decode_with(&BIG5.encode("連珠").0, &hints), "連珠");
        assert_eq!(decode_with("\u{FEFF}連珠".as_bytes(), &hints), "連珠");
    }

    #[test]
    fn labels_are_read_as_programs_write_them() {
        let names = [
            "CP949",
            "cp950",
            "936",
            "1251",
            "euc_kr",
            "Big-5",
            "shift_jis",
            "latin-1",
        ]
        .map(|label| label.parse::<Encoding>().unwrap().to_string());
        assert_eq!(
            names,
            [
                "EUC-KR",
                "Big5",
                "GBK",
                "windows-1251",
                "EUC-KR",
                "Big5",
                "Shift_JIS",
                "windows-1252"
            ]
        );
        assert!("klingon".parse::<Encoding>().is_err());
    }
}
