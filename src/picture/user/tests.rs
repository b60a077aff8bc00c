//! Users' pictures: what is kept of them, what is refused, and how they travel.

use std::path::Path;
use std::rc::Rc;

use super::*;
use crate::files::{Files, Memory};
use crate::session::Session;
use crate::session::hot_reload::reload_if_changed;

fn sanitize(inside: &str) -> Result<String> {
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 4 2">{inside}</svg>"#
    );
    svg::sanitize(&Source::new("a.svg", text)).map(|sanitize| sanitize.svg)
}

#[test]
fn only_allowed_parts_are_copied() {
    let svg = sanitize(
        r##"<metadata>me</metadata><style>rect { fill: red; behavior: x } .b, #c { fill: url(#g) }</style>
        <a href="page.html"><rect class="b" fill="blue" style="stroke: #000" data-x="1" width="1"/></a>
        <use x:href="#c"/><text>1 &lt; 2</text>"##,
    );
    let wanted = r##"<g><rect fill="url(#g)" stroke="#000" width="1"></rect></g><use href="#c"></use><text>1 &lt; 2</text></svg>"##;
    assert_eq!(svg.unwrap().split_once('>').unwrap().1, wanted);
}

#[test]
fn whatever_could_reach_outside_is_refused() {
    for (inside, cause) in [
        ("<script>1</script>", "`script`"),
        ("<g><foreignObject/></g>", "`foreignObject`"),
        (r#"<rect onclick="x()"/>"#, "script in `onclick`"),
        (r#"<image href="b.png"/>"#, "`href` leads outside"),
        (r#"<use x:href="b.svg#a"/>"#, "`href` leads outside"),
        (r#"<use href="data:image/svg+xml,x"/>"#, "`href` leads outside"),
        (r#"<rect fill="url(b.svg#a)"/>"#, "`fill` leads outside"),
        (r#"<rect style="mask: URL(b.png)"/>"#, "`mask` leads outside"),
        (r#"<rect mask="image-set('b.png' 1x)"/>"#, "`mask` leads outside"),
        (r#"<rect fill="\75rl(b.svg)"/>"#, "`fill` leads outside"),
        (r#"<rect mask="url(#a), url(b.png)"/>"#, "`mask` leads outside"),
        ("<style>rect { fill: url(b.svg) }</style><rect/>", "`fill` leads outside"),
        ("<style>@import 'b.css';</style>", "`@import`"),
        (r#"<set attributeName="href" to="b.svg"/>"#, "`set`"),
        ("<text>&secret;</text>", "not valid XML"),
    ] {
        let problem = sanitize(inside).expect_err(inside);
        assert!(
            problem.message().starts_with("cannot use a.svg") && problem.message().contains(cause),
            "{problem}"
        );
    }
    let entities = r#"<!DOCTYPE svg [<!ENTITY a SYSTEM "b.txt">]><svg>&a;</svg>"#;
    assert!(svg::sanitize(&Source::new("a.svg", entities)).err().unwrap().message().contains("entities"));
}

#[test]
fn runaway_work_is_refused() {
    let doubled = |each: &dyn Fn(usize) -> String| (1..20).map(each).collect::<String>();
    let uses = doubled(&|n| format!(r##"<g id="a{n}"><use href="#a{0}"/><use href="#a{0}"/></g>"##, n - 1));
    let masks = doubled(&|n| {
        format!(r#"<mask id="a{n}"><g mask="url(#a{0})"/><g mask="url(#a{0})"/></mask>"#, n - 1)
    });
    for (inside, cause) in [
        (uses, "too intricate"),
        (masks, "too intricate"),
        (r##"<g id="a"><use href="#a"/></g>"##.to_owned(), "in a circle"),
        ("<g>".repeat(100_000), "deep"),
        ("<g a='/>'><!-- </g> -->".repeat(100_000), "deep"),
        ("<g/>".repeat(30_000), "too intricate"),
        (r#"<g style="stroke-dasharray: 1e-5"><circle r="1"/></g>"#.to_owned(), "dashes"),
        (r##"<path id="a" d="M0 0h4"/><use href="#a" stroke-dasharray=".0001%"/>"##.to_owned(), "dashes"),
        (r#"<text stroke-dasharray="1e-6 1e-6">a</text>"#.to_owned(), "dashes"),
        (r#"<g opacity=".9"/>"#.repeat(1_001), "an opacity"),
        (format!(r#"<path d="M0 0{}"/>"#, "h4h-4".repeat(5_001)), "its lines"),
        (r#"<path d="M0 0A1e300 1e300 0 1 1 1 1"/>"#.to_owned(), "its lines"),
        (r#"<path d="M1e300 0A1 1 0 1 1 1 1"/>"#.to_owned(), "its lines"),
    ] {
        assert!(sanitize(&inside).unwrap_err().message().contains(cause), "{}", &inside[..30]);
    }
}

#[test]
fn ordinary_dashes_and_scaled_drawings_are_kept() {
    for inside in [
        r#"<rect width="100%" height="100%" stroke-dasharray="0.01, 0.02"/>"#,
        r#"<g stroke-dasharray="1e-6"><circle r="1" stroke-dasharray="none"/></g>"#,
        r#"<circle r="1" stroke-dasharray="0"/>"#,
        r#"<g transform="scale(1e-5)"><path d="M0 0h400000"/></g>"#,
    ] {
        sanitize(inside).expect(inside);
    }
}

fn grey_png(width: u32, grey: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = ::png::Encoder::new(&mut bytes, width, 2).write_header().unwrap();
    writer.write_image_data(&vec![grey; 2 * width as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

const DECK: &str = "extends: classic\ncards:\n  - { rank: skip, art: ../pictures/a.png }\n";

fn with_picture(bytes: &[u8]) -> Rc<dyn Files> {
    let files = Memory::holding(&[("decks/mine.yaml", DECK), ("pictures/a.png", "")]);
    files.replace(Path::new("pictures/a.png"), &mut &*bytes).unwrap();
    files
}

fn loaded(files: &Rc<dyn Files>, spec: &str) -> Rulebook {
    crate::properties::load_from(files, spec).unwrap()
}

#[test]
fn a_bad_picture_is_named_where_it_is_used_and_the_deck_still_loads() {
    let sound = grey_png(3, 0);
    let mut changed = sound.clone();
    changed[sound.len() - 20] ^= 1;
    for (bytes, cause) in [
        (sound[..sound.len() - 16].to_vec(), "pictures/a.png is a damaged PNG: it is cut off"),
        (changed, "pictures/a.png is a damaged PNG"),
        (grey_png(4_097, 0), "pictures/a.png is 4097 by 2 pixels"),
        (b"\xff\xd8\xff".to_vec(), "pictures/a.png is not a PNG"),
        (vec![0; 5 << 20], "pictures/a.png is larger than the limit"),
    ] {
        let rules = loaded(&with_picture(&bytes), "mine");
        let faults: Vec<_> = Pictures::of(&rules).faults().chain(rules.warnings.clone()).collect();
        assert!(
            faults.len() == 1
                && faults[0].located_message().starts_with(&format!("decks/mine.yaml:3: decks/../{cause}")),
            "{faults:?}"
        );
    }
}

#[test]
fn a_mods_picture_stays_under_its_folder() {
    let files = with_picture(&grey_png(3, 0));
    for (path, art) in [("decks/out.rhai", "../pictures/a.png"), ("in.rhai", "pictures/a.png")] {
        let script = format!(r#"card(#{{ rank: "x" }}); art("{art}");"#);
        files.replace(Path::new(path), &mut script.as_bytes()).unwrap();
    }
    assert!(loaded(&files, "classic+./in.rhai").warnings.is_empty());
    assert!(loaded(&files, "classic+decks/out.rhai").warnings[0].to_string().contains("own folder"));
}

#[test]
fn a_mod_names_no_root_drive_or_server() {
    let files = with_picture(&grey_png(3, 0));
    let write = |script: String| files.replace(Path::new("odd.rhai"), &mut script.as_bytes()).unwrap();
    for path in
        ["D:/x", "d:x/y", r"D:\x", "//server/share/x", r"\\server\share\x", r"\\?\C:\x", "/pictures/a"]
    {
        write(format!(r#"card(#{{ rank: "x" }}); art({:?});"#, format!("{path}.png")));
        assert!(
            loaded(&files, "classic+./odd.rhai").warnings[0].to_string().contains("own folder"),
            "{path}"
        );
        write(format!("import {:?} as other;", format!("{path}.rhai")));
        let refusal = Session::with_files(Rc::clone(&files), Path::new("")).run("deck classic+./odd.rhai");
        assert!(refusal.err().unwrap().message().contains("cannot import"), "{path}");
    }
}

#[test]
fn a_picture_is_reloaded_and_travels_in_a_saved_game() {
    let (files, changed) = (with_picture(&grey_png(3, 0)), grey_png(3, 200));
    let mut session = Session::with_files(Rc::clone(&files), Path::new("")).after("deck mine; deal");
    assert!(reload_if_changed(&mut session).is_none());
    files.replace(Path::new("pictures/a.png"), &mut &changed[..]).unwrap();
    assert!(reload_if_changed(&mut session).unwrap().unwrap().text().starts_with("Reloaded a.png."));
    session.run_all("save one.sav");
    let friend =
        Session::holding(&[("one.sav", &session.read_file("one.sav"))]).after("load one.sav; save two.sav");
    assert!(friend.read_file("two.sav").contains(&BASE64_STANDARD.encode(&changed[..57])));
}

#[test]
fn a_bundle_draws_its_pictures_with_no_files() {
    let bytes = grey_png(200, 7);
    let first = loaded(&with_picture(&bytes), "mine");
    let again = Rulebook::load(&first.spec, &mut &first.bundle, false).unwrap();
    let pictures = Pictures::of(&again);
    let picture = pictures.all[0].as_ref().unwrap();
    assert!(picture.data_url.ends_with(&BASE64_STANDARD.encode(bytes)) && picture.aspect == 100.0);
    assert_eq!((pictures.all.len(), pictures.by_face.len()), (1, 4));
}
