//! Tab completion, from the live game and only from what the viewer may see.

use std::path::Path;

use super::Session;
use super::commands::COMMANDS;
use super::expect::EXPECTATIONS;
use super::words::Words;
use crate::bots::BOT_NAMES;
use crate::deck::{Disk, FileKind, bundled};
use crate::engine::Move;
use crate::text::{Fallible, fold, one_line};
use crate::view::{EVENT_TYPES, Teller, move_words, quote};

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

impl Session {
    /// Where the last word of `line` starts, and what it could become.
    pub(crate) fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let is_deck = Words::new(line).command().is_some_and(|command| command.name == "deck");
        let in_quotes = line.rfind('"').filter(|_| line.matches('"').count() % 2 == 1);
        let after_gap = line
            .rfind(|letter: char| " \t:".contains(letter) || letter == if is_deck { '+' } else { ',' })
            .map_or(0, |gap| gap + 1);
        let start = in_quotes.unwrap_or(after_gap);
        let (before, typed) = (&line[..start], line[start..].trim_start_matches('"'));
        let mut found = self.candidates(before, typed).unwrap_or_default();
        found.retain(|word| {
            fold(word.trim_start_matches('"')).starts_with(&fold(typed)) && one_line(word) == *word
        });
        found.sort();
        found.dedup();
        (start, found)
    }

    fn candidates(&self, before: &str, typed: &str) -> Fallible<Vec<String>> {
        let (setup, mut words) = (&self.position.setup, Words::new(before));
        let players = || setup.names.iter().map(|name| quote(name)).collect::<Vec<_>>();
        let Some(command) = words.command().filter(|command| command.run.is_some()) else {
            let mut found = self.move_candidates(before)?;
            if words.is_done() {
                found.extend(
                    COMMANDS
                        .iter()
                        .filter(|command| command.run.is_some())
                        .map(|command| command.name.to_owned()),
                );
                found.extend(players().into_iter().map(|player| player + ":"));
            }
            return Ok(found);
        };
        words.next();
        let (catalog, given) =
            (setup.catalog()?, words.rest().iter().map(|word| fold(&word.text)).collect::<Vec<_>>());
        let cards = || {
            catalog
                .faces
                .iter()
                .filter(|face| face.side == self.position.side())
                .map(|face| quote(&face.name))
                .collect::<Vec<_>>()
        };
        let events =
            || [owned(EVENT_TYPES), owned(["mod"]), catalog.mods.clone(), players(), cards()].concat();
        let given: Vec<&str> = given.iter().map(String::as_str).collect();
        Ok(match (command.name, &given[..]) {
            ("deck", _) if typed.contains('/') => self.paths(typed),
            ("deck", []) => self.file_names(FileKind::Deck),
            ("deck", _) => {
                let options = self.rules()?.mods().iter().flat_map(|script| {
                    script.declared.options.iter().map(|option| format!("{}.{}=", script.name, option.name))
                });
                options
                    .chain(owned(["hand_size=", "target=", "max_turns=", "without="]))
                    .chain(self.file_names(FileKind::Mod))
                    .collect()
            }
            ("record", _) if typed.starts_with('-') => owned(["--position", "--force"]),
            ("save" | "load" | "record", _) => self.paths(typed),
            ("hand" | "give" | "dealer" | "turn" | "score", []) => players(),
            ("view", []) => [players(), owned(["all"])].concat(),
            ("top", [_, ..]) | ("expect", [.., "color"]) => catalog.colors.clone(),
            ("pile", []) => [cards(), owned(["only"])].concat(),
            ("hand" | "give" | "top" | "flip" | "pile", _)
            | ("expect", [.., "top"] | ["hand" | "holds", _, ..]) => cards(),
            ("direction", []) | ("expect", [.., "direction"]) => owned(["left", "right"]),
            ("trace", []) => owned(["on", "off"]),
            ("step", []) => [owned(["round", "match"]), owned(BOT_NAMES)].concat(),
            ("step" | "bots", _) => owned(BOT_NAMES),
            ("until", _) | ("expect", ["event", ..]) => events(),
            ("goto" | "diff", _) => {
                self.timeline.marks.keys().cloned().chain(owned(["start", "end"])).collect()
            }
            ("help", []) => COMMANDS
                .iter()
                .map(|command| command.name.to_owned())
                .chain(catalog.actions.iter().map(|action| action.name.clone()))
                .collect(),
            ("why", []) => owned(["not"]),
            ("why", ["not"]) | ("expect", ["refused" | "legal"]) => owned(["play", "draw", "pass", "choose"]),
            ("why" | "expect", [.., "play"]) => cards(),
            ("expect", [] | ["not"]) => owned(EXPECTATIONS.map(|(name, _)| name)),
            ("expect", [.., "phase"]) => owned(["playing", "round-over", "match-over"]),
            ("expect", _) => players(),
            _ => Vec::new(),
        })
    }

    /// The next words of the legal moves that begin as `before` does. Whole moves in `before` are
    /// made on a copy first, so that `play wild ` goes on with the colours.
    fn move_candidates(&self, before: &str) -> Fallible<Vec<String>> {
        let (mut change, words) = (self.change(), &mut Words::new(before));
        if self.position.round().is_none() {
            return Ok(Vec::new());
        }
        let mut mover = change.named_mover(words)?;
        loop {
            let mut attempt = words.clone();
            let ends_in_comma = before.trim_end().ends_with(',');
            let chosen = change
                .read_legal_move(&mut attempt, mover)
                .ok()
                .filter(|_| !words.is_done() && !ends_in_comma);
            // What a draw would bring is not for completion to tell.
            let is_whole = |chosen: &Move| {
                !chosen.kind.cards().is_empty() || matches!(chosen.kind, crate::engine::MoveKind::Choose(_))
            };
            let Some(chosen) = chosen.filter(is_whole) else { break };
            let (player, told) = (chosen.player, change.reply.records.len());
            change.make(chosen)?;
            if change.viewer.is_some()
                && change.reply.records[told..]
                    .iter()
                    .any(|record| !["played", "chose", "asked"].iter().any(|kind| record.has(kind)))
            {
                return Ok(Vec::new());
            }
            (mover, *words) = (Some(player), attempt);
        }
        let begun: Vec<String> =
            words.rest().iter().filter(|word| !word.is(",")).map(|word| fold(&word.text)).collect();
        let viewer = change.viewer;
        let mut moves = change.position.referee()?.legal_moves()?;
        moves.retain(|legal| {
            mover.is_none_or(|mover| mover == legal.player)
                && viewer.is_none_or(|viewer| viewer == legal.player)
        });
        let (teller, mut found): (Teller<'_>, _) = (change.teller()?, Vec::new());
        for command in moves.iter().map(|legal| move_words(teller, legal)) {
            let command = Words::new(&command);
            let parts: Vec<&str> =
                command.rest().iter().filter(|word| !word.is(",")).map(|word| word.text.as_str()).collect();
            for parts in [&parts[..], parts.strip_prefix(&["choose"]).unwrap_or(&parts)] {
                if parts.len() > begun.len()
                    && parts.iter().zip(&begun).all(|(part, typed)| fold(part) == *typed)
                {
                    found.push(quote(parts[begun.len()]));
                }
            }
        }
        Ok(found)
    }

    fn file_names(&self, kind: FileKind) -> Vec<String> {
        let own = Disk::new(&self.folder).own(kind, None).into_iter().map(|(name, _)| name);
        own.chain(owned(bundled::names(kind))).collect()
    }

    fn paths(&self, typed: &str) -> Vec<String> {
        let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
        let entries =
            std::fs::read_dir(Path::new(".").join(&self.folder).join(folder)).into_iter().flatten().flatten();
        let path = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let path = format!("{folder}{name}{}", if entry.path().is_dir() { "/" } else { "" });
            Some(if path.ends_with('/') {
                quote(&path).trim_end_matches('"').to_owned()
            } else {
                quote(&path)
            })
        };
        entries.filter_map(path).collect()
    }
}
