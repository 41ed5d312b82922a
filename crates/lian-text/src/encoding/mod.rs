//! Turns a file's bytes into text, whichever encoding it was saved in.

mod decode;
mod detect;

use std::{borrow::Cow, fmt, str::FromStr};

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1257,
};

pub use self::decode::{
    Decoded, Doubt, Section, decode, decode_sections, decode_with, decode_xml, explain_zero_bytes,
};
use self::detect::{detect, sample_of};
use crate::{impl_phrase, phrase};

/// What the file format and the user's settings say about the encoding of some bytes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hints<'a> {
    /// The encoding that the format prescribes for a file that does not declare its own.
    pub usual: Option<Encoding>,
    /// Returns whether the given rest of the file certainly begins with a delimiter of the format.
    ///
    /// In GBK the second byte of a character can look like ASCII, so a character that was cut in
    /// half would otherwise take the following delimiter as its second byte.
    pub is_delimiter: Option<fn(&[u8]) -> bool>,
    /// The encoding that the user has chosen. Only a byte order mark takes priority over this
    /// choice.
    pub encoding: Option<Encoding>,
    /// The user's language, such as `ja`, which helps to detect the encoding of a short text. With
    /// `None`, text of any length is read as simplified Chinese wherever that is possible.
    pub language: Option<&'a str>,
}

/// A character encoding. It is displayed as its standard name, and parsed from that name or from a
/// label such as `cp932`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// The error for a label that does not name an encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownEncoding(String);

