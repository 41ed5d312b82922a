//! The replies that docs/programmers/protocol.md shows.

use std::collections::BTreeSet;

use lian_net::Reply;
use serde_json::Value;

#[test]
fn the_docs_show_each_reply_with_every_field() {
    let page = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/programmers/protocol.md"
    ))
    .unwrap();
    let mut types = BTreeSet::new();
    for block in page
        .split("```json")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
    {
        let shown: Value = serde_json::from_str(block).unwrap();
        let reply: Reply = serde_json::from_str(block).unwrap();
        assert_eq!(serde_json::to_value(reply).unwrap(), shown);
        types.insert(shown["type"].as_str().unwrap().to_owned());
    }
    assert_eq!(
        Vec::from_iter(types),
        ["error", "event", "joined", "left", "rooms", "welcome"]
    );
}
