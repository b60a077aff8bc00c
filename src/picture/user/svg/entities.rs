//! The doctype that older programs write. Illustrator's names its namespaces and styles by entities.

use super::limits::{MAX_SVG_DRAWN_BYTES, end_of_tag, too_complex};
use crate::text::{Problem, Result};

const MAX_ENTITIES: usize = 500;

/// With its entities written out. The doctype is blanked, so that lines keep their numbers.
pub fn without_doctype(xml: &str) -> Result<String> {
    let Some((before, rest)) = xml.split_once("<!DOCTYPE") else { return Ok(xml.to_owned()) };
    let subset = rest[..end_of_tag(rest)].find('[').map(|start| &rest[start..]);
    let subset = subset.map_or("", |subset| subset.split_once(']').map_or(subset, |(inside, _)| inside));
    let skipped = rest.find(subset).unwrap_or(0) + subset.len();
    let (doctype, after) = rest.split_at(skipped + end_of_tag(&rest[skipped..]));
    let mut body = after.strip_prefix('>').unwrap_or(after).to_owned();
    for (count, declaration) in subset.split("<!ENTITY").skip(1).enumerate() {
        let (name, value) = plain_entity(declaration).filter(|_| count < MAX_ENTITIES).ok_or_else(|| {
            Problem::load("it declares entities that are more than plain text").help("export it as plain SVG")
        })?;
        let name = format!("&{name};");
        if body.len() + body.matches(&name).count() * value.len() > MAX_SVG_DRAWN_BYTES {
            return Err(too_complex());
        }
        body = body.replace(&name, &html_escape::encode_quoted_attribute(value));
    }
    Ok(format!("{before}{}{body}", "\n".repeat(doctype.matches('\n').count())))
}

/// Its name and its text, if it names no file, element or other entity.
fn plain_entity(declaration: &str) -> Option<(&str, &str)> {
    let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
    let quote = rest.trim_start().chars().next().filter(|quote| ['"', '\''].contains(quote))?;
    let (value, _) = rest.trim_start()[1..].split_once(quote)?;
    (!value.contains(['<', '&', '%'])).then_some((name, value))
}
