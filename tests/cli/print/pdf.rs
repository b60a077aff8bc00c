//! What is on the pages of the PDF.

use std::collections::{BTreeMap, BTreeSet};

use insta::assert_snapshot;

use super::reader::{Card, Page, pages};
use super::{SMALL, bytes, cards};
use crate::support::Folder;

pub const POKER: [f64; 2] = [63.5, 88.9];

pub fn printed(folder: &Folder, args: &[&str]) -> Vec<Page> {
    folder.run(&[&["print", "--out", "cards.pdf"], args].concat()).succeeds();
    pages(&bytes(folder, "cards.pdf"))
}

#[track_caller]
pub fn assert_near(actual: [f64; 2], expected: [f64; 2]) {
    assert!(
        (0..2).all(|axis| (actual[axis] - expected[axis]).abs() < 0.01),
        "{actual:?} is not {expected:?}"
    );
}

/// Each back is where its front comes to lie when the sheet is turned about its long edge.
#[track_caller]
fn assert_lined_up(fronts: &Page, backs: &Page) {
    assert_eq!(fronts.cards.len(), backs.cards.len());
    for (front, back) in fronts.cards.iter().zip(&backs.cards) {
        assert_near(back.centre, [fronts.size[0] - front.centre[0], front.centre[1]]);
        assert_near(back.up, [-front.up[0], front.up[1]]);
    }
}

/// Every cut of a card of this size has its marks, and no mark touches what is printed of any card.
#[track_caller]
fn assert_marked(page: &Page, size: [f64; 2]) {
    for card in &page.cards {
        for (axis, sign) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
            let cut = card.centre[axis] + sign * size[axis] / 2.0;
            let marks =
                page.lines.iter().filter(|ends| ends.iter().all(|end| (end[axis] - cut).abs() < 0.01));
            assert_eq!(marks.count(), 2);
        }
        let is_beyond = |end: &[f64; 2], axis: usize, sign: f64| {
            sign * (end[axis] - card.centre[axis]) > card.size[axis] / 2.0
        };
        for ends in &page.lines {
            let is_clear =
                |axis| [-1.0, 1.0].into_iter().any(|sign| ends.iter().all(|end| is_beyond(end, axis, sign)));
            assert!(is_clear(0) || is_clear(1), "{ends:?} crosses a card");
        }
    }
}

fn is_full_size(card: &Card) -> bool {
    card.up[0].hypot(card.up[1]) > 0.99
}

#[test]
fn the_whole_deck_is_there_nine_to_a_page_with_its_backs_and_then_its_rules() {
    let folder = Folder::new();
    assert_snapshot!(folder.run(&["print", "minecraft"]).succeeds());
    let all = pages(&bytes(&folder, "minecraft.pdf"));
    let (sheets, rules) = all.split_at(26);
    let counts: Vec<usize> = sheets.iter().step_by(2).map(|page| page.cards.len()).collect();
    assert_eq!(counts, [&[9; 12][..], &[4]].concat());
    sheets.chunks(2).for_each(|sheet| assert_lined_up(&sheet[0], &sheet[1]));
    // 13 ranks in 4 colours, 3 wilds and the back. The rules show 6 of them again, small.
    let stored: BTreeSet<usize> = all.iter().flat_map(|page| &page.cards).map(|card| card.picture).collect();
    assert_eq!(stored.len(), 13 * 4 + 3 + 1);
    assert_eq!(rules.iter().flat_map(|page| &page.cards).filter(|card| !is_full_size(card)).count(), 6);
}

#[test]
fn poker_cards_have_their_size_and_keep_off_the_edge_of_either_paper() {
    for (paper, size) in [("a4", [210.0, 297.0]), ("letter", [215.9, 279.4])] {
        let all = printed(&Folder::new(), &["classic", "--only", "wild=13", "--paper", paper, "--no-rules"]);
        assert_eq!(all.iter().map(|page| page.cards.len()).collect::<Vec<_>>(), [9, 9, 4, 4]);
        for page in &all {
            assert_near(page.size, size);
            assert_marked(page, POKER);
        }
        for card in &all[0].cards {
            assert_near(card.size, POKER);
            assert_near(card.up, [0.0, 1.0]);
            let margin =
                |axis: usize| (size[axis] - POKER[axis]) / 2.0 - (card.centre[axis] - size[axis] / 2.0).abs();
            assert!(margin(0).min(margin(1)) > 6.3);
        }
    }
}

