//! Drawings of bundled and odd decks, read back as XML and as pixels.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::corner::{Symbol, corners};
use super::*;
use crate::deck::{FileKind, Shade, bundled};
use crate::engine::Color;
use crate::files::Memory;

fn loaded(spec: &str, texts: &[(&str, &str)]) -> Result<Rulebook> {
    crate::properties::load_from(&Memory::holding(texts), spec)
}

fn deck(yaml: &str) -> Rulebook {
    loaded("./deck.yaml", &[("deck.yaml", yaml)]).unwrap_or_else(|problem| panic!("{problem}"))
}

fn refusal(yaml: &str) -> crate::text::Problem {
    loaded("./deck.yaml", &[("deck.yaml", yaml)]).err().expect("the deck is refused")
}

fn face_named(rules: &Rulebook, name: &str) -> Face {
    rules.catalog().all_faces().find(|(_, info)| info.name == name).expect("such a card").0
}

const AS_TEXT: Style =
    Style { width_mm: 63.5, height_mm: 88.9, bleed_mm: 0.0, saves_ink: false, lettering: Lettering::Text };

fn drawn(rules: &Rulebook, name: &str, style: Style) -> Drawing {
    Painter::new(rules, &Fonts::default(), style).face(face_named(rules, name)).unwrap()
}

