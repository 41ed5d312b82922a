//! Works out from the parsed tree what each Fluent message and term uses, and how long it can get.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
    VariantKey,
};
use lian_text::{Phrase, phrase};

use super::Remark;

/// The limit for a message including everything that it refers to. `fluent-bundle` stops formatting
/// at this many placeables.
const MAX_PLACEABLES: usize = 100;
const MAX_BYTES: usize = 20_000;
/// A number with more digits overflows in the plural rules.
const MAX_DIGITS: usize = 15;

/// Identifies a message, a term, or an attribute of either. The strings are slices of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    is_term: bool,
    name: &'a str,
    attribute: Option<&'a str>,
}

impl<'a> Key<'a> {
    fn new(
        is_term: bool,
        name: &Identifier<&'a str>,
        attribute: Option<&Identifier<&'a str>>,
    ) -> Self {
        Self {
            is_term,
            name: name.name,
            attribute: attribute.map(|attribute| attribute.name),
        }
    }

    fn message(name: &'a str) -> Self {
        Self::new(false, &Identifier { name }, None)
    }
}

/// The arguments and the size of an expanded pattern. The size counts the longest variants.
#[derive(Default)]
pub(super) struct Usage<'a> {
    pub(super) arguments: BTreeSet<&'a str>,
    bytes: usize,
    placeables: usize,
}

/// The messages and terms of one file.
pub(super) struct Definitions<'a> {
    text: &'a str,
    patterns: BTreeMap<Key<'a>, &'a Pattern<&'a str>>,
    /// The names of messages and terms where they are defined, in order.
    defined: Vec<Key<'a>>,
    /// Every expression, including nested expressions.
    expressions: Vec<&'a InlineExpression<&'a str>>,
    numbers: Vec<&'a str>,
    referred_to: BTreeSet<Key<'a>>,
}

impl<'a> Definitions<'a> {
    pub(super) fn of(resource: &'a FluentResource) -> Self {
        let mut all = Self {
            text: resource.source(),
            patterns: BTreeMap::new(),
            defined: Vec::new(),
            expressions: Vec::new(),
            numbers: Vec::new(),
            referred_to: BTreeSet::new(),
        };
        for entry in resource.entries() {
            let (is_term, name, value, attributes) = match entry {
                Entry::Message(it) => (false, &it.id, it.value.as_ref(), &it.attributes),
                Entry::Term(it) => (true, &it.id, Some(&it.value), &it.attributes),
                _ => continue,
            };
            all.defined.push(Key::new(is_term, name, None));
            let attributes = attributes.iter().map(|it| (Some(&it.id), &it.value));
            for (attribute, pattern) in attributes.chain(value.map(|value| (None, value))) {
                all.patterns
                    .insert(Key::new(is_term, name, attribute), pattern);
                all.collect_pattern(pattern);
            }
        }
        let references = all.expressions.iter().copied().filter_map(reference);
        all.referred_to = references
            .map(|key| Key {
                attribute: None,
                ..key
            })
            .collect();
        all
    }

    /// Adds the patterns of another file, replacing those with the same key, for
    /// [`Self::expanded`].
    pub(super) fn overridden_by(mut self, other: Self) -> Self {
        self.patterns.extend(other.patterns);
        self
    }