impl_phrase!(UnknownEncoding, |UnknownEncoding(label)| phrase!(
    "text-unknown-encoding",
    "{label} is not an encoding such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1251",
    label = format!("{label:?}")
));

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(UTF_8);

    /// GBK, for simplified Chinese.
    pub const GBK: Self = Self(GBK);

    /// The encodings to offer to a user whose text looks wrong.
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

    /// How many bytes [`Self::of`] passes to the detector, counted from the first non-ASCII byte.
    pub const SAMPLE_BYTES: usize = 256 << 10;

    /// Finds the encoding of `bytes`. In order of priority, the sources are a byte order mark, the
    /// user's choice, valid UTF-8, the format's usual encoding, and the detector.
    pub fn of(bytes: &[u8], hints: &Hints) -> Self {
        let imposed = Self::imposed(bytes, hints).map(|(encoding, _)| encoding);
        imposed
            .or_else(|| Self::known(bytes, None, hints))
            .unwrap_or_else(|| detect([bytes].into_iter(), hints.language))
    }

    /// Finds the encoding that several separate strings share. A string that was cut off inside a
    /// character does not change the result for the others.
    pub fn of_texts(texts: &[&[u8]], hints: &Hints) -> Self {
        Self::of(&sample_of(texts), hints)
    }

    /// The encoding that a byte order mark or the user sets for a whole file, and the bytes after
    /// any byte order mark.
    pub(crate) fn imposed<'a>(bytes: &'a [u8], hints: &Hints) -> Option<(Self, &'a [u8])> {
        let marked = encoding_rs::Encoding::for_bom(bytes);
        let marked = marked.map(|(encoding, length)| (Self(encoding), &bytes[length..]));
        marked.or(hints.encoding.map(|chosen| (chosen, bytes)))
    }

    /// The encoding, if it is known without the detector. Valid UTF-8 takes priority, because
    /// editors convert a file to UTF-8 without updating the character set that the file declares.
    fn known(bytes: &[u8], declared: Option<Self>, hints: &Hints) -> Option<Self> {
        let valid = str::from_utf8(bytes).is_ok().then_some(Self::UTF_8);
        valid.or(declared).or(hints.usual)
    }

    /// Whether this encoding is UTF-8 or UTF-16, which leave no doubt about the text.
    pub fn is_unicode(self) -> bool {
        self.0.output_encoding() == UTF_8
    }

    /// Decodes a piece of a file. Damaged bytes become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// Like [`Self::decode`], but also adds a [`Doubt::Damaged`] to `doubts` if any byte is
    /// invalid.
    pub fn decode_noting<'a>(self, bytes: &'a [u8], doubts: &mut Vec<Doubt>) -> Cow<'a, str> {
        let (text, is_damaged) = self.0.decode_without_bom_handling(bytes);
        if is_damaged {
            Doubt::Damaged(self).add_to(doubts);
        }
        text
    }

    /// Encodes `text`, or returns `None` if this encoding lacks one of its characters. UTF-16
    /// produces UTF-8.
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
        // The labels of the WHATWG Encoding Standard leave out most of Windows' code page numbers.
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

    fn declared<'a>(bytes: &'a [u8], charset: &'a str, hints: &Hints) -> Decoded<'a> {
        let charset = Some(charset.as_bytes());
        decode_sections(bytes, [Section { bytes, charset }].into_iter(), hints)
    }

    fn for_language(language: &str) -> Hints<'_> {
        let language = Some(language);
        Hints {
            language,
            ..Hints::default()
        }
    }

    fn decode_for(bytes: &[u8], language: &str) -> String {
        decode_with(bytes, &for_language(language))
            .text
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
        ] {
            assert_eq!(decode(&bytes), TEXT, "{bytes:x?}");
        }
    }

    #[test]
    fn valid_utf8_is_never_taken_for_anything_else() {
        for name in ["Phương", "Sơn", "Ștefan", "Գրիգոր", "ʤ", "a\0b\0"] {
            assert_eq!(
                [
                    &decode(name.as_bytes()),
                    &*decode_for(name.as_bytes(), "zh")
                ],
                [name; 2]
            );
        }
    }

    #[test]
    fn western_accents_are_not_taken_for_chinese() {
        assert_eq!(decode(b"Soos\xF5rv, caf\xE9\""), "Soosõrv, café\"");
        assert_eq!(decode("Soosõrv, café, да".as_bytes()), "Soosõrv, café, да");
    }

    #[test]
    fn a_sentence_is_detected_in_any_user_language() {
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
    fn the_language_decides_the_encoding_of_a_short_name() {
        let name = GBK.encode("李四").0;
        assert_eq!(
            [decode(&name).into_owned(), decode_for(&name, "zh-CN")],
            ["李四", "李四"]
        );
        assert_eq!(decode_for(&name, "ja"), EUC_JP.decode(&name).0);
    }

    #[test]
    fn a_declared_charset_is_used_unless_the_text_is_valid_utf8() {
        use Doubt::{Assumed, Damaged, Overridden};

        let [gbk, sjis, latin] = [GBK, SHIFT_JIS, WINDOWS_1252].map(Encoding);
        let table: [(&[u8], &str, &str, &[Doubt]); _] = [
            (b"\x98A\x8E\xEC", "cp932", "連珠", &[Assumed(sjis)]),
            ("连珠".as_bytes(), "gb2312", "连珠", &[Overridden(gbk)]),
            ("Sơn".as_bytes(), "gbk", "Sơn", &[Overridden(gbk)]),
            ("Jüri".as_bytes(), "latin1", "Jüri", &[Overridden(latin)]),
            ("\u{FEFF}连珠".as_bytes(), "gbk", "连珠", &[]),
            ("Sơn".as_bytes(), "UTF-8", "Sơn", &[]),
            (b"plain", "gbk", "plain", &[]),
            (
                b"\xC3\xBC\xE9]",
                "UTF-8",
                "ü\u{FFFD}]",
                &[Damaged(Encoding::UTF_8)],
            ),
        ];
        for (bytes, charset, text, doubts) in table {
            let decoded = declared(bytes, charset, &Hints::default());
            assert_eq!((&*decoded.text, &*decoded.doubts), (text, doubts));
        }
    }

    #[test]
    fn only_a_byte_order_mark_overrides_a_chosen_encoding() {
        let choose = |label: &str| Hints {
            encoding: label.parse().ok(),
            ..Hints::default()
        };
        let read =
            |bytes: &[u8], label| declared(bytes, "euc-kr", &choose(label)).text.into_owned();
        assert_eq!(read(&BIG5.encode("連珠").0, "big5"), "連珠");
        assert_eq!(read("\u{FEFF}連珠".as_bytes(), "big5"), "連珠");
        assert_eq!(read(&GBK.encode("庭院").0, "gbk"), "庭院");
        assert_eq!(read(&utf16(TEXT, u16::to_be_bytes), "utf-16be"), TEXT);
    }

    #[test]
    fn xml_is_utf8_unless_it_says_otherwise() {
        for (start, end) in [
            ("", "ü\u{FFFD}"),
            ("<?xml version='1.0'?><a encoding='gbk'>", "ü\u{FFFD}"),
            ("<?xml version=\"1.0\" encoding = 'ISO-8859-1'?>", "Ã¼é"),
        ] {
            let bytes = [start.as_bytes(), b"\xC3\xBC\xE9"].concat();
            assert_eq!(
                decode_xml(&bytes, &Hints::default()).text,
                [start, end].concat()
            );
        }
    }

    #[test]
    fn a_truncated_text_does_not_change_the_detected_encoding() {
        for (encoding, text) in [
            (UTF_8, "黑棋在这里做杀，白棋必须先挡住活三。"),
            (GBK, "黑棋在这里做杀，白棋必须先挡住活三。"),
            (BIG5, "黑棋在這裡做殺，白棋必須先擋住活三。"),
            (SHIFT_JIS, "黒はここで四三を作って勝ちになります。"),
            (EUC_JP, "黒はここで四三を作って勝ちになります。"),
            (EUC_KR, "흑은 여기서 사삼을 만들어 이깁니다."),
            (WINDOWS_1251, "Чёрные ставят вилку и выигрывают партию."),
            (WINDOWS_1252, "Le coup joué à côté gagne déjà la partie."),
        ] {
            let whole = encoding.encode(text).0;
            for (end, language) in (1..whole.len()).flat_map(|end| [(end, "en"), (end, "zh")]) {
                let found = Encoding::of_texts(&[&whole[..end], &whole], &for_language(language));
                assert_eq!(found.decode(&whole), text, "{end} bytes, {language}");
            }
        }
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
