//! Limits on the cost of parsing and rendering a user's SVG.

use std::collections::{BTreeMap, BTreeSet};

use super::allowlist::{DEFINITIONS, has};
use super::cost::DrawCost;
use crate::text::{Problem, Result};

/// Elements inside each other, counting those that `use` and the like lead to.
const MAX_SVG_DEPTH: usize = 48;
/// With every `use` written out.
pub const MAX_SVG_ELEMENTS: usize = 20_000;
pub const MAX_SVG_DRAWN_BYTES: usize = 8 << 20;
const MAX_SVG_MARKED_BYTES: usize = 32 << 20;
const MAX_SVG_DASHES: u32 = 100_000;
const MAX_SVG_LAYERS: usize = 1_000;
/// All outlines end to end, in sides of the picture.
const MAX_SVG_OUTLINE: u32 = 10_000;

/// An element that is kept.
#[derive(Default)]
pub struct Element {
    pub bytes: usize,
    pub cost: DrawCost,
    pub children: Vec<usize>,
    /// The ids that it draws with.
    pub uses: Vec<String>,
    pub tag: String,
    /// Why it cannot be drawn, which matters only if it would be.
    pub fault: Option<Problem>,
}

/// The first fault among the elements that show.
pub fn check_shown(parts: &[Element], ids: &BTreeMap<String, usize>) -> Result<()> {
    let (mut seen, mut waiting) = (BTreeSet::from([0]), vec![0]);
    while let Some(index) = waiting.pop() {
        let part = &parts[index];
        if let Some(fault) = &part.fault {
            return Err(fault.clone());
        }
        let inside = part.children.iter().filter(|&&child| !has(DEFINITIONS, &parts[child].tag));
        waiting.extend(
            inside.chain(part.uses.iter().filter_map(|id| ids.get(id))).filter(|&&it| seen.insert(it)),
        );
    }
    Ok(())
}

pub fn too_complex() -> Problem {
    Problem::load(format!(
        "it is too intricate: the limit is {MAX_SVG_ELEMENTS} elements or {} MB, counting every `use`",
        MAX_SVG_DRAWN_BYTES >> 20
    ))
    .help("export the picture as a PNG")
}

fn too_slow(what: String) -> Problem {
    Problem::load(format!("it would take too long to draw: {what}")).help("export the picture as a PNG")
}

fn too_deep() -> Problem {
    Problem::load(format!("its elements are more than {MAX_SVG_DEPTH} deep, or use each other in a circle"))
}

/// Walks the picture from its first part as a renderer would, and stops at a limit.
pub fn check_expansion(parts: &[Element], ids: &BTreeMap<String, usize>, side: f64) -> Result<()> {
    let (mut elements, mut bytes, mut layers, mut dashes, mut outline) = (0, 0, 0, 0.0, 0.0);
    let (mut corners, mut in_markers, mut marks_corners) = (0, 0, false);
    let mut waiting = vec![(0, 1, f64::INFINITY, 1.0 / side, false)];
    while let Some((index, depth, spacing, scale, is_in_marker)) = waiting.pop() {
        let part = &parts[index];
        if is_in_marker && part.tag == "marker" {
            return Err(too_slow("one of its markers has a marker".to_owned()));
        }
        let is_in_marker = is_in_marker || part.tag == "marker";
        in_markers += usize::from(is_in_marker) * part.bytes;
        corners += part.cost.corners;
        marks_corners |= part.cost.marks_corners;
        let (spacing, scale) =
            (part.cost.dash_spacing.unwrap_or(spacing), scale * part.cost.scale.unwrap_or(1.0));
        let before = waiting.len();
        let used = part.uses.iter().filter_map(|id| ids.get(id));
        waiting.extend(
            part.children.iter().chain(used).map(|&inner| (inner, depth + 1, spacing, scale, is_in_marker)),
        );
        elements += waiting.len() - before;
        bytes += part.bytes;
        layers += usize::from(part.cost.is_layer);
        dashes += part.cost.length / spacing;
        outline += part.cost.length * scale;
        if depth > MAX_SVG_DEPTH {
            return Err(too_deep());
        }
        if elements > MAX_SVG_ELEMENTS || bytes > MAX_SVG_DRAWN_BYTES {
            return Err(too_complex());
        }
    }
    // A marker is inherited, so it could stand at any end or corner.
    if marks_corners && corners.saturating_mul(in_markers) > MAX_SVG_MARKED_BYTES
        || in_markers.saturating_mul(elements) > MAX_SVG_MARKED_BYTES * 8
    {
        return Err(too_slow("it has too many markers".to_owned()));
    }
    if outline > f64::from(MAX_SVG_OUTLINE) || outline.is_nan() {
        return Err(too_slow(format!("its lines are over {MAX_SVG_OUTLINE} times as long as it is")));
    }
    if dashes > f64::from(MAX_SVG_DASHES) {
        return Err(too_slow(format!("it has over {MAX_SVG_DASHES} dashes")));
    }
    if layers > MAX_SVG_LAYERS {
        return Err(too_slow(format!(
            "over {MAX_SVG_LAYERS} of its parts have an opacity, a clip or a mask"
        )));
    }
    Ok(())
}

/// The XML parser recurses, so the depth is counted before it runs. The text must have no doctype.
pub fn check_nesting(xml: &str) -> Result<()> {
    let (mut rest, mut depth) = (xml, 0_usize);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let (inside, after) = tag.split_at(end_of_tag(tag));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_SVG_DEPTH {
            return Err(too_deep());
        }
        // The parser compares each attribute with all the others.
        if inside.matches('=').count() > 200 {
            return Err(too_complex());
        }
        rest = after;
    }
    Ok(())
}

/// Where the first `>` outside quotes is.
pub fn end_of_tag(tag: &str) -> usize {
    let mut quote = None;
    for (at, letter) in tag.char_indices() {
        match (quote, letter) {
            (None, '>') => return at,
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    tag.len()
}
