//! A report as JSON, as CSV and as a page.

use lian_club::{Language, Report, System, Table};
use serde_json::json;

use crate::{favourite, play_round, tournament};

fn named(names: [&str; 3]) -> Report {
    let mut cup = tournament(System::Swiss, 3, 2);
    play_round(&mut cup, favourite);
    cup.report(|player| names[player.0 as usize - 1].into())
}

fn csv(report: &Report, table: Table) -> String {
    String::from_utf8(report.csv(table, Language::English)).unwrap()
}

#[test]
fn a_round_is_a_list_of_games_and_a_bye() {
    let report = named(["Ann", "Bo", "Cy"]);
    let written = serde_json::to_value(&report).unwrap();
    let round =
        json!([{"board": 1, "first": "Ann", "second": "Bo", "result": "first"}, {"bye": "Cy"}]);
    assert_eq!(written["rounds"], json!([round]));
    assert_eq!(serde_json::from_value::<Report>(written).unwrap(), report);
}

#[test]
fn the_cross_table_names_each_opponent_by_their_line() {
    let expected = "\u{FEFF}\"No.\",\"Name\",\"Points\",\"Round 1\"\r\n1,\"安\",1,\"W 3\"\r\n2,\"Cy\",1,\"bye\"\r\n3,\"Bo, \"\"B\"\"\",0,\"L 1\"\r\n";
    assert_eq!(
        csv(&named(["安", "Bo, \"B\"", "Cy"]), Table::Cross),
        expected
    );
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_and_in_a_browser() {
    for names in [["=1+1", "+A1", "@SUM(A1)"], ["-2", "007", "＝A1"]] {
        for table in Table::ALL {
            let written = csv(&named(names), table);
            assert!(
                names
                    .iter()
                    .all(|name| written.contains(&format!("\"'{name}\""))),
                "{written}"
            );
        }
    }
    let page = named(["<script>", "Tom & Jo", "Cy"]).page(Language::Chinese, "id");
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("Tom &amp; Jo")
            && !page.contains("<script")
    );
    assert!(page.contains("noindex") && page.contains("对手分"));
}
