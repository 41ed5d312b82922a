//! An SVG's own CSS, which can add references to any element.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, Element, PseudoClass, Rule, StyleSheet};

use super::Refusal;

const MOST_DECLARATIONS: usize = 500_000;
const MOST_SELECTOR_PARTS: usize = 16;

/// The text of the style elements, if it is not too costly to parse.
pub(super) fn text(document: &Document) -> Result<String, Refusal> {
    let sheets = document
        .descendants()
        .filter(|node| node.has_tag_name("style"));
    let text: String = sheets
        .flat_map(|sheet| sheet.children().filter(Node::is_text))
        .filter_map(|part| part.text())
        .collect();
    // Each selector of a block gets its own copy of the block's declarations.
    let copies = |block: &str| (block.matches(',').count() + 1) * block.matches(':').count();
    match text.split('}').map(copies).sum::<usize>() > MOST_DECLARATIONS {
        true => Err(Refusal::TooCostly("style sheet")),
        false => Ok(text),
    }
}

pub(super) struct Rules<'a>(Vec<Rule<'a>>);

impl<'a> Rules<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        Self(StyleSheet::parse(text).rules)
    }

    /// The most steps that matching them against one element takes, in a document of this depth.
    pub(super) fn steps(&self, depth: usize) -> f64 {
        let of_rule = |rule: &Rule| {
            let selector = rule.selector.to_string();
            let direct = selector.replace(" > ", ">").replace(" + ", "+");
            // Each descendant combinator tries every ancestor.
            match selector.split(' ').count() > 2 * MOST_SELECTOR_PARTS {
                true => f64::INFINITY,
                false => (depth as f64).powi(direct.matches(' ').count() as i32),
            }
        };
        self.0.iter().map(of_rule).sum()
    }

    pub(super) fn declarations(&self, node: Node) -> impl Iterator<Item = &Declaration<'a>> {
        let matching = self.0.iter();
        matching
            .filter(move |rule| rule.selector.matches(&Styled(node)))
            .flat_map(|rule| &rule.declarations)
    }
}

struct Styled<'a, 'input>(Node<'a, 'input>);

impl Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let value = self.0.attribute(name);
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
