//! What each card does: in short for the card itself, and in full for the sheet.

use super::basics::{Basics, is_about_the_game};
use super::house_rules::from_description;
use super::{Entry, add_new, faces_by, joined, paragraphs, properties, usual};
use crate::deck::{Feature, Rulebook, TemplateScope};
use crate::engine::{Face, FaceInfo, Side};
use crate::language::{Template, tr};
use crate::script::{Script, Sentence, Topic};
use crate::text::{normalize, title_case};

/// More numbers in a row are told by the first and the last.
const MAX_NUMBERS_SPELT_OUT: usize = 15;

/// The letters that fit on a card.
pub const MAX_SHORT_LETTERS: usize = 90;

pub struct CardText {
    /// For people, and without the colour.
    pub name: String,
    /// Empty for a card that does nothing.
    pub short: String,
    /// Paragraphs.
    pub full: Vec<String>,
}

impl CardText {
    pub fn of(rules: &Rulebook, face: Face) -> Self {
        let mut text = Self::without_marks(&Basics::of(rules), rules, face);
        let marks = properties::of_card(rules, face);
        text.full.extend(paragraphs(&marks));
        Self { short: joined([text.short, marks]), ..text }
    }

    fn without_marks(basics: &Basics<'_>, rules: &Rulebook, face: Face) -> Self {
        let own = rules.mods_of(face).map(|script| (&**script, true));
        let mods = own.chain(rules.general_mods_as_added().map(|script| (script, false)));
        let mut shares: Vec<ModText> =
            mods.map(|(script, is_own)| ModText::of(basics, rules, face, script, is_own)).collect();
        shares.sort_by_key(|share| !share.explains_wild);
        let written = |text: &Option<Template>| {
            text.as_ref().map(|text| TemplateScope { rules, script: None, face: Some(face) }.fill(text))
        };
        let (text, whole) = (written(&rules.card_words(face).text), written(&rules.card_words(face).rules));
        let is_usual_wild = (rules.catalog().face(face).wild || rules.names_a_color(face))
            && !shares.iter().any(|share| share.explains_wild);

        let mut short = joined(shares.iter().map(|share| share.short.clone()));
        let naming =
            joined([tr!(rules.language(), "Name the {colour}.", colour = rules.color_word()), short.clone()]);
        if is_usual_wild && rules.names_a_color(face) && naming.chars().count() <= MAX_SHORT_LETTERS {
            short = naming;
        }
        let mut full = paragraphs(text.as_deref().unwrap_or_default());
        add_new(&mut full, shares.into_iter().flat_map(|share| share.full));
        if is_usual_wild {
            let first = if full.is_empty() { String::new() } else { full.remove(0) };
            full.splice(..0, paragraphs(&joined([usual::wild(rules, face), first])));
        }
        if rules.catalog().face(face).is_face_up {
            full.push(tr!(rules.language(), "Keep it face up for all to see. It is a part of your hand."));
        }
        if let Some(whole) = whole.filter(|whole| !whole.is_empty()) {
            full = paragraphs(&whole);
            short = if short.is_empty() { shortened(&full[0]) } else { short };
        }
        Self {
            name: rules.card_name(face),
            short: text.filter(|text| !text.is_empty()).unwrap_or(short),
            full,
        }
    }
}

/// What one mod says of one card.
#[derive(Default)]
struct ModText {
    short: String,
    full: Vec<String>,
    explains_wild: bool,
}

impl ModText {
    fn of(basics: &Basics<'_>, rules: &Rulebook, face: Face, script: &Script, is_own: bool) -> Self {
        let words = &script.declared.words;
        if words.is_empty() && is_own {
            let short =
                shortened(rules.language().text(&script.description).lines().next().unwrap_or_default());
            return Self { short, full: from_description(rules.language(), script), explains_wild: false };
        }
        let info = rules.catalog().face(face);
        let rank = rules.catalog().rank_name(info.rank);
        let opening = if info.wild { Topic::OpeningWild } else { Topic::Opening };
        let is_on_a_front = |other: &FaceInfo| other.side == Side::Front && other.rank == info.rank;
        let can_open = || {
            rules.has(Feature::OpeningCard)
                && !basics.is_replaced(opening)
                && rules.catalog().faces.iter().any(is_on_a_front)
        };
        let applies = |sentence: &&Sentence| {
            (is_own || sentence.picks_cards() || info.wild && sentence.is_about_wilds())
                && sentence.ranks.as_ref().is_none_or(|ranks| ranks.iter().any(|known| known == rank))
                && sentence.property.as_ref().is_none_or(|name| rules.property(face, name).is_some())
                && (sentence.topic != Some(Topic::Opening) || can_open())
        };
        let speaker = TemplateScope { rules, script: Some(script), face: Some(face) };
        let told = |sentences: &[Sentence]| {
            joined(sentences.iter().filter(applies).map(|it| speaker.fill(&it.text)))
        };
        let of_the_card: Vec<Sentence> =
            words.full.iter().filter(|it| !is_about_the_game(rules, it)).cloned().collect();
        let (short, full) = (told(&words.short), told(&of_the_card));
        let replaces_wild =
            |it: &Sentence| it.replaces.contains(&Topic::Wild) && !speaker.fill(&it.text).is_empty();
        Self {
            explains_wild: words.sentences().filter(applies).any(replaces_wild),
            full: paragraphs(if full.is_empty() { &short } else { &full }),
            short: if is_own && !words.short.iter().any(|it| applies(&it)) {
                shortened(&full)
            } else {
                short
            },
        }
    }
}

