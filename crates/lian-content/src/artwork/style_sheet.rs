//! An SVG's own CSS, which can add references to any element.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, Element, PseudoClass, Rule, StyleSheet};

use super::Refusal;

const MAX_DECLARATIONS: usize = 500_000;
const MAX_SELECTOR_PARTS: usize = 16;

/// The text of each `style` element, or an error if parsing them all would cost too much.
pub(super) fn texts(document: &Document) -> Result<Vec<String>, Refusal> {
    let text = |sheet: Node| {
        let parts = sheet.children().filter(Node::is_text);
        parts.filter_map(|part| part.text()).collect()
    };
    let sheets = document
        .descendants()
        .filter(|node| node.has_tag_name("style"));
    let texts: Vec<String> = sheets.map(text).collect();
    // Each selector of a block gets its own copy of the block's declarations, and parsing each
    // sheet sorts all the rules again.
    let copies = |block: &str| (block.matches(',').count() + 1) * block.matches(':').count();
    let blocks = texts.iter().flat_map(|text| text.split('}'));
    match blocks
        .map(copies)
        .sum::<usize>()
        .saturating_mul(texts.len())
        > MAX_DECLARATIONS
    {
        true => Err(Refusal::TooCostly("style sheet")),
        false => Ok(texts),
    }
}

pub(super) struct Rules<'a>(Vec<Rule<'a>>);

impl<'a> Rules<'a> {
    pub(super) fn parse(texts: &'a [String]) -> Self {
        let mut all = StyleSheet::new();
        texts.iter().for_each(|text| all.parse_more(text));
        Self(all.rules)
    }

    /// An upper bound on the steps needed to match all rules against one element, in a document
    /// that is `depth` levels deep.
    pub(super) fn steps(&self, depth: usize) -> f64 {
        let of_rule = |rule: &Rule| {
            let selector = rule.selector.to_string();
            let direct = selector.replace(" > ", ">").replace(" + ", "+");
            // Each descendant combinator tries every ancestor.
            match selector.split(' ').count() > 2 * MAX_SELECTOR_PARTS {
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
