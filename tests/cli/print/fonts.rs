//! `--font`. In `boxes.ttf`, every ASCII letter and 漢 is a box in a whole em.

use resvg::usvg::{Group, Node, Options, Tree};

use super::bytes;
use crate::support::Folder;

fn with_boxes() -> Folder {
    let deck = "cards: { rank: x, count: 20, text: 'little lilies fill it till it tilts 漢' }";
    let folder = Folder::with(&[("deck.yaml", deck)]);
    std::fs::write(folder.path("boxes.ttf"), include_bytes!("fonts/boxes.ttf")).unwrap();
    folder
}

#[test]
fn a_font_of_ones_own_gives_the_missing_letters_and_is_embedded() {
    let folder = with_boxes();
    let print = ["print", "deck.yaml", "--only", "x=1", "--no-rules"];
    assert_eq!(folder.run(&[&print[..], &["--font", "boxes.ttf"]].concat()).succeeds().stderr, "");
    assert!(String::from_utf8_lossy(&bytes(&folder, "deck.pdf")).contains("+Boxes-Regular"));
}

fn right_edge(group: &Group) -> f32 {
    let of_node = |node: &Node| match node {
        Node::Group(inner) => right_edge(inner),
        _ => node.abs_bounding_box().right(),
    };
    group.children().iter().map(of_node).fold(0.0, f32::max)
}

#[test]
fn a_line_that_is_set_in_a_wider_font_stays_on_its_card() {
    let folder = with_boxes();
    folder.run(&["print", "deck.yaml", "--out", "cards.svg", "--font", "boxes.ttf"]).succeeds();
    let svg = folder.read("cards/x.svg");
    let tree = Tree::from_str(&svg, &Options::default()).unwrap();
    assert!(!svg.contains("<text") && right_edge(tree.root()) <= tree.size().width() + 0.1);
}