    fn collect_pattern(&mut self, pattern: &'a Pattern<&'a str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.collect(expression);
            }
        }
    }

    fn collect(&mut self, expression: &'a Expression<&'a str>) {
        let (Expression::Inline(inline)
        | Expression::Select {
            selector: inline, ..
        }) = expression;
        self.collect_inline(inline);
        if let Expression::Select { variants, .. } = expression {
            for variant in variants {
                if let VariantKey::NumberLiteral { value } = variant.key {
                    self.numbers.push(value);
                }
                self.collect_pattern(&variant.value);
            }
        }
    }

    fn collect_inline(&mut self, inline: &'a InlineExpression<&'a str>) {
        self.expressions.push(inline);
        match inline {
            InlineExpression::Placeable { expression } => self.collect(expression),
            InlineExpression::NumberLiteral { value } => self.numbers.push(value),
            _ => call_values(inline).for_each(|value| self.collect_inline(value)),
        }
    }

    /// The byte offset of `slice`, which must be a slice of the file's text.
    pub(super) fn offset(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The names of the messages, in alphabetical order.
    pub(super) fn messages(&self) -> impl Iterator<Item = &'a str> {
        let messages = self.defined.iter().filter(|key| !key.is_term);
        BTreeSet::from_iter(messages.map(|key| key.name)).into_iter()
    }

    pub(super) fn is_referred_to(&self, message: &str) -> bool {
        self.referred_to.contains(&Key::message(message))
    }

    /// The offset of each definition and each use of a term's name, in order.
    pub(super) fn term_names(&self) -> impl Iterator<Item = usize> {
        let used = self.expressions.iter().copied().filter_map(reference);
        let terms = self
            .defined
            .iter()
            .copied()
            .chain(used)
            .filter(|key| key.is_term);
        BTreeSet::from_iter(terms.map(|key| self.offset(key.name))).into_iter()
    }

    fn functions(&self) -> impl Iterator<Item = (&'a str, &'a CallArguments<&'a str>)> {
        self.expressions.iter().filter_map(|inline| match inline {
            InlineExpression::FunctionReference { id, arguments } => Some((id.name, arguments)),
            _ => None,
        })
    }

    /// An error for everything that cannot be formatted safely.
    pub(super) fn errors(&self) -> Vec<Remark> {
        let long = self
            .numbers
            .iter()
            .filter(|number| number.len() > MAX_DIGITS);
        let long = long.map(|&number| {
            (
                number,
                phrase!(
                    "fluent-digits",
                    "a number may have {limit} digits",
                    limit = MAX_DIGITS
                ),
            )
        });
        let is_small = |value: &InlineExpression<&str>| matches!(value, InlineExpression::NumberLiteral { value } if value.parse().is_ok_and(|digits: usize| digits <= MAX_DIGITS));
        let options = self.functions().flat_map(|(_, arguments)| &arguments.named);
        let padded = options.filter(|option| {
            option.name.name == "minimumFractionDigits" && !is_small(&option.value)
        });
        let padded = padded.map(|option| {
            (
                option.name.name,
                phrase!(
                    "fluent-padding",
                    "this is a number from 0 to {limit}",
                    limit = MAX_DIGITS
                ),
            )
        });
        // A message in another mod can refer to any pattern, so each pattern has its own limit.
        let huge = self
            .patterns
            .iter()
            .filter(|(_, pattern)| own_bytes(pattern) > MAX_BYTES);
        let huge = huge.map(|(key, _)| {
            (
                key.name,
                phrase!(
                    "fluent-long",
                    "a message may be {limit} bytes long",
                    limit = MAX_BYTES
                ),
            )
        });
        let all = long.chain(padded).chain(huge);
        all.map(|(slice, cause)| (self.offset(slice), cause))
            .collect()
    }

    /// A warning for everything that would not display as intended. `is_inherited` says whether a
    /// lower file may define a message.
    pub fn warnings(&self, is_inherited: impl Fn(&str) -> bool) -> Vec<Remark> {
        let mut warnings = Vec::new();
        let mut warn = |slice, cause| warnings.push((self.offset(slice), cause));
        let mut seen = BTreeSet::new();
        for key in self.defined.iter().filter(|&&key| !seen.insert(key)) {
            warn(
                key.name,
                phrase!(
                    "fluent-twice",
                    "`{key}` is there twice, and the later holds",
                    key = key.name
                ),
            );
        }
        for key in self.expressions.iter().copied().filter_map(reference) {
            if !self.patterns.contains_key(&key) && (key.is_term || !is_inherited(key.name)) {
                warn(
                    key.name,
                    phrase!(
                        "fluent-undefined",
                        "this file does not define `{key}`",
                        key = key.name
                    ),
                );
            }
        }
        for (function, arguments) in self.functions() {
            if function != "NUMBER" {
                warn(
                    function,
                    phrase!(
                        "fluent-function",
                        "there is no function {function}; there is NUMBER",
                        function = function
                    ),
                );
            }
            for name in arguments.named.iter().map(|option| option.name.name) {
                if !matches!(name, "minimumFractionDigits" | "type") {
                    warn(
                        name,
                        phrase!(
                            "fluent-option",
                            "the option `{name}` has no effect",
                            name = name
                        ),
                    );
                }
            }
        }
        warnings
    }

    /// Measures a message with everything that it refers to. The error describes the limits.
    pub(super) fn expanded(&self, message: &str) -> Result<Usage<'a>, Phrase> {
        let mut walk = Walk {
            definitions: self,
            usage: Usage::default(),
            steps: 0,
        };
        let patterns = &self.patterns;
        let found = patterns
            .get(&Key::message(message))
            .map(|pattern| walk.pattern(pattern, false));
        match found {
            Some(None) => Err(phrase!(
                "fluent-expands",
                "refers to itself, or comes to more than {places} placeables or {bytes} bytes",
                places = MAX_PLACEABLES,
                bytes = MAX_BYTES
            )),
            _ => Ok(walk.usage),
        }
    }
}

