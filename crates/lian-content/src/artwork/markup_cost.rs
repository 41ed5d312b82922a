//! Estimates how large an SVG's tree becomes when its references are expanded, without expanding
//! them.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::DeclarationTokenizer;

use super::{
    Refusal,
    style_sheet::{self, Rules},
};

/// The limit on nested elements and nested references. Each level uses some stack space.
pub(super) const MAX_DEPTH: usize = 96;
const MAX_BYTES: f64 = 120e6;
const MAX_SELECTOR_STEPS: f64 = 3e7;
const ELEMENT_BYTES: f64 = 800.0;
/// Shaping and outlining text costs time more than memory. This weight allows a few thousand
/// characters.
const CHARACTER_BYTES: f64 = 30_000.0;
/// The limit on one element's references. An id that several elements share counts once for each.
const MAX_LINKS: usize = 256;

/// An upper bound on the cost of building the tree.
pub(super) struct Cost {
    pub(super) bytes: u64,
    pub(super) selector_steps: u64,
}

pub(super) fn of(document: &Document) -> Result<Cost, Refusal> {
    let (mut ids, mut depths) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for node in document.descendants().filter(Node::is_element) {
        let above = node.parent().and_then(|parent| depths.get(&parent.id()));
        depths.insert(node.id(), above.map_or(1, |above| above + 1));
        for id in values(node, "id") {
            ids.entry(id_start(id)).or_default().push(node);
        }
    }
    let depth = depths.values().copied().max().unwrap_or(0);
    if depth > MAX_DEPTH {
        return Err(Refusal::TooDeep);
    }
    let sheets = style_sheet::texts(document)?;
    let rules = Rules::parse(&sheets);
    let steps = rules.steps(depth);
    let check_styling = |elements: f64| match steps * elements > MAX_SELECTOR_STEPS {
        true => Err(Refusal::TooCostly("style sheet")),
        false => Ok(()),
    };
    check_styling(depths.len() as f64)?;

    let mut estimator = Estimator {
        ids,
        rules,
        known: HashMap::new(),
        inherited: HashMap::new(),
    };
    let whole = estimator.weigh(document.root_element(), 0)?;
    check_styling(whole.styled)?;
    Ok(Cost {
        bytes: whole.bytes as u64,
        selector_steps: (steps * whole.styled) as u64,
    })
}

/// The values of the attribute `name` in every namespace, because the renderer reads several.
fn values<'a>(node: Node<'a, '_>, name: &'static str) -> impl Iterator<Item = &'a str> {
    let named = node.attributes().filter(move |own| own.name() == name);
    named.map(|own| own.value())
}

/// Where a reference ends depends on how it is quoted, so ids are compared only up to the first
/// character that could end a reference.
fn id_start(text: &str) -> &str {
    let is_end = |c: char| c.is_whitespace() || ")\"'#".contains(c);
    text.split(is_end).next().unwrap_or_default()
}

/// The cost of an element, including its children and everything that it refers to.
#[derive(Clone, Copy, Default)]
struct Weight {
    bytes: f64,
    /// The number of elements that CSS is matched against.
    styled: f64,
    /// An upper bound on the number of corners that can carry a marker.
    vertices: f64,
    depth: usize,
}

const TOO_MANY: Refusal = Refusal::TooCostly("many elements or references");

impl Weight {
    fn check(self) -> Result<(), Refusal> {
        (self.bytes <= MAX_BYTES).then_some(()).ok_or(TOO_MANY)
    }
}

/// How often the target of a reference is copied.
#[derive(Clone, Copy, PartialEq)]
enum Copies {
    /// The target counts as a child: a template, or a `use`, whose copy inherits from the `use`.
    InPlace,
    Once,
    EachShape,
    EachVertex,
}

type Link<'a, 'input> = (Copies, Node<'a, 'input>);

struct Estimator<'a, 'input> {
    /// Every element with each id, because SVG readers differ on which of them a shared id means.
    ids: HashMap<&'a str, Vec<Node<'a, 'input>>>,
    rules: Rules<'a>,
    known: HashMap<NodeId, Weight>,
    inherited: HashMap<NodeId, Vec<Link<'a, 'input>>>,
}

impl<'a, 'input> Estimator<'a, 'input> {
    /// A cycle of references is stopped by the depth limit.
    fn weigh(&mut self, node: Node<'a, 'input>, above: usize) -> Result<Weight, Refusal> {
        let known = self.known.get(&node.id()).copied();
        if above + known.map_or(1, |weight| weight.depth) > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        if let Some(weight) = known {
            return Ok(weight);
        }
        let mut weight = self.own_weight(node);
        let links = self.links(node)?;
        let in_place = links.iter().filter(|link| link.0 == Copies::InPlace);
        let children = node.children().filter(is_drawn);
        for part in children.chain(in_place.map(|link| link.1)) {
            let part = self.weigh(part, above + 1)?;
            weight.bytes += part.bytes;
            weight.styled += part.styled;
            weight.vertices += part.vertices;
            weight.depth = weight.depth.max(part.depth + 1);
            weight.check()?;
        }
        let weight = self.with_links(weight, &links, above)?;
        self.known.insert(node.id(), weight);
        Ok(weight)
    }

