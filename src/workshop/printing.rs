//! The cards and the rules sheet, for the browser to print.

use std::collections::BTreeSet;

use super::folder::WorkFolder;
use super::protocol::{PrintJobJson, Printout};
use crate::deck::Rulebook;
use crate::picture::{Fonts, Lettering, Painter, Style};
use crate::print::{self, Image, MAX_OFFSET, PageGrid, Piece, Size, rules_pages};
use crate::sheet::Sheet;
use crate::text::{Result, capitalized, count, listed};

pub fn print(folder: &WorkFolder, job: &PrintJobJson) -> Result<Printout> {
    let (rules, fonts) = (folder.rules(&job.deck)?, Fonts::default());
    let (card, paper) = (job.layout.drawn(Size::of_card(&job.size)?), Size::of_paper(&job.paper)?);
    let mut grid =
        PageGrid::new(paper, card, if job.has_bleed { print::USUAL_BLEED } else { 0.0 }, job.layout)?;
    grid.offset = job.offset.map(|length| length.clamp(-MAX_OFFSET, MAX_OFFSET)).into();
    let (pieces, to_take_out) = chosen(folder, job, &rules)?;
    let mut pages = grid.pages(
        &print::sides_of(&pieces, if job.only.is_empty() { rules.reference_cards } else { 0 }),
        job.has_backs,
        &rules,
        &fonts,
    );
    // Last, so that no number of them can put fronts and backs out of step.
    if job.has_rules {
        pages.extend(rules_pages(&Sheet::of(&rules), paper, card, &fonts));
    }
    let style = Style {
        width_mm: card.width,
        height_mm: card.height,
        bleed_mm: grid.bleed_of_backs(),
        saves_ink: job.saves_ink,
        lettering: Lettering::Text,
    };
    let images = pages.iter().flat_map(|page| &page.cards).map(|placed| placed.image);
    let drawings = print::drawings(&Painter::new(&rules, &fonts, style), images)?;

    let advice = job.layout.advice(job.has_backs);
    let mut told = format!(
        "{} on {}. Print on {} at 100%, with no margins{advice}",
        count(pieces.len(), "card"),
        count(pages.len(), "page"),
        paper.as_paper()
    );
    told.extend(to_take_out.map(|words| format!(" {words}")));
    told.extend(rules.looks.guessed.iter().map(|question| format!(" {}.", capitalized(question.message()))));
    let cut: BTreeSet<String> = (drawings.iter())
        .filter_map(|(image, drawing)| match image {
            Image::Face(face) if drawing.is_cut_short => Some(rules.card_name(*face)),
            _ => None,
        })
        .collect();
    if !cut.is_empty() {
        told += &format!(" The words do not all fit on {}.", listed(cut, "and"));
    }
    Ok(Printout {
        html: print::html(&rules, &pages, &drawings, card, style.bleed_mm),
        told,
        cards: pieces.len(),
    })
}

/// With any words on which cards to take out.
fn chosen(folder: &WorkFolder, job: &PrintJobJson, rules: &Rulebook) -> Result<(Vec<Piece>, Option<String>)> {
    let deck = print::all_cards(rules.catalog(), 0);
    if !job.only.is_empty() {
        return Ok((print::cards_named(rules, &deck, &job.only)?, None));
    }
    let Some(owned) = &job.not_in else { return Ok((deck, None)) };
    let owned_rules = folder.load_original(&folder.spec(owned)?.untranslated())?;
    let lacking = print::cards_lacking_in(
        &owned_rules,
        &Rulebook::load(&rules.spec.untranslated(), &mut folder.finder(), false)?,
        &deck,
    );
    let none_new =
        lacking.pieces.is_empty().then(|| format!("{} has every card of this deck.", owned_rules.name));
    Ok((
        lacking.pieces,
        none_new.into_iter().chain(lacking.to_take_out).reduce(|one, other| format!("{one} {other}")),
    ))
}
