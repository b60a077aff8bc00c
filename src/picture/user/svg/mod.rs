//! Rewrites a user's SVG from an allow-list, so that it cannot refer to any file or URL.

mod allowlist;
mod cost;
mod css;
mod entities;
mod limits;

use std::collections::BTreeMap;
use std::fmt::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use roxmltree::{Document, Node, ParsingOptions};

use self::allowlist::{ELEMENTS, GEOMETRY, ONLY_IN_STYLE, PRESENTATION, SCRIPTS, ValueFault, WRAPPERS, has};
use self::cost::DrawCost;
use self::css::Styles;
use self::limits::{Element, MAX_SVG_ELEMENTS};
use crate::files::raster::RasterFormat;
use crate::picture::{FONT_FAMILY, escaped};
use crate::text::{Problem, Result, Source, one_line};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
/// Each is decoded to be checked.
const MAX_IMAGES: usize = 32;
const MAX_LOCATED: usize = 100;
/// The length of the longer side in the output, whatever size the file asks for.
const SIDE: f32 = 512.0;

type Attributes = BTreeMap<String, String>;

pub struct SanitizedSvg {
    pub svg: String,
    /// Its width over its height.
    pub aspect: f32,
    pub text: String,
}

pub fn sanitize(source: &Source) -> Result<SanitizedSvg> {
    rewrite(source).map_err(|problem| problem.within(format!("cannot use {}", source.name)))
}

fn rewrite(source: &Source) -> Result<SanitizedSvg> {
    let xml = entities::without_doctype(&source.text)?;
    limits::check_nesting(&xml)?;
    // Text and comments are nodes too.
    let options = ParsingOptions { nodes_limit: 4 * MAX_SVG_ELEMENTS as u32, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&xml, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => limits::too_complex(),
        _ => Problem::load(format!("it is not valid XML: {error}")),
    })?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(Problem::load("it is not an SVG"));
    }
    let mut writer = SvgWriter {
        source,
        side: 0.0,
        styles: Styles::default(),
        svg: String::new(),
        text: String::new(),
        elements: Vec::new(),
        ids: BTreeMap::new(),
        faults: 0,
        images: 0,
    };
    for sheet in root.descendants().filter(|node| node.tag_name().name() == "style") {
        let css: String = sheet.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
        writer.styles.add(&css).map_err(|problem| writer.located(problem, sheet))?;
    }
    let (view, width, height) = view_box(root).ok_or_else(|| {
        writer.located(Problem::load("it has no size").help("give the `svg` element a `viewBox`"), root)
    })?;
    writer.side = width.max(height).into();
    let mut attributes = writer.attributes(root)?;
    let scale = SIDE / width.max(height);
    let own = [
        ("xmlns", SVG.to_owned()),
        ("viewBox", view),
        ("width", (width * scale).to_string()),
        ("height", (height * scale).to_string()),
        // What it blends with is its own, and not the card.
        ("isolation", "isolate".to_owned()),
    ];
    attributes.entry("font-family".to_owned()).or_insert_with(|| format!("{FONT_FAMILY}, sans-serif"));
    attributes.extend(own.map(|(name, value)| (name.to_owned(), value)));
    writer.element(root, "svg", attributes)?;
    limits::check_shown(&writer.elements, &writer.ids)?;
    limits::check_expansion(&writer.elements, &writer.ids, writer.side)?;
    Ok(SanitizedSvg { svg: writer.svg, aspect: width / height, text: writer.text })
}

