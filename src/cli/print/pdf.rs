//! The cards and the rules sheet as one PDF.

use std::collections::btree_map::{BTreeMap, Entry};

use krilla::Document;
use krilla::geom::{PathBuilder, Rect, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::job::PrintRun;
use super::renderer::Renderer;
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::{Disk, Output, seal};
use crate::picture::{Drawing, Lettering};
use crate::print::{Image, Layout, Page, PageGrid, Placed, Size, rules_pages};
use crate::sheet::Sheet;
use crate::text::{Problem, Result, count};

const PDF: OutputKind =
    OutputKind { noun: "an unedited PDF from wildcraft", recognise, barred_endings: SOURCE_ENDINGS };

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// One from release 2 has no seal, but most programs that add notes name themselves or write a second end.
fn recognise(text: &str) -> FileMatch {
    let is_unsealed = || text.contains("/Producer(wildcraft)") && text.matches("%%EOF").count() == 1;
    FileMatch::own_if(text.starts_with("%PDF-") && (seal::is_intact(text) || is_unsealed()))
}

pub fn write(job: &PrintRun<'_>) -> Result<()> {
    let PrintRun { args, rules, fonts, card, .. } = job;
    let output = Output::check(&Disk, &job.target.file, &PDF)?;
    let paper = Size::of_paper(&args.paper)?;
    let mut grid = PageGrid::new(paper, *card, args.bleed, args.layout)?;
    grid.offset = args.offset.unwrap_or_default();
    let mut pages = grid.pages(&job.sides(), !args.no_backs, rules, fonts);
    let card_pages = pages.len();
    // Last, so that no number of them can put fronts and backs out of step.
    if !args.no_rules {
        pages.extend(rules_pages(&Sheet::of(rules), paper, *card, fonts));
    }
    let images = pages.iter().flat_map(|page| &page.cards).map(|placed| placed.image);
    let missing = pages.iter().flat_map(|page| page.missing.clone()).collect();
    let drawings = job.draw(images, grid.bleed_of_backs(), Lettering::Text, missing)?;
    output.write_bytes(&Disk, &document(job, &pages, &drawings, card.grown(grid.bleed_of_backs()))?)?;

    let sides = match (args.no_backs, rules.catalog().is_two_sided()) {
        _ if args.layout == Layout::Folded => "beside their backs",
        (_, false) if args.layout.is_for_blanks() => "without backs",
        (true, true) => "without their second faces",
        (true, false) => "without backs",
        (false, _) => "with their backs",
    };
    let mut told = format!("{} of {card}, {sides}, on {}", job.cards(), count(card_pages, "page"));
    if pages.len() > card_pages {
        told += &format!(", and the rules on {} more", pages.len() - card_pages);
    }
    let advice = args.layout.advice(!args.no_backs);
    job.report(
        &output,
        format!("{told}.\nPrint it on {} at 100%, not fitted to the page{advice}", paper.as_paper()),
    );
    Ok(())
}

/// `drawn` is the size of the drawings, with all their bleed.
fn document(
    job: &PrintRun<'_>,
    pages: &[Page],
    drawings: &BTreeMap<Image, Drawing>,
    drawn: Size,
) -> Result<Vec<u8>> {
    let renderer = Renderer::new(&job.library);
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(job.rules.title()).producer(seal::BLANK.to_owned()));
    // Each is stored once, and the pages refer to it.
    let mut graphics = BTreeMap::new();
    for page in pages {
        let mut sheet = document.start_page_with(PageSettings::new(in_points(page.size)?));
        let mut surface = sheet.surface();
        for placed in &page.cards {
            if let Entry::Vacant(unstored) = graphics.entry(placed.image) {
                let mut builder = surface.stream_builder();
                let svg = &drawings[&placed.image].svg;
                draw_svg(&mut builder.surface(), &renderer, svg, drawn)?;
                unstored.insert(Graphic::new(builder.finish(), false));
            }
            place(&mut surface, &graphics[&placed.image], placed, drawn, job.card.grown(placed.bleed));
        }
        draw_svg(&mut surface, &renderer, &page.svg(), page.size)?;
    }
    let mut bytes =
        document.finish().map_err(|error| Problem::load(format!("cannot make the PDF: {error}")))?;
    seal::fill(&mut bytes);
    Ok(bytes)
}

fn in_points(Size { width, height }: Size) -> Result<krilla::geom::Size> {
    let size = krilla::geom::Size::from_wh(width * POINTS_PER_MM, height * POINTS_PER_MM);
    size.ok_or_else(|| Problem::load("the page would have no size"))
}

fn draw_svg(surface: &mut Surface<'_>, renderer: &Renderer, svg: &str, size: Size) -> Result<()> {
    surface.draw_svg(&renderer.tree(svg)?, in_points(size)?, SvgSettings::default());
    Ok(())
}

/// Of the drawing, the middle part of size `shown`.
fn place(surface: &mut Surface<'_>, graphic: &Graphic, placed: &Placed, drawn: Size, shown: Size) {
    let shift = |x: f32, y: f32| Transform::from_translate(x * POINTS_PER_MM, y * POINTS_PER_MM);
    let [x, y] = [shown.width, shown.height].map(|side| side / 2.0 * POINTS_PER_MM);
    let mut outline = PathBuilder::new();
    if let Some(rect) = Rect::from_ltrb(-x, -y, x, y) {
        outline.push_rect(rect);
    }
    let Some(outline) = outline.finish() else { return };
    surface.push_transform(&shift(placed.centre.0, placed.centre.1));
    surface.push_transform(&Transform::from_rotate(placed.turn));
    surface.push_transform(&Transform::from_scale(placed.scale, placed.scale));
    surface.push_clip_path(&outline, &FillRule::NonZero);
    surface.push_transform(&shift(-drawn.width / 2.0, -drawn.height / 2.0));
    surface.draw_graphic(graphic.clone());
    (0..5).for_each(|_| surface.pop());
}
