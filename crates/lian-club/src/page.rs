//! A report as a page for a browser or a printer.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::{Report, Table, tables::Cell};

const STYLE: &str = "
body { font: 15px/1.4 system-ui, sans-serif; color: #2b2118; max-width: 60em; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { break-after: avoid } section { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; border-bottom: 1px solid #d8cfc0; text-align: left } td { white-space: nowrap }
th { border-color: #2b2118 } tr { break-inside: avoid } a { color: #b3391f; margin-right: 1em }
@media print { nav { display: none } body { margin: 0; font-size: 10pt } section { overflow: visible } th, td { padding: .2em .4em } }";

/// The language of a page or a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }

    pub(crate) fn round(self, number: usize) -> String {
        self.pick(format!("Round {number}"), format!("第 {number} 轮"))
    }

    pub(crate) fn bye(self) -> &'static str {
        self.pick("bye", "轮空")
    }
}

impl Report {
    /// The page, with all three tables. It links to their CSV files and to `games.sgf`, all in the
    /// folder `downloads`, which is relative to the page.
    pub fn page(&self, language: Language, downloads: &str) -> String {
        let (code, name) = (language.pick("en", "zh"), encode_text(&self.name));
        let title = |table| match table {
            Table::Standings => language.pick("Standings", "名次表"),
            Table::Cross => language.pick("Cross table", "对阵成绩表"),
            Table::Games => language.pick("Games", "对局"),
        };
        let folder = encode_double_quoted_attribute(downloads);
        let link = |file: &str, label: &str| {
            format!(r#"<a href="{folder}/{file}?lang={code}" download>{label}</a>"#)
        };
        let links =
            Table::ALL.map(|table| link(table.file_name(), &format!("{} (CSV)", title(table))));
        let links = links.concat() + &link("games.sgf", language.pick("Moves (SGF)", "棋谱 (SGF)"));
        let (started, length) = (self.rounds.len(), self.length);
        let state = match self.finished {
            true => language.pick("Final result", "最终成绩").to_owned(),
            false => language.pick(
                format!("Round {started} of {length}"),
                format!("第 {started} 轮，共 {length} 轮"),
            ),
        };
        let sections = Table::ALL.map(|table| {
            let legend = language.pick(
                "<p>W 3 is a win against No. 3, D a draw and L a loss. A star marks a forfeit.</p>",
                "<p>“胜 3”表示胜序号 3 的选手。星号表示弃权。</p>",
            );
            let legend = if table == Table::Cross { legend } else { "" };
            format!(
                "<section><h2>{}</h2>{}{legend}</section>\n",
                title(table),
                markup(self.rows(table, language))
            )
        });
        format!(
            r#"<!doctype html>
<html lang="{code}"><head><meta charset="utf-8"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width"><title>{name}</title><style>{STYLE}</style></head>
<body><h1>{name}</h1><p>{state}</p><nav>{links}</nav>
{}</body></html>
"#,
            sections.concat()
        )
    }
}

fn markup(rows: Vec<Vec<Cell>>) -> String {
    let line = |tag: &str, row: Vec<Cell>| {
        let cell = |cell| match cell {
            Cell::Name(name) => format!("<{tag}><bdi>{}</bdi></{tag}>", encode_text(&name)),
            Cell::Text(text) => format!("<{tag}>{}</{tag}>", encode_text(&text)),
        };
        format!(
            "<tr>{}</tr>\n",
            String::from_iter(row.into_iter().map(cell))
        )
    };
    let mut rows = rows.into_iter();
    let head = rows.next().map(|row| line("th", row)).unwrap_or_default();
    let body = String::from_iter(rows.map(|row| line("td", row)));
    format!("<table><thead>{head}</thead><tbody>{body}</tbody></table>")
}