    fn with_links(
        &mut self,
        mut weight: Weight,
        links: &[Link<'a, 'input>],
        above: usize,
    ) -> Result<Weight, Refusal> {
        let below = weight.depth;
        for &(copies, target) in links {
            let count = match copies {
                Copies::InPlace => continue,
                Copies::Once => 1.0,
                Copies::EachShape => weight.styled,
                Copies::EachVertex => weight.vertices,
            };
            let mut part = self.weigh(target, above + below)?;
            // The content of a marker or a pattern inherits from the place where it is defined.
            if !target.tag_name().name().ends_with("Gradient") {
                let inherited = self.inherited(target)?;
                part = self.with_links(part, &inherited, above + below)?;
            }
            weight.bytes += count * part.bytes;
            weight.depth = weight.depth.max(below + part.depth);
            weight.check()?;
        }
        weight.check().map(|()| weight)
    }

    fn own_weight(&self, node: Node<'a, 'input>) -> Weight {
        let length = |name| values(node, name).map(str::len).sum::<usize>() as f64;
        let outline = length("d") + length("points");
        let properties = self.properties(node).map(|(_, value)| value.len() + 8);
        let is_text = ["text", "tspan", "textPath"].contains(&node.tag_name().name());
        let texts = node.children().filter(|child| is_text && child.is_text());
        let characters = texts.filter_map(|text| text.text()).flat_map(str::chars);
        let visible = characters.filter(|character| !character.is_whitespace());
        Weight {
            bytes: ELEMENT_BYTES
                + properties.sum::<usize>() as f64
                + 3.0 * outline
                + CHARACTER_BYTES * visible.count() as f64,
            styled: 1.0,
            // A rounded rectangle has nine vertices.
            vertices: 9.0 + outline / 2.0,
            depth: 1,
        }
    }

    /// The element's attributes, and the CSS declarations that apply to it.
    fn properties(&self, node: Node<'a, 'input>) -> impl Iterator<Item = (&'a str, &'a str)> {
        let attributes = node.attributes().map(|own| (own.name(), own.value()));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let declared = inline.chain(self.rules.declarations(node).copied());
        attributes.chain(declared.map(|declaration| (declaration.name, declaration.value)))
    }

    fn links(&self, node: Node<'a, 'input>) -> Result<Vec<Link<'a, 'input>>, Refusal> {
        let (mut links, mut inherits) = (Vec::new(), false);
        for (name, value) in self.properties(node) {
            let copies = match (name, node.tag_name().name()) {
                ("href", "a" | "image") => continue,
                ("href", "use") if !value.trim_start().starts_with('#') => {
                    return Err(Refusal::Outside);
                }
                ("href", _) => Copies::InPlace,
                ("mask" | "clip-path" | "filter", _) => Copies::Once,
                ("fill" | "stroke" | "marker-start" | "marker-end", _) => Copies::EachShape,
                ("marker" | "marker-mid", _) => Copies::EachVertex,
                _ => continue,
            };
            inherits |= copies == Copies::Once && value == "inherit";
            if name == "href" || value.contains("url(") {
                let ids = value.split('#').skip(1).map(id_start);
                let targets = ids.filter_map(|id| self.ids.get(id)).flatten();
                links.extend(targets.take(MAX_LINKS + 1).map(|&target| (copies, target)));
            }
            if links.len() > MAX_LINKS {
                return Err(TOO_MANY);
            }
        }
        // Inside a `use`, the inherited value is not known here, so its cost cannot be estimated.
        match inherits {
            true => Err(Refusal::TooCostly("inherited masks, clips or filters")),
            false => Ok(links),
        }
    }

    /// The paints and markers of the element's ancestors.
    fn inherited(&mut self, node: Node<'a, 'input>) -> Result<Vec<Link<'a, 'input>>, Refusal> {
        let Some(parent) = node.parent_element() else {
            return Ok(Vec::new());
        };
        if let Some(links) = self.inherited.get(&parent.id()) {
            return Ok(links.clone());
        }
        let mut links = self.links(parent)?;
        links.retain(|link| matches!(link.0, Copies::EachShape | Copies::EachVertex));
        links.extend(self.inherited(parent)?);
        self.inherited.insert(parent.id(), links.clone());
        Ok(links)
    }
}

/// Editors keep their own data in other namespaces, and in metadata.
fn is_drawn(node: &Node) -> bool {
    let name = node.tag_name();
    node.is_element()
        && matches!(name.namespace(), None | Some("http://www.w3.org/2000/svg"))
        && !["metadata", "foreignObject"].contains(&name.name())
}
