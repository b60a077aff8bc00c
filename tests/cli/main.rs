//! Tests of the binary, as a user or another program meets it.

#[path = "../support/mod.rs"]
mod support;

mod game;
#[cfg(unix)]
mod terminal;

mod against_bots;
mod arranging;
mod browsing;
mod card_settings;
mod command_line;
mod deck_keys;
mod decks;
mod diagnostics;
mod expect;
mod json;
mod language;
mod loading;
mod moves;
mod new;
mod own_names;
mod pack;
mod playtests;
mod print;
mod record;
mod reload;
#[cfg(unix)]
mod repl;
mod resume;
mod saving;
mod schema;
mod scripting;
mod sentences;
mod sheets;
mod spreadsheet;
mod stepping;
mod suggest;
mod testing;
mod time_travel;
mod titles;
mod translating;
mod view;
#[cfg(unix)]
mod walk;
mod why;
mod words;
