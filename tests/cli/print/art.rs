//! Pictures and texts as people really save them, from `cases`.

use super::bytes;
use crate::support::Folder;

const RED: [u8; 3] = [0xe0, 0x20, 0x20];

fn with_cases() -> Folder {
    let folder = Folder::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/print/cases")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.root().join(file.file_name())).unwrap();
    }
    folder
}

/// The colour of a printed face, at these shares of its width and height.
fn pixel(folder: &Folder, deck: &str, face: &str, [across, down]: [f64; 2]) -> [u8; 3] {
    folder.write("deck.yaml", deck);
    folder.run(&["print", "deck.yaml", "--out", "cards.png", "--dpi", "40"]).succeeds();
    let file = std::io::Cursor::new(bytes(folder, &format!("cards/{face}.png")));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let [x, y] = [across * f64::from(frame.width), down * f64::from(frame.height)].map(|it| it as usize);
    pixels[3 * (y * frame.width as usize + x)..][..3].try_into().unwrap()
}

fn middle_of(folder: &Folder, art: &str) -> [u8; 3] {
    pixel(folder, &format!("cards: {{ rank: x, count: 30, art: {art} }}"), "x", [0.5, 0.55])
}

#[test]
fn an_svg_from_a_drawing_program_prints_as_a_browser_shows_it() {
    let folder = with_cases();
    for art in ["alpha-mask.svg", "unused-defs.svg", "wide-gamut.svg"] {
        assert_eq!(middle_of(&folder, art), RED, "{art}");
    }
    let multiplied = RED.map(|it| (f64::from(it) * f64::from(0xdd) / 255.0).round() as u8);
    assert_eq!(middle_of(&folder, "blend.svg"), multiplied);
}

#[test]
fn patterns_filters_markers_and_entities_are_drawn() {
    let folder = Folder::new();
    let square = r##"<rect width="9" height="9" fill="#e02020"/>"##;
    for (before, inside) in [
        ("", format!(r#"<pattern id="a" width="1" height="1">{square}</pattern><path d="M0 0h9v9h-9" fill="url(#a)"/>"#)),
        ("", r##"<filter id="a"><feFlood flood-color="#e02020"/></filter><path d="M0 0h9v9h-9" filter="url(#a)"/>"##.into()),
        ("", format!(r#"<marker id="a" overflow="visible">{square}</marker><path d="M0 0h1" marker-start="url(#a)"/>"#)),
        (r##"<!DOCTYPE svg [<!ENTITY ink "#e02020">]>"##, r#"<rect width="9" height="9" fill="&ink;"/>"#.into()),
    ] {
        let svg = format!(r#"{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>"#);
        folder.write("a.svg", &svg);
        assert_eq!(middle_of(&folder, "a.svg"), RED, "{svg}");
    }
}

#[test]
fn a_decks_own_back_stands_upright_and_fills_the_card() {
    // The picture is a red triangle on a sky, and is stored on its side.
    let (folder, deck) = (with_cases(), "card_back: turned.png\ncards: { rank: x, count: 30 }");
    let is_red = |at| pixel(&folder, deck, "back", at)[2] < 60;
    assert_eq!([[0.2, 0.1], [0.8, 0.1], [0.2, 0.85], [0.8, 0.85]].map(is_red), [false, false, true, true]);
}

#[test]
fn a_typed_line_break_and_a_space_in_a_rank_are_printed() {
    let folder = with_cases();
    folder.write("half.yaml", "cards: { rank: 50 %, count: 30 }");
    folder.run(&["show", "line-break.yaml"]).succeeds().never_says("\\n");
    assert_eq!(super::rows(&folder, &["half.yaml"])[0]["title"], "50 %");
}

#[test]
fn a_colour_in_any_language_gets_its_ink_or_is_asked_for() {
    let deck = |colors: &str| format!("colors: [{colors}]\ncards: {{ ranks: 1..9, count: 2 }}");
    let folder = Folder::with(&[
        ("a.yaml", &deck("синій, 赤")),
        ("b.yaml", &deck("blue, red")),
        ("c.yaml", &deck("coch, red")),
    ]);
    let shades =
        |deck| super::rows(&folder, &[deck]).iter().map(|row| row["shade"].clone()).collect::<Vec<_>>();
    assert_eq!(shades("a.yaml"), shades("b.yaml"));
    folder.run(&["print", "c.yaml", "--only", "1"]).succeeds().complains("which ink for `coch`?");
}