/// Its `viewBox`, and that one's width and height.
fn view_box(root: Node<'_, '_>) -> Option<(String, f32, f32)> {
    let length = |name: &str| {
        let written = root.attribute(name)?.trim();
        let units = [
            ("mm", 96.0 / 25.4),
            ("cm", 96.0 / 2.54),
            ("in", 96.0),
            ("pt", 96.0 / 72.0),
            ("px", 1.0),
            ("", 1.0),
        ];
        units
            .iter()
            .find_map(|(unit, pixels)| Some(written.strip_suffix(unit)?.parse::<f32>().ok()? * pixels))
    };
    let numbers: Vec<f32> = match root.attribute("viewBox") {
        Some(view) => {
            view.replace(',', " ").split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?
        }
        None => vec![0.0, 0.0, length("width")?, length("height")?],
    };
    let [left, top, width, height] = numbers[..] else { return None };
    let is_sound = numbers.iter().all(|number| number.abs() < 1e9)
        && width.min(height) > 1e-3 * width.max(height).max(1.0);
    is_sound.then(|| (format!("{left} {top} {width} {height}"), width, height))
}

/// A `data:` URL, checked as a file would be, and without its metadata.
fn embedded(url: &str) -> Result<String> {
    let name = "an image in it";
    let encoded: String = url.split_once(";base64,").unwrap_or_default().1.split_whitespace().collect();
    let bytes = BASE64_STANDARD.decode(encoded).unwrap_or_default();
    let format = match bytes.get(..2) {
        Some(b"\x89P") => RasterFormat::Png,
        Some(b"\xff\xd8") => RasterFormat::Jpeg,
        _ => {
            return Err(
                Problem::load(format!("{name} is no PNG or JPEG")).help("export the picture as a PNG")
            );
        }
    };
    Ok(super::raster(name, format, &bytes)?.data_url)
}

struct SvgWriter<'a> {
    source: &'a Source,
    /// The longer side of its `viewBox`.
    side: f64,
    styles: Styles,
    svg: String,
    text: String,
    elements: Vec<Element>,
    ids: BTreeMap<String, usize>,
    faults: usize,
    images: usize,
}

