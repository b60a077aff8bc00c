//! The plain part of CSS, which drawing programs write: rules for a tag, a class or an id.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::allowlist::{PRESENTATION, ValueFault, has, id_in};
use crate::text::{Problem, Result};

type CssDeclarations = BTreeMap<String, String>;

/// A later value wins, unless only a browser could read it. Programs write the earlier one for that case.
pub fn cascade(all: &mut CssDeclarations, later: impl IntoIterator<Item = (String, String)>) {
    for (name, value) in later {
        if !all.contains_key(&name) || !matches!(id_in(&value), Err(ValueFault::Unknown)) {
            all.insert(name, value);
        }
    }
}

#[derive(Default)]
pub struct Styles {
    /// By selector, each with the number of the rule that gave it.
    rules: BTreeMap<String, BTreeMap<String, (usize, String)>>,
    count: usize,
}

impl Styles {
    /// Far more than a drawing program writes.
    const MAX_SVG_STYLE_BYTES: usize = 64 << 10;

    pub fn add(&mut self, sheet: &str) -> Result<()> {
        let cure = "export it with presentation attributes in the place of CSS";
        let sheet = without_comments(sheet);
        if sheet.contains('@') || sheet.len() > Self::MAX_SVG_STYLE_BYTES {
            return Err(Problem::load("its `style` is very long, or has a rule such as `@import`").help(cure));
        }
        for (selectors, body) in sheet.split('}').filter_map(|rule| rule.split_once('{')) {
            self.count += 1;
            let given = declarations(body);
            for selector in selectors.split(',').map(str::trim) {
                let name = selector.trim_start_matches(['.', '#']);
                if !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)) {
                    return Err(
                        Problem::load("its `style` selects by more than a tag, a class or an id").help(cure)
                    );
                }
                if given.values().any(|value| value.len() > 200) {
                    return Err(Problem::load("its `style` has a very long value").help(cure));
                }
                let numbered = given.iter().map(|(name, value)| (name.clone(), (self.count, value.clone())));
                self.rules.entry(selector.to_owned()).or_default().extend(numbered);
            }
        }
        Ok(())
    }

    /// What the sheets and the element's own `style` give it.
    pub fn of(&self, element: Node<'_, '_>) -> CssDeclarations {
        let classes = element.attribute("class").unwrap_or_default().split_whitespace().take(16);
        let weakest_first = [
            vec![element.tag_name().name().to_owned()],
            classes.map(|class| format!(".{class}")).collect(),
            element.attribute("id").map(|id| format!("#{id}")).into_iter().collect(),
        ];
        let mut all = CssDeclarations::new();
        for selectors in weakest_first {
            let mut found: Vec<_> =
                selectors.iter().filter_map(|selector| self.rules.get(selector)).flatten().collect();
            found.sort_by_key(|(_, (number, _))| number);
            cascade(&mut all, found.into_iter().map(|(name, (_, value))| (name.clone(), value.clone())));
        }
        cascade(&mut all, declarations(&without_comments(element.attribute("style").unwrap_or_default())));
        all
    }
}

fn declarations(body: &str) -> CssDeclarations {
    let pairs = body.split(';').filter_map(|pair| pair.split_once(':'));
    let plain = |value: &str| value.trim().trim_end_matches("!important").trim().to_owned();
    let pairs = pairs.map(|(name, value)| (name.trim().to_ascii_lowercase(), plain(value)));
    let mut all = CssDeclarations::new();
    cascade(&mut all, pairs.filter(|(name, _)| has(PRESENTATION, name)));
    all
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first).chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}