#[test]
fn other_sizes_and_a_bleed_keep_their_marks_and_their_backs_in_line() {
    // Eight poker cards with a bleed fit on A4 if they lie sideways, and six if they stand.
    for (flags, per_page, cut, shown) in [
        (["--bleed", "3"], 8, [88.9, 63.5], [94.9, 69.5]),
        (["--size", "tarot"], 4, [70.0, 120.0], [70.0, 120.0]),
        (["--size", "49x70.5mm"], 16, [49.0, 70.5], [49.0, 70.5]),
    ] {
        let all =
            printed(&Folder::new(), &[&["classic", "--only", "wild=17", "--no-rules"], &flags[..]].concat());
        assert_eq!(all[0].cards.len(), per_page);
        assert_near(all[0].cards[0].size, shown);
        all.chunks(2).for_each(|sheet| assert_lined_up(&sheet[0], &sheet[1]));
        all.iter().for_each(|page| assert_marked(page, cut));
    }
}

#[test]
fn behind_each_face_of_flip_is_that_cards_dark_face() {
    let folder = Folder::new();
    let (all, names) = (printed(&folder, &["flip", "--no-rules"]), cards(&folder, &["flip"]));
    all.chunks(2).for_each(|sheet| assert_lined_up(&sheet[0], &sheet[1]));
    let pieces: Vec<_> = all.chunks(2).flat_map(|sheet| sheet[0].cards.iter().zip(&sheet[1].cards)).collect();
    assert_eq!((pieces.len(), names.len()), (112, 112));
    // One picture stands for one face throughout, so the pages pair them as the list does.
    let mut faces = BTreeMap::new();
    for ((front, back), name) in pieces.into_iter().zip(&names) {
        let (light, dark) = name.split_once('/').unwrap();
        for (card, face) in [(front, ("light", light)), (back, ("dark", dark))] {
            assert_eq!(*faces.entry(card.picture).or_insert(face), face);
        }
    }
    assert_eq!(faces.len(), 2 * (13 * 4 + 2));
}

#[test]
fn without_backs_only_the_fronts_are_printed() {
    let all = printed(&Folder::with(&[SMALL]), &["small.yaml", "--no-backs", "--no-rules"]);
    assert_eq!(all.iter().map(|page| page.cards.len()).collect::<Vec<_>>(), [6]);
}

#[test]
fn long_rules_run_on_to_more_pages() {
    // 400 lines of 4.5 mm and more need over 6 columns of 265 mm.
    let deck = format!("{}description: |\n{}", SMALL.1, "  One more rule.\n".repeat(400));
    let all = printed(&Folder::with(&[("long.yaml", &deck)]), &["long.yaml"]);
    assert!(all.len() >= 2 + 4, "{} pages", all.len());
    assert_lined_up(&all[0], &all[1]);
}

#[test]
fn the_same_deck_gives_the_same_bytes_with_its_fonts_inside() {
    let folder = Folder::with(&[SMALL]);
    folder.run(&["print", "small.yaml"]).succeeds();
    let first = bytes(&folder, "small.pdf");
    folder.run(&["pack", "small.yaml"]).succeeds();
    folder.run(&["print", "small.wildcraft"]).succeeds();
    assert!(first == bytes(&folder, "small.pdf"));
    let text = String::from_utf8_lossy(&first);
    assert_eq!(["/Subtype/Type0", "/FontFile2", "/ToUnicode"].map(|key| text.matches(key).count()), [2; 3]);
}

#[test]
fn a_letter_that_no_font_has_is_named() {
    // It is for private use, so no computer has a font for it.
    let folder = Folder::with(&[("odd.yaml", &format!("{}name: Zoë & <\u{10abcd}>\n", SMALL.1))]);
    assert_snapshot!(folder.run(&["print", "odd.yaml"]).succeeds().stderr);
    folder.run(&["print", "odd.yaml", "--font", "odd.yaml"]).exits(2).complains("cannot be read as a font");
}

#[test]
fn a_wrong_call_is_refused_with_its_cause_and_writes_nothing() {
    let folder = Folder::with(&[SMALL]);
    for (flags, cause) in [
        (["--size", "pocker"], "did you mean `poker`?"),
        (["--size", "2.5x3.5"], "25 to 200 mm"),
        (["--size", "NaNx80"], "25 to 200 mm"),
        (["--size", "200x200"], "does not fit on A4 paper"),
        (["--paper", "a9"], "there is no paper size `a9`"),
        (["--bleed", "11"], "give 0 to 10 millimetres"),
        (["--out", "cards.docx"], "does not say what to write"),
        (["--out", "nowhere/cards.pdf"], "its folder does not exist"),
        (["--out=cards.pdf", "--format=csv"], "is no name for `--format csv`"),
    ] {
        folder.run(&[&["print", "small.yaml"], &flags[..]].concat()).exits(2).complains(cause);
    }
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 1);
}
