use super::*;

fn read(name: &str, text: &str) -> Result<Language> {
    Language::read(&Source::new(name, text), Language::default())
}

#[test]
fn a_noun_takes_the_form_that_cldr_gives_its_number() {
    let entry = "msgid \"{count} {count: card | cards}\"\nmsgstr \"{count} {count: karta | karty | kart}\"";
    let polish = read("pl.po", entry).unwrap();
    assert_eq!(
        [1, 2, 5, 12, 22].map(|count| polish.cards(count)),
        ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty"]
    );
    // French counts nothing in the singular, and English does not, even in a French deck.
    let french = read("fr.po", &entry.replace("karta | karty | kart", "carte | cartes")).unwrap();
    assert_eq!([french.cards(0), read("fr.po", "").unwrap().cards(0)], ["0 carte", "0 cards"]);
}

#[test]
fn a_catalogue_is_read_as_translators_tools_write_it() {
    let text = "# A note\r\nmsgid \"\"\r\nmsgstr \"\"\r\n\"Language: de_AT\\n\"\r\n\r\n#: a.rhai\r\nmsgid \"\"\r\n\"It \"\r\n\"explodes!\"\r\n\
        msgstr \"\\\"Bumm\\\"\"\r\n\r\n#, fuzzy\r\nmsgid \"Skip\"\r\nmsgstr \"Unsure\"\r\n\r\n#~ msgid \"red\"\r\n#~ msgstr \"old\"\r\n";
    let language = read("ours.po", text).unwrap();
    assert_eq!(language.code(), "de-at");
    assert_eq!(["It explodes!", "Skip", "red"].map(|it| language.text(it)), ["\"Bumm\"", "Aussetzen", "Rot"]);
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (text, fault) in [
        ("msgid \"a\"\nmsgstr \"b", "2: the closing `\"` is missing"),
        ("msgid \"a\"\nmsgstr “b”", "2: the text must stand in straight quotes"),
        ("msgid \"a\"\nmsgstr \"say \"b\" now\"", "2: a `\"` inside a text"),
        ("msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "3: the entry above this has no `msgstr`"),
        ("msgid\u{a0}\"a\"\nmsgstr \"b\" c", "2: nothing may follow"),
        ("msgid \"a\"", "1: this entry has no `msgstr`"),
        ("msgstr \"a\"", "1: this `msgstr` follows no `msgid`"),
        ("a: b", "1: a line starts with"),
        ("msgid \"{player} passes.\"\nmsgstr \"{gracz} pasuje.\"", "2: the English has no gap `gracz`"),
        ("msgid \"{player} passes.\"\nmsgstr \"{player pasuje.\"", "2: a `{` or a `}`"),
    ] {
        let message = read("pl.po", text).unwrap_err().located_message();
        assert!(message.starts_with(&format!("pl.po:{fault}")), "{message}");
    }
}

#[test]
fn a_gap_or_a_test_that_is_left_out_is_noted() {
    let text = "msgid \"Draw {n}.\"\nmsgstr \"Dobierz.\"\nmsgid \"{if by is hand: A}\"\nmsgstr \"{if by is ręka: A}\"";
    let notes: Vec<String> =
        read("pl.po", text).unwrap().notes.iter().map(Problem::located_message).collect();
    assert_eq!(
        notes,
        ["pl.po:2: this translation leaves out `n`", "pl.po:4: this translation leaves out `by is hand`"]
    );
}

#[test]
fn what_a_mod_puts_into_its_text_is_found_again() {
    let text =
        "msgid \"${who} owes ${n} for ${card}\"\nmsgstr \"Für ${card}: ${n} {n: Karte | Karten} von ${who}\"";
    let language = read("de.po", text).unwrap();
    assert_eq!(language.text("{Kim} owes 1 for skip"), "Für Aussetzen: 1 Karte von {Kim}");
    assert_eq!(language.text("Kim owes nothing"), "Kim owes nothing");
}