impl SvgWriter<'_> {
    fn located(&self, problem: Problem, node: Node<'_, '_>) -> Problem {
        let at = node.document().text_pos_at(node.range().start);
        problem.at(self.source.location(at.row as usize, at.col as usize + 1))
    }

    /// The element's allowed attributes, with its CSS merged in.
    fn attributes(&self, node: Node<'_, '_>) -> Result<Attributes> {
        let mut kept = Attributes::new();
        for attribute in
            node.attributes().filter(|attribute| matches!(attribute.namespace(), None | Some(XLINK)))
        {
            let name = attribute.name();
            if name.starts_with("on") {
                let problem =
                    Problem::load(format!("it has a script in `{name}`")).help("remove that attribute");
                return Err(self.located(problem, node));
            }
            let is_link = name == "href" && node.tag_name().name() != "a";
            if is_link || has(GEOMETRY, name) || has(PRESENTATION, name) && !has(ONLY_IN_STYLE, name) {
                kept.insert(name.to_owned(), attribute.value().trim().to_owned());
            }
        }
        css::cascade(&mut kept, self.styles.of(node));
        // An inherited mask or clip would be drawn more often than it is counted.
        kept.retain(|_, value| !value.eq_ignore_ascii_case("inherit"));
        Ok(kept)
    }

    fn element(&mut self, node: Node<'_, '_>, tag: &str, attributes: Attributes) -> Result<usize> {
        let (index, start) = (self.elements.len(), self.svg.len());
        let cost = DrawCost::of(tag, &attributes, self.side);
        self.elements.push(Element { cost, tag: tag.to_owned(), ..Element::default() });
        _ = write!(self.svg, "<{tag}");
        let mut style = String::new();
        for (name, value) in &attributes {
            // Renderers differ on which of two elements with one id is meant, so only the first has it.
            if name == "id"
                && !(allowlist::is_plain_id(value)
                    && *self.ids.entry(value.clone()).or_insert(index) == index)
            {
                continue;
            }
            match self.checked(index, name, value) {
                Ok(value) if has(ONLY_IN_STYLE, name) => style += &format!("{name}:{};", escaped(&value)),
                Ok(value) => _ = write!(self.svg, r#" {name}="{}""#, escaped(&value)),
                Err(problem) => self.note_fault(index, problem, node),
            }
        }
        if !style.is_empty() {
            _ = write!(self.svg, r#" style="{style}""#);
        }
        if node.attribute((XML, "space")) == Some("preserve") {
            self.svg += r#" xml:space="preserve""#;
        }
        self.svg.push('>');
        self.elements[index].bytes = self.svg.len() - start;
        if self.elements.len() > MAX_SVG_ELEMENTS {
            return Err(limits::too_complex());
        }
        // A `switch` shows the first of its parts that needs no extension.
        let is_switch = node.tag_name().name() == "switch";
        let is_shown =
            |it: &Node<'_, '_>| !is_switch || it.is_element() && !it.has_attribute("requiredExtensions");
        for child in node.children().filter(is_shown).take(if is_switch { 1 } else { usize::MAX }) {
            self.child(child, index, matches!(tag, "text" | "tspan" | "textPath"))?;
        }
        _ = write!(self.svg, "</{tag}>");
        Ok(index)
    }

    fn note_fault(&mut self, element: usize, problem: Problem, node: Node<'_, '_>) {
        // Finding its place is slow.
        if self.elements[element].fault.is_none() {
            self.faults += 1;
            let fault = if self.faults < MAX_LOCATED { self.located(problem, node) } else { problem };
            self.elements[element].fault = Some(fault);
        }
    }

    /// The value to write, if it leads nowhere but to a part of the picture.
    fn checked(&mut self, element: usize, name: &str, value: &str) -> Result<String> {
        if name == "href" && self.elements[element].tag == "image" && value.starts_with("data:") {
            self.images += 1;
            return if self.images > MAX_IMAGES { Err(limits::too_complex()) } else { embedded(value) };
        }
        let used = match name {
            "href" => value
                .strip_prefix('#')
                .filter(|id| allowlist::is_plain_id(id))
                .map(Some)
                .ok_or(ValueFault::Outside),
            _ => allowlist::id_in(value),
        };
        let shown = || one_line(value).chars().take(60).collect::<String>();
        let used = used.map_err(|fault| match fault {
            ValueFault::Outside => {
                Problem::load(format!("its `{name}` leads outside the picture: {}", shown())).help(
                    "a picture can use only its own parts, as in `#name`, and images that are embedded in it",
                )
            }
            ValueFault::Unknown => Problem::load(format!("cards cannot show its `{name}`: {}", shown()))
                .help("export it with plain sRGB colours, or as a PNG"),
        })?;
        self.elements[element].uses.extend(used.map(str::to_owned));
        Ok(value.to_owned())
    }

    fn child(&mut self, node: Node<'_, '_>, parent: usize, is_in_text: bool) -> Result<()> {
        /// A letter becomes an outline of about this many bytes.
        const PER_LETTER: usize = 400;
        if let Some(text) = node.text().filter(|_| node.is_text() && is_in_text) {
            self.svg += &escaped(text);
            self.text += text;
            self.elements[parent].bytes += text.len() * PER_LETTER;
            // A guess: letters are seldom larger than a tenth of the picture.
            self.elements[parent].cost.length += text.len() as f64 * 0.4 * self.side;
        }
        let name = node.tag_name().name();
        let refusal = || Problem::load(format!("cards cannot show its `{name}`"));
        if has(SCRIPTS, name) {
            return Err(self.located(refusal().help("a picture cannot hold a script or a page"), node));
        }
        if let Some(cure) = allowlist::help_if_refused(name) {
            self.note_fault(parent, refusal().help(cure), node);
        }
        // Any other element is an editor's metadata, and is dropped.
        let tag = if has(WRAPPERS, name) { "g" } else { name };
        if has(ELEMENTS, tag) && matches!(node.tag_name().namespace(), None | Some(SVG)) {
            let index = self.element(node, tag, self.attributes(node)?)?;
            self.elements[parent].children.push(index);
        }
        Ok(())
    }
}
