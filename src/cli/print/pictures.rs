//! A picture of each card, and sheets of them for Tabletop Simulator.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::args::PrintFormat;
use super::job::PrintRun;
use super::renderer::{PNG, Pixels, Renderer};
use crate::cli::terminal::say;
use crate::files::output_kind::{FileMatch, OutputKind};
use crate::files::{self, Disk, Files, Output, shown};
use crate::picture::{Drawing, Lettering};
use crate::print::tabletop::{CardSheet, SAVED_OBJECT, saved_object, sealed};
use crate::print::{FileNames, Image};
use crate::text::{Result, count, digest_of, one_line};

const SVG: OutputKind = OutputKind { noun: "an unedited SVG from wildcraft", recognise, barred_endings: &[] };
const NOT_IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A drawing program keeps a comment, so this one says what the rest was.
fn signed(svg: &str) -> String {
    format!("{svg}\n<!-- Drawn by wildcraft: {} -->\n", digest_of(svg))
}

fn recognise(text: &str) -> FileMatch {
    FileMatch::own_if(text.rsplit_once("\n<!--").is_some_and(|(svg, _)| signed(svg) == text))
}

/// Writes no file unless all of them can be made, and may take their places. For `unsealed`, see
/// [`Output::check_against`].
fn write_all(
    folder: &Path,
    files: &[(PathBuf, &'static OutputKind)],
    unsealed: Option<&str>,
    make: impl FnOnce() -> Result<Vec<Vec<u8>>>,
) -> Result<()> {
    let check = || {
        files
            .iter()
            .map(|(path, kind)| Output::check_against(&Disk, path, kind, unsealed))
            .collect::<Result<Vec<_>>>()
    };
    if Disk.kind(folder).is_some() {
        check()?;
    }
    let contents = make()?;
    Disk.create_folder(folder).map_err(|error| files::failed("write", folder, &error))?;
    check()?.iter().zip(contents).try_for_each(|(output, bytes)| output.write_bytes(&Disk, &bytes))
}

pub fn write_each(job: &PrintRun<'_>) -> Result<()> {
    let PrintRun { args, target, .. } = job;
    let sides = if args.no_backs { 1 } else { 2 };
    let images: BTreeSet<Image> =
        job.sides().into_iter().flat_map(|images| images.into_iter().take(sides)).collect();
    let names = FileNames::of(job.rules.catalog());
    let is_png = target.format == PrintFormat::Png;
    let (ending, kind) = if is_png { ("png", &PNG) } else { ("svg", &SVG) };
    let path = |image: &Image| (files::join(&target.file, format!("{}.{ending}", names.name(*image))), kind);
    let size = job.card.grown(args.bleed);
    let [width, height] =
        [size.width, size.height].map(|side| (side / 25.4 * f32::from(args.dpi)).round() as u32);
    write_all(&target.file, &images.iter().map(path).collect::<Vec<_>>(), None, || {
        let drawings = job.draw(images.iter().copied(), args.bleed, Lettering::Outlines, BTreeSet::new())?;
        let renderer = Renderer::new(&job.library);
        let content = |Drawing { svg, .. }: &Drawing| match is_png {
            true => renderer.pixels(svg, (width, height))?.png(Some(args.dpi)),
            false => Ok(signed(&renderer.outlined(svg)?).into_bytes()),
        };
        drawings.values().map(content).collect()
    })?;
    let each = if is_png { format!("{width} × {height} pixels") } else { size.to_string() };
    let (pictures, folder) = (count(images.len(), "picture"), one_line(&shown(&target.file)));
    say(format!("Wrote {pictures} of {each} into {folder}: each different side of {}.", job.cards()));
    Ok(())
}

pub fn write_for_tabletop(job: &PrintRun<'_>) -> Result<()> {
    let PrintRun { args, rules, pieces, target, .. } = job;
    let sheets = CardSheet::all(pieces, job.card);
    let (folder, stem) =
        (files::folder_of(&target.file), target.file.file_stem().unwrap_or_default().to_string_lossy());
    let names_of = |(number, sheet): (usize, &CardSheet)| {
        let backs = if sheet.has_own_backs() { format!("backs-{number}") } else { "back".to_owned() };
        [format!("{stem}-faces-{number}.png"), format!("{stem}-{backs}.png")]
    };
    let names: Vec<[String; 2]> = (1..).zip(&sheets).map(names_of).collect();
    // Each picture once: its name, its sheet, and whether it is of the backs.
    let mut pictures = Vec::new();
    for (sheet, [faces, backs]) in sheets.iter().zip(&names) {
        pictures.push((faces, sheet, false));
        if !pictures.iter().any(|(name, ..)| *name == backs) {
            pictures.push((backs, sheet, true));
        }
    }
    let images = pieces.iter().flat_map(|piece| piece.images()).chain([Image::Back]);
    let drawings = job.draw(images, 0.0, Lettering::Outlines, BTreeSet::new())?;
    let in_order = pieces.iter().flat_map(|piece| piece.images());
    let version = digest_of(&in_order.map(|image| digest_of(&drawings[&image].svg)).collect::<String>());
    let address = |name: &String| match &args.url {
        Some(url) => {
            format!("{}/{}?v={version}", url.trim_end_matches('/'), utf8_percent_encode(name, NOT_IN_ADDRESS))
        }
        None => {
            let full = shown(&Disk.identity(&folder).join(name));
            format!("file:///{}", full.trim_start_matches("//?/").trim_start_matches('/'))
        }
    };
    let addresses: Vec<[String; 2]> = names.iter().map(|names| names.each_ref().map(address)).collect();
    let of_pictures = pictures.iter().map(|(name, ..)| (folder.join(name), &PNG));
    let all: Vec<_> = of_pictures.chain([(target.file.clone(), &SAVED_OBJECT)]).collect();
    let object = saved_object(rules, pieces, &sheets, &addresses);
    write_all(&files::join(&folder, ""), &all, Some(&object), || {
        let renderer = Renderer::new(&job.library);
        let picture = |&(_, sheet, of_backs): &(_, &CardSheet, bool)| {
            let (width, height) = sheet.cell;
            let card = |image: Image| renderer.pixels(&drawings[&image].svg, sheet.cell);
            if of_backs && !sheet.has_own_backs() {
                return card(Image::Back)?.png(None);
            }
            let mut whole = Pixels::blank((width * sheet.columns, height * sheet.rows))?;
            for (place, image) in sheet.images(of_backs) {
                whole.paste(&card(image)?, (place % sheet.columns * width, place / sheet.columns * height));
            }
            whole.png(None)
        };
        pictures.iter().map(picture).chain([Ok(sealed(&object).into_bytes())]).collect()
    })?;
    let (object, pictures) = (one_line(&shown(&target.file)), count(pictures.len(), "picture"));
    say(format!("Wrote {object}, a deck of {}, and its {pictures} beside it.", job.cards()));
    say("Copy it into Tabletop Simulator's folder `Saves/Saved Objects`.");
    say(match &args.url {
        Some(url) => format!("Put the pictures at {}.", one_line(url)),
        None => {
            "It finds the pictures on this computer only; for others to see them, give `--url`.".to_owned()
        }
    });
    Ok(())
}