/// As many whole sentences as fit on a card, or else as many words.
fn shortened(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(MAX_SHORT_LETTERS) else { return text.to_owned() };
    let start = &text[..end];
    match [". ", "! ", "? "].into_iter().filter_map(|stop| start.rfind(stop)).max() {
        Some(stop) => start[..=stop].to_owned(),
        None => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}

/// `Skip`, or `2 (Pick Two)` for a number with a title, since it is matched by its number.
pub fn label(rules: &Rulebook, face: Face) -> String {
    match (rules.catalog().face(face).number, rules.card_title(face)) {
        (Some(number), Some(title)) => format!("{number} ({title})"),
        _ => rules.card_name(face),
    }
}

/// `red 5`.
pub fn with_color(rules: &Rulebook, face: Face) -> String {
    let (catalog, card) = (rules.catalog(), label(rules, face));
    match catalog.face(face).color.map(|color| catalog.spoken_color(color)) {
        Some(colour) => tr!(rules.language(), "[a card in a colour] {colour} {card}", colour, card),
        None => card,
    }
}

/// `Skip, Reverse`, or `1, 2, 3 (Flex)` for several ranks of one variant.
pub fn labels(rules: &Rulebook, faces: &[Face]) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    let title = |name: &str| language.name(&title_case(name));
    let mut ranks = Vec::new();
    add_new(&mut ranks, faces.iter().map(|&face| catalog.face(face).rank));
    let variant = properties::variant(rules, faces[0]);
    let names = match &variant {
        Some(name)
            if ranks.len() > 1 && faces.iter().all(|&it| properties::variant(rules, it) == variant) =>
        {
            ranks.sort_by_key(|rank| (catalog.rank_name(*rank).parse::<i64>().ok(), rank.0));
            let ranks: Vec<String> = ranks.iter().map(|&rank| title(catalog.rank_name(rank))).collect();
            format!("{} ({})", ranks.join(", "), title(name))
        }
        _ => {
            let (mut names, mut faces) = (Vec::new(), faces.to_vec());
            if faces.iter().all(|&face| catalog.face(face).number.is_some()) {
                faces.sort_by_key(|&face| catalog.face(face).number);
            }
            add_new(&mut names, faces.iter().map(|&face| label(rules, face)));
            let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
            match numbers.filter(|numbers| numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])).as_deref() {
                Some([low, .., high]) if names.len() > MAX_NUMBERS_SPELT_OUT => {
                    tr!(language, "{least} to {most}", least = low, most = high)
                }
                _ => names.join(", "),
            }
        }
    };
    if faces.iter().all(|&face| catalog.face(face).side == Side::Back) {
        tr!(language, "{names} (back)", names)
    } else {
        names
    }
}

/// The full text of every face.
pub fn full_texts(rules: &Rulebook) -> Vec<Vec<String>> {
    let basics = Basics::of(rules);
    rules.catalog().all_faces().map(|(face, _)| CardText::without_marks(&basics, rules, face).full).collect()
}

/// One entry for all the cards that read the same.
fn grouped(rules: &Rulebook, texts: impl Iterator<Item = (Face, Vec<String>)>) -> Vec<Entry> {
    let entry = |(paragraphs, faces): (Vec<String>, Vec<Face>)| Entry {
        title: title_of(rules, &faces),
        face: faces.first().copied(),
        paragraphs,
    };
    faces_by(texts).into_iter().map(entry).collect()
}

/// It names the colours if it would otherwise cover other cards too.
fn title_of(rules: &Rulebook, faces: &[Face]) -> String {
    let catalog = rules.catalog();
    let is_alike = |one: Face, other: Face| {
        let (first, second) = (catalog.face(one), catalog.face(other));
        (first.rank, first.side) == (second.rank, second.side)
            && properties::variant(rules, one) == properties::variant(rules, other)
    };
    let mut others = catalog.all_faces().map(|(face, _)| face).filter(|face| !faces.contains(face));
    let is_partial = others.any(|other| faces.iter().any(|&face| is_alike(face, other)));
    if !is_partial {
        return labels(rules, faces);
    }
    if faces.iter().any(|&face| catalog.face(face).color.is_none()) {
        return rules.language().and(faces.iter().map(|&face| with_color(rules, face)));
    }
    let colors_of = |face: Face| {
        let alike = faces.iter().filter(|&&other| is_alike(face, other));
        rules
            .language()
            .and(alike.filter_map(|&other| catalog.face(other).color).map(|it| catalog.spoken_color(it)))
    };
    let by_colors = faces_by(faces.iter().map(|&face| (face, colors_of(face))));
    let parts = by_colors.iter().map(|(colours, faces)| {
        tr!(rules.language(), "{cards} in {colours}", cards = labels(rules, faces), colours)
    });
    parts.collect::<Vec<_>>().join("; ")
}

/// Every card that does something.
pub fn entries(rules: &Rulebook) -> Vec<Entry> {
    let texts = (0..).map(Face).zip(full_texts(rules)).filter(|(_, full)| !full.is_empty());
    grouped(rules, texts)
}

/// The cards that `typed` is the title of, or else those in `named`, each with what it is worth.
pub fn look_up(rules: &Rulebook, typed: &str, named: Vec<Face>) -> Vec<Entry> {
    let catalog = rules.catalog();
    let all = catalog.all_faces().map(|(face, _)| face);
    let titled: Vec<Face> = all.filter(|&face| normalize(&rules.card_name(face)) == typed).collect();
    let has_points = rules.card_points_count();
    let told = |face: Face| {
        let mut full = CardText::of(rules, face).full;
        if full.is_empty() {
            full.push(tr!(rules.language(), "It has no effect of its own."));
        }
        if has_points {
            full.push(tr!(
                rules.language(),
                "It is worth {points} {points: point | points}.",
                points = catalog.face(face).points
            ));
        }
        (face, full)
    };
    let faces = if titled.is_empty() { named } else { titled };
    grouped(rules, faces.into_iter().map(told))
}
