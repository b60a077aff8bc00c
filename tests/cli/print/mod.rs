//! `wildcraft print`.

mod art;
mod choosing;
mod fonts;
mod layouts;
mod other_forms;
mod pdf;
mod photos;
mod reader;

use std::collections::BTreeMap;

use crate::support::Folder;

/// Six cards, of which five differ.
const SMALL: (&str, &str) = (
    "small.yaml",
    "colors: [red, blue]\ncards:\n- { ranks: [1, 2] }\n- { rank: wild, wild: true, count: 2 }\n",
);

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

/// The rows of the CSV, by column.
fn rows(folder: &Folder, args: &[&str]) -> Vec<BTreeMap<String, String>> {
    folder.run(&[&["print", "--out", "rows.csv"], args].concat()).succeeds();
    csv::Reader::from_path(folder.path("rows.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Each card as `FRONT`, or `FRONT/BACK` if it has two faces.
fn cards(folder: &Folder, args: &[&str]) -> Vec<String> {
    let name = |row: BTreeMap<String, String>| match row.get("back_name") {
        Some(back) => format!("{}/{back}", row["name"]),
        None => row["name"].clone(),
    };
    rows(folder, args).into_iter().map(name).collect()
}