/// Follows a message through its references. Each method returns `None` once a limit is exceeded.
struct Walk<'w, 'a> {
    definitions: &'w Definitions<'a>,
    usage: Usage<'a>,
    /// The steps taken in all variants. Only the longest variant counts towards the other limits.
    steps: usize,
}

impl<'a> Walk<'_, 'a> {
    /// Inside a term, a variable is the term's own argument, not an argument that the game
    /// supplies.
    fn pattern(&mut self, pattern: &'a Pattern<&'a str>, is_term: bool) -> Option<()> {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.usage.bytes += value.len(),
                PatternElement::Placeable { expression } => {
                    self.usage.placeables += 1;
                    (self.usage.placeables <= MAX_PLACEABLES).then_some(())?;
                    self.expression(expression, is_term)?;
                }
            }
        }
        (self.usage.bytes <= MAX_BYTES).then_some(())
    }

    fn expression(&mut self, expression: &'a Expression<&'a str>, is_term: bool) -> Option<()> {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, is_term),
            Expression::Select { selector, variants } => (selector, variants),
        };
        self.inline(selector, is_term)?;
        let before = (self.usage.bytes, self.usage.placeables);
        let mut most = before;
        for variant in variants {
            (self.usage.bytes, self.usage.placeables) = before;
            self.step()?;
            self.pattern(&variant.value, is_term)?;
            most = (
                most.0.max(self.usage.bytes),
                most.1.max(self.usage.placeables),
            );
        }
        (self.usage.bytes, self.usage.placeables) = most;
        Some(())
    }

    /// The step limit also limits stack use, both here and when the message is formatted.
    fn step(&mut self) -> Option<()> {
        const MAX_STEPS: usize = 1000;
        self.steps += 1;
        (self.steps <= MAX_STEPS).then_some(())
    }

    fn inline(&mut self, inline: &'a InlineExpression<&'a str>, is_term: bool) -> Option<()> {
        self.step()?;
        match inline {
            InlineExpression::StringLiteral { value } => self.usage.bytes += value.len(),
            InlineExpression::VariableReference { id } if !is_term => {
                _ = self.usage.arguments.insert(id.name)
            }
            InlineExpression::Placeable { expression } => self.expression(expression, is_term)?,
            _ => call_values(inline).try_for_each(|value| self.inline(value, is_term))?,
        }
        let definitions = self.definitions;
        match reference(inline).and_then(|key| definitions.patterns.get_key_value(&key)) {
            Some((key, pattern)) => self.pattern(pattern, is_term || key.is_term),
            None => Some(()),
        }
    }
}

fn reference<'a>(inline: &InlineExpression<&'a str>) -> Option<Key<'a>> {
    match inline {
        InlineExpression::MessageReference { id, attribute } => {
            Some(Key::new(false, id, attribute.as_ref()))
        }
        InlineExpression::TermReference { id, attribute, .. } => {
            Some(Key::new(true, id, attribute.as_ref()))
        }
        _ => None,
    }
}

/// The arguments that a function or a term is called with.
fn call_values<'a>(
    inline: &'a InlineExpression<&'a str>,
) -> impl Iterator<Item = &'a InlineExpression<&'a str>> {
    let arguments = match inline {
        InlineExpression::FunctionReference { arguments, .. } => Some(arguments),
        InlineExpression::TermReference { arguments, .. } => arguments.as_ref(),
        _ => None,
    };
    arguments.into_iter().flat_map(|arguments| {
        let named = arguments.named.iter().map(|option| &option.value);
        arguments.positional.iter().chain(named)
    })
}

/// The length of a pattern's own text in all its variants, without following references.
fn own_bytes(pattern: &Pattern<&str>) -> usize {
    fn of_expression(expression: &Expression<&str>) -> usize {
        match expression {
            Expression::Inline(InlineExpression::StringLiteral { value }) => value.len(),
            Expression::Inline(InlineExpression::Placeable { expression }) => {
                of_expression(expression)
            }
            Expression::Inline(_) => 0,
            Expression::Select { variants, .. } => variants
                .iter()
                .map(|variant| own_bytes(&variant.value))
                .sum(),
        }
    }
    let of_element = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => value.len(),
        PatternElement::Placeable { expression } => of_expression(expression),
    };
    pattern.elements.iter().map(of_element).sum()
}
