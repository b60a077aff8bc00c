//! Cards that join a real deck.

use super::pdf::{POKER, assert_near, printed};
use super::{SMALL, cards};
use crate::support::Folder;

const VARIANT: (&str, &str) =
    ("ours.yaml", "extends: classic\ncards: [{ rank: anvil, wild: true, count: 3 }, { rank: 0, count: 0 }]");

#[test]
fn a_variant_offers_what_is_new_and_says_what_to_take_out() {
    let folder = Folder::with(&[VARIANT]);
    assert_eq!(cards(&folder, &["ours.yaml", "--new"]), ["anvil"; 3]);
    insta::assert_snapshot!(folder.run(&["print", "ours.yaml", "--new"]).succeeds());
    folder.run(&["print", "ours.yaml"]).succeeds().complains("`--new` prints only what is new: 3 cards");
}

#[test]
fn an_offset_moves_only_the_backs() {
    let folder = Folder::with(&[SMALL]);
    let [plain, moved] = ["0,0", "1.5,-0.5"].map(|it| printed(&folder, &["small.yaml", "--offset", it]));
    let [x, y] = plain[1].cards[0].centre;
    assert_near(moved[0].cards[0].centre, plain[0].cards[0].centre);
    // A PDF counts upwards.
    assert_near(moved[1].cards[0].centre, [x + 1.5, y + 0.5]);
}

#[test]
fn a_folded_card_meets_its_back_along_a_long_side() {
    let pages = printed(&Folder::with(&[SMALL]), &["small.yaml", "--layout", "folded", "--no-rules"]);
    let all: Vec<_> = pages.iter().flat_map(|page| &page.cards).collect();
    assert_eq!(all.len(), 12);
    for pair in all.chunks(2) {
        let apart = [0, 1].map(|axis| pair[0].centre[axis] - pair[1].centre[axis]);
        let along = apart[0] * pair[0].up[0] + apart[1] * pair[0].up[1];
        assert_near([apart[0].hypot(apart[1]), along], [POKER[0], 0.0]);
        assert_near(pair[0].up, pair[1].up);
        assert!(pair.iter().any(|card| all.iter().filter(|it| it.picture == card.picture).count() == 6));
    }
}

#[test]
fn stickers_and_inserts_fit_a_shop_card_and_have_no_backs() {
    let folder = Folder::with(&[SMALL]);
    for (layout, size) in [("inserts", [55.0, 86.0]), ("stickers", [52.0, 83.0])] {
        let pages = printed(&folder, &["small.yaml", "--layout", layout, "--no-rules"]);
        assert_eq!((pages.len(), pages[0].cards.len()), (1, 6));
        let [one, other] = pages[0].cards[0].size;
        assert_near([one.min(other), one.max(other)], size);
    }
}

#[test]
fn reference_cards_are_printed_and_not_dealt() {
    let folder = Folder::with(&[SMALL, ("more.yaml", "extends: ./small.yaml\nreference_cards: 3")]);
    let fronts = &printed(&folder, &["more.yaml", "--no-backs", "--no-rules"])[0].cards;
    assert_eq!((fronts.len(), cards(&folder, &["more.yaml"]).len()), (9, 6));
    assert!(fronts[6..].iter().all(|card| card.picture == fronts[8].picture));
}
