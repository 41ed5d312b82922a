//! Turns the game's Fluent files into JSON, so that the page needs no parser for them.

use std::collections::BTreeMap;

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey},
    parser,
};
use serde::Serialize;

/// A part of a message. `page/words.js` puts them together.
#[derive(Serialize)]
#[serde(untagged)]
enum Part<'a> {
    Text(&'a str),
    Argument {
        argument: &'a str,
    },
    Message {
        message: &'a str,
    },
    Choice {
        by: &'a str,
        cases: BTreeMap<&'a str, Vec<Self>>,
        otherwise: &'a str,
    },
}

/// Every message of a language, by its key.
pub(super) fn json(language: &str) -> Option<Vec<u8>> {
    let text = str::from_utf8(super::asset(&format!("locales/{language}.ftl"))?).ok()?;
    let resource = parser::parse_runtime(text).ok()?;
    let messages = resource.body.iter().filter_map(|entry| match entry {
        // Problems with files cannot come up on the page.
        Entry::Message(message) if !message.id.name.starts_with("problem-") => {
            Some((message.id.name, parts(message.value.as_ref()?)?))
        }
        _ => None,
    });
    serde_json::to_vec(&BTreeMap::from_iter(messages)).ok()
}

/// `None` for a message that uses a term or a function, which no built-in message does.
fn parts<'a>(pattern: &Pattern<&'a str>) -> Option<Vec<Part<'a>>> {
    let part = |element: &PatternElement<&'a str>| match element {
        PatternElement::TextElement { value } => Some(Part::Text(value)),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(part).collect()
}

fn placeable<'a>(expression: &Expression<&'a str>) -> Option<Part<'a>> {
    use InlineExpression::{MessageReference, StringLiteral, VariableReference};
    Some(match expression {
        Expression::Inline(StringLiteral { value }) => Part::Text(value),
        Expression::Inline(VariableReference { id }) => Part::Argument { argument: id.name },
        Expression::Inline(MessageReference { id, .. }) => Part::Message { message: id.name },
        Expression::Select {
            selector: VariableReference { id },
            variants,
        } => {
            let name = |&(VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }): &VariantKey<&'a str>| name;
            let cases = variants
                .iter()
                .map(|it| Some((name(&it.key), parts(&it.value)?)));
            Part::Choice {
                by: id.name,
                cases: cases.collect::<Option<_>>()?,
                otherwise: name(&variants.iter().find(|it| it.default)?.key),
            }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn every_message_of_the_game_reaches_the_page() {
        let read =
            |language| serde_json::from_slice::<Value>(&super::json(language).unwrap()).unwrap();
        let (english, chinese) = (read("en"), read("zh"));
        let lines = lian_assets::text("locales/en.ftl").lines();
        for (key, _) in lines
            .filter(|it| it.starts_with(char::is_alphabetic))
            .filter_map(|it| it.split_once(" ="))
        {
            assert!(english[key].is_array() && chinese[key].is_array(), "{key}");
        }
        let cases = json!({"one": ["One round"], "other": [{"argument": "count"}, " rounds"]});
        assert_eq!(
            english["round-count"],
            json!([{"by": "count", "cases": cases, "otherwise": "other"}])
        );
    }
}