fn lines(drawing: &Drawing) -> Vec<String> {
    let document = roxmltree::Document::parse(&drawing.svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

fn grid_of(rules: &Rulebook, name: &str) -> Option<Rc<crate::deck::PixelGrid>> {
    match &rules.looks.face(face_named(rules, name)).art {
        Some(Art::Pixels(grid)) => Some(Rc::clone(grid)),
        _ => None,
    }
}

#[test]
fn every_bundled_card_is_whole_and_stands_apart_in_a_fan() {
    let fonts = Fonts::default();
    for name in bundled::names(FileKind::Deck) {
        let rules = loaded(name, &[]).unwrap();
        let (painter, mut seen) = (Painter::new(&rules, &fonts, AS_TEXT), Vec::new());
        for ((face, info), corner) in rules.catalog().all_faces().zip(corners(&rules)) {
            let drawing = painter.face(face).unwrap();
            assert!(drawing.missing.is_empty() && !drawing.is_cut_short, "{name}: {}", info.name);
            roxmltree::Document::parse(&drawing.svg).unwrap();
            for barred in ["style", " id=", "href", "NaN"] {
                assert!(!drawing.svg.contains(barred), "{name}: {} has {barred}", info.name);
            }
            let sight = (info.side, info.color, corner);
            assert!(!seen.contains(&sight), "{name}: {} looks like another", info.name);
            seen.push(sight);
        }
    }
}

#[test]
fn every_bundled_action_card_and_drawing_has_pixels() {
    let with_cards = bundled::names(FileKind::Mod).into_iter().filter(|name| {
        bundled::find(FileKind::Mod, name).is_some_and(|source| source.text.contains("\ncard(#{ rank"))
    });
    let specs =
        with_cards.map(|name| format!("{}+{name}", if name == "jokers" { "president" } else { "classic" }));
    for spec in specs.chain(bundled::names(FileKind::Deck).into_iter().map(str::to_owned)) {
        let rules = loaded(&spec, &[]).unwrap();
        for (face, info) in rules.catalog().all_faces() {
            let is_suited = info.color.is_some_and(|color| rules.looks.color(color).is_suit);
            let is_action = info.number.is_none() && !is_suited && rules.mods_of(face).next().is_some();
            assert!(!is_action || grid_of(&rules, &info.name).is_some(), "{spec}: {}", info.name);
        }
    }
    for name in bundled::drawing_names() {
        assert!(grid_of(&deck(&format!("cards: {{ rank: x, art: {name} }}")), "x").is_some());
    }
}

#[test]
fn the_size_is_the_cards_with_its_bleed() {
    let style = Style { width_mm: 50.0, height_mm: 70.0, bleed_mm: 3.0, ..Style::default() };
    let svg = Painter::new(&loaded("classic", &[]).unwrap(), &Fonts::default(), style).back().unwrap().svg;
    assert!(svg.contains(r#"width="56mm" height="76mm" viewBox="-15 -15 280 380""#), "{}", &svg[..200]);
}

#[test]
fn a_playing_card_has_as_many_pips_as_its_number() {
    let rules = loaded("president", &[]).unwrap();
    let heart = "M0 94C";
    for number in 3..=10 {
        let pips = drawn(&rules, &format!("hearts-{number}"), AS_TEXT).svg.matches(heart).count();
        assert_eq!(pips, number + 2, "one in each corner too");
    }
}

#[test]
fn only_numbers_that_turn_into_others_are_underlined() {
    let rules = loaded("classic", &[]).unwrap();
    let bars = |number: u8| drawn(&rules, &format!("red-{number}"), AS_TEXT).svg.matches("<rect").count();
    assert!(bars(6) > bars(8) && bars(9) == bars(6) && bars(0) == bars(8));
    let rules = loaded("together", &[]).unwrap();
    let bars = |number: u8| drawn(&rules, &number.to_string(), AS_TEXT).svg.matches("<rect").count();
    assert!([68, 86, 89, 98].iter().all(|&number| bars(number) == bars(99)));
    assert!([60, 67, 88].iter().all(|&number| bars(number) < bars(99)));
}

#[test]
fn cards_with_no_art_get_different_letters() {
    let rules = deck("cards: [{ ranks: [anvil, apple, applet, apples, ace] }, { rank: ace, alias: a }]");
    let all = corners(&rules);
    assert!(all[4].symbol == Symbol::Text("A".to_owned()) && all[4].tag.is_empty());
    assert!((0..5).all(|index| !all[..index].contains(&all[index])));
}

#[test]
fn a_users_text_stays_text_and_accents_are_composed() {
    let rules = deck("cards: { rank: '</svg>&', text: \"<a b='c'> cafe\\u0301 \\uFFFF\" }");
    let drawing = drawn(&rules, "</svg>&", AS_TEXT);
    assert!(lines(&drawing).contains(&"<a b='c'> café \u{fffd}".to_owned()), "{:?}", lines(&drawing));
}

#[test]
fn a_letter_that_is_not_bundled_is_left_to_the_browser() {
    let rules = deck("cards: { rank: cat, text: Mèo Ẩn Γάτα Кошка Łódź 猫 }");
    for lettering in [Lettering::Text, Lettering::Outlines] {
        let drawing = drawn(&rules, "cat", Style { lettering, ..AS_TEXT });
        assert!(lines(&drawing).concat().contains('猫'));
    }
}

#[test]
fn a_long_text_is_whole_until_it_cannot_fit() {
    let with =
        |times| drawn(&deck(&format!("cards: {{ rank: x, text: {} }}", "word ".repeat(times))), "x", AS_TEXT);
    let (long, endless) = (with(60), with(2_000));
    assert!(!long.is_cut_short && lines(&long).concat().matches("word").count() == 60);
    assert!(endless.is_cut_short && lines(&endless).iter().any(|line| line.ends_with('…')));
}

#[test]
fn wrapped_lines_fit_and_lose_nothing() {
    let (fonts, text) = (Fonts::default(), "a few words and Donaudampfschifffahrtsgesellschaft too");
    for width in [15.0, 40.0, 90.0, 400.0] {
        let lines = fonts.wrap(text, FontWeight::Bold, 10.0, width);
        assert!(lines.iter().all(|line| fonts.width(line, FontWeight::Bold, 10.0) <= width * 1.001));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}

#[test]
fn lines_break_where_they_were_typed_or_unicode_allows_and_keep_their_direction() {
    let wrap = |text, width| Fonts::default().wrap(text, FontWeight::Regular, 10.0, width);
    assert_eq!(wrap("First: draw.\nThen: skip.", 900.0), ["First: draw.", "Then: skip."]);
    // With no font, each of these letters counts as 12 wide.
    assert_eq!(wrap("出すと、逆に。", 37.0), ["出す", "と、逆", "に。"]);
    assert_eq!(wrap("שלום עולם.", 30.0), ["\u{202b}שלום\u{202c}", "\u{202b}עולם.\u{202c}"]);
    let rules = deck("colors: [red]\ncards: { rank: steps, text: \"One.\\nTwo.\\n\" }");
    assert_eq!(crate::sheet::CardText::of(&rules, face_named(&rules, "red-steps")).short, "One.\nTwo.");
}

#[test]
fn every_colour_has_a_mark_of_its_own() {
    let names: Vec<String> = (0..62).map(|number| format!("c{number}")).collect();
    let rules = deck(&format!("colors: [{}, red, hearts]\ncards: {{ rank: 1 }}", names.join(", ")));
    let looks: Vec<_> = (0..64).map(|color| rules.looks.color(Color::new(color))).collect();
    let marks: BTreeSet<_> = looks.iter().map(|look| (look.shape as u8, look.repeat)).collect();
    assert_eq!(marks.len(), 64);
    assert!(looks[..14].iter().all(|look| look.repeat == 0));
}

#[test]
fn a_deck_sets_shades_and_shapes() {
    let rules = deck("extends: classic\nshades: { red: '#F80' }\nshapes: { blue: heart }");
    let [red, blue] = [0, 3].map(|color| rules.looks.color(Color::new(color)));
    assert_eq!((red.shade, blue.shape), (Shade(0xff8800), crate::deck::ColorShape::Heart));
    assert_ne!(red.shape, blue.shape);
    assert_eq!(
        refusal("extends: classic\nshades: { pink: blue }").message(),
        "the deck has no colour `pink`"
    );
    assert!(refusal("shades:\n  red: #ff8800\n").to_string().contains("put it in quotes"));
    assert!(refusal("shades: { red: '#ééé' }").message().contains("is not a shade"));
    assert!(refusal("shapes: { red: hart }").to_string().contains("did you mean `heart`"));
}

#[test]
fn text_contrasts_with_any_shade() {
    for shade in (0..1 << 24).step_by(997).map(Shade) {
        assert!(shade.contrast(shade.for_text()) >= 4.5, "{shade}");
    }
}

#[test]
fn a_fault_in_pixel_art_is_shown_at_its_row() {
    let at = |problem: crate::text::Problem| problem.location().map(|place| (place.line, place.column));
    let yaml = |last| format!("cards:\n  - rank: x\n    art: |\n      .rr.\n\n      rrrr\n      {last}\n");
    assert_eq!(at(refusal(&yaml("rrr"))), Some((7, 7)));
    assert_eq!(refusal(&yaml("rrr")).message(), "row 3 of the art has 3 letters, but the first has 4");
    assert_eq!(at(refusal(&yaml("r.qr"))), Some((7, 9)));
    assert_eq!(at(refusal(&yaml("q = mauve"))), Some((7, 7)));
    assert_eq!(at(refusal("cards: { rank: x, art: [rr, rr, ré] }")), Some((1, 34)));
    assert!(refusal("cards:\n  rank: x\n  art:\n    rr\n    rr").to_string().contains("`art: |`"));
    let of_mod = loaded("classic+./m.rhai", &[("m.rhai", "\nart(`\n  rr\n  r?\n`);")]);
    assert_eq!(at(of_mod.err().unwrap()), Some((4, 4)));
}

#[test]
fn a_decks_art_goes_before_a_mods() {
    let files = [
        ("m.rhai", "art(`r\nr`); card(#{ rank: \"own\", art: [\"r\", \"r\", \"r\"] });"),
        (
            "deck.yaml",
            "cards: [{ ranks: [lent, own, redrawn, bare, 7], mod: ./m.rhai }, { rank: redrawn, art: [r] }, { rank: bare, art: ~ }]",
        ),
    ];
    let rules = loaded("./deck.yaml", &files).unwrap();
    let rows =
        ["lent", "own", "redrawn", "bare", "7"].map(|name| grid_of(&rules, name).map(|grid| grid.rows.len()));
    assert_eq!(rows, [Some(2), Some(3), Some(1), None, None]);
}

#[test]
fn a_mod_may_have_its_own_function_named_art() {
    let script =
        "fn art(x) { x + 1 }\nconst TWO = art(1);\nfn on_play(game, play) { game.say(`${art(2)}`); }";
    assert!(loaded("classic+./m.rhai", &[("m.rhai", script)]).is_ok());
}

#[cfg(feature = "cli")]
mod rendered {
    use resvg::{tiny_skia, usvg};

    use super::*;

    fn pixels(drawing: &Drawing) -> Vec<[u8; 4]> {
        let mut options = usvg::Options::default();
        BUNDLED_FONTS.into_iter().for_each(|file| options.fontdb_mut().load_font_data(file.to_vec()));
        let tree = usvg::Tree::from_str(&drawing.svg, &options).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(240, 336).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
        pixmap.data().as_chunks().0.to_vec()
    }

    #[test]
    fn outlines_and_real_text_look_the_same() {
        let rules = loaded("nether", &[]).unwrap();
        let [text, outlines] =
            [AS_TEXT, Style::default()].map(|style| pixels(&drawn(&rules, "wild-draw-four", style)));
        let different = text.iter().zip(&outlines).filter(|(one, other)| one[0].abs_diff(other[0]) > 100);
        assert!(different.count() < 20);
    }

    #[test]
    fn saving_ink_takes_less_than_a_third() {
        let rules = loaded("flip", &[]).unwrap();
        for name in ["blue-5", "wild", "purple-5"] {
            let ink = |saves_ink| {
                let all = pixels(&drawn(&rules, name, Style { saves_ink, ..Style::default() }));
                all.iter().flat_map(|pixel| &pixel[..3]).map(|&light| 255 - u32::from(light)).sum::<u32>()
            };
            assert!(3 * ink(true) < ink(false), "{name}");
        }
    }

    #[test]
    fn a_users_svg_is_seen_on_the_card() {
        let svg = r##"<svg viewBox="0 0 1 1"><style>.a{fill:#010203}</style><rect class="a" width="1" height="1"/></svg>"##;
        let rules =
            loaded("./d.yaml", &[("d.yaml", "cards: { rank: x, art: a.svg }"), ("a.svg", svg)]).unwrap();
        assert_eq!(pixels(&drawn(&rules, "x", AS_TEXT))[150 * 240 + 120], [1, 2, 3, 255]);
    }
}

fn title_and_index(rules: &Rulebook, name: &str) -> (String, String) {
    let face = face_named(rules, name);
    (rules.card_name(face), rules.looks.face(face).index.clone().unwrap_or_default())
}

#[test]
fn no_bundled_card_shows_a_number_that_its_option_has_changed() {
    let others = regex::Regex::new(r"\b(One|Two|Three|Four|Five|Six|Ten)\b|[+»](\d)\b|\+10|\{").unwrap();
    for deck in bundled::names(FileKind::Deck) {
        let rules = loaded(deck, &[]).unwrap();
        for (face, info) in
            rules.catalog().all_faces().filter(|(_, info)| info.side == crate::engine::Side::Front)
        {
            let has_it = |script: &&Rc<crate::script::Script>| {
                script.declared.options.iter().any(|option| option.name == "cards")
            };
            let Some(script) = rules.mods_of(face).find(has_it) else { continue };
            // One colour stands for the others, and a variant's name is not its rank's.
            if info.color.is_some_and(|color| color.index() > 0) || rules.property(face, "variant").is_some()
            {
                continue;
            }
            let rank = rules.catalog().rank_name(info.rank);
            let colors = info.color.map_or("", |color| rules.catalog().color_name(color));
            let changed = self::deck(&format!(
                "extends: {deck}\ncards: [{{ rank: {rank}, colors: [{colors}], options: {{ {}: {{ cards: 12 }} }} }}]",
                script.name
            ));
            let shown = lines(&drawn(&changed, &info.name, AS_TEXT)).join(" ");
            assert!(shown.contains("12") && !others.is_match(&shown), "{deck}: {shown}");
        }
    }
}

#[test]
fn a_title_and_an_index_follow_the_cards_options() {
    let own = |entry: &str| deck(&format!("extends: flip\ncards: [{entry}]\nback: {{ cards: [] }}"));
    for (rules, name, title, index) in [
        (loaded("classic+draw-two.cards=3", &[]).unwrap(), "red-draw-two", "Draw Three", "+3"),
        (loaded("classic+wild-draw-four.cards=40", &[]).unwrap(), "wild-draw-four", "Wild Draw 40", "+40"),
        (deck("cards: { rank: draw-two, mod: draw-two, title: Ouch }"), "draw-two", "Ouch", "+2"),
        (own("{ rank: draw-one, mods: [skip] }"), "red-draw-one", "Draw One", "+1"),
        (own("{ rank: draw-one, mods: [skip, draw-two] }"), "red-draw-one", "Draw Two", "+2"),
        (
            own("{ rank: skip, title: '{card.name} {card.name}', index: '{players}' }"),
            "red-skip",
            "Skip Skip",
            "1",
        ),
    ] {
        assert_eq!(title_and_index(&rules, name), (title.to_owned(), index.to_owned()));
        assert!(rules.warnings.is_empty(), "{name}");
    }
}

#[test]
fn an_index_that_fills_out_too_long_is_left_out_with_one_warning() {
    let rules = deck("extends: classic\ncards: [{ rank: skip, index: '{deck.target}{deck.target}' }]");
    assert_eq!(title_and_index(&rules, "red-skip").1, "");
    assert!(rules.warnings.len() == 1 && rules.warnings[0].located_message().starts_with("deck.yaml:2"));
}
