//! Writes a saved game, and keeps it up to date as the game goes on.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Serialize;

use super::{Extras, FORMAT, FORMAT_KEY, HEADING, StoredChange, StoredFile, StoredMove, StoredRules, key};
use crate::deck::Rulebook;
use crate::engine::store_events;
use crate::files::{self, Files, Patch};
use crate::session::timeline::{Moment, MomentId, Position, Setup, StoredPosition, Timeline};
use crate::text::{Problem, Result, Source};

pub struct SaveWriter {
    /// Where the file is, which the paths in it start from.
    folder: PathBuf,
    has_pictures: bool,
    /// The first set-up of the timeline that `moments` are of, which tells it from another.
    timeline: Option<Rc<Setup>>,
    /// The rules that the text begins with, and how many lines they end after.
    head: Option<(Rc<Rulebook>, usize)>,
    /// Each that has been written, after how many lines it stands.
    files: Vec<(Source, usize)>,
    /// By their numbers.
    moments: Vec<WrittenMoment>,
}

struct WrittenMoment {
    node: MomentId,
    /// The set-up that holds after it.
    setup: Rc<Setup>,
    /// How many lines there are up to its last.
    lines: usize,
}

impl SaveWriter {
    pub fn new(folder: &Path) -> Self {
        let (timeline, head, files, moments) = Default::default();
        Self { folder: folder.to_owned(), has_pictures: true, timeline, head, files, moments }
    }

    /// For a game that is kept beside its deck's files.
    pub fn without_pictures(self) -> Self {
        Self { has_pictures: false, ..self }
    }

    /// What makes the text so far that of this game.
    pub(in crate::session) fn update(
        &mut self,
        timeline: &Timeline,
        extras: &Extras,
        files: &Rc<dyn Files>,
    ) -> Result<Patch> {
        let patch =
            self.catch_up(timeline, files).and_then(|patch| finish(patch, timeline.position(), extras));
        if patch.is_err() {
            // Nobody has the lines that were counted.
            (self.timeline, self.head) = (None, None);
        }
        patch
    }

    fn catch_up(&mut self, timeline: &Timeline, files: &Rc<dyn Files>) -> Result<Patch> {
        let first = timeline.first_setup();
        if !self.timeline.replace(Rc::clone(first)).is_some_and(|known| Rc::ptr_eq(&known, first)) {
            self.moments.clear();
        }
        let length = timeline.moment(timeline.present()).number + 1;
        let is_new = |node: &MomentId| {
            self.moments.get(timeline.moment(*node).number).is_none_or(|it| it.node != *node)
        };
        let unwritten: Vec<MomentId> =
            timeline.back_from(timeline.present()).take(length).take_while(is_new).collect();
        self.moments.truncate(length - unwritten.len());
        let mut patch =
            self.cut_after(self.moments.last().map_or(0, |last| last.lines), timeline, &unwritten)?;
        for &node in unwritten.iter().rev() {
            let moment = timeline.moment(node);
            let before = self.moments.last().map(|last| Rc::clone(&last.setup));
            match (moment.new_setup(), &before) {
                (Some(setup), None) => self.write_head(&mut patch, setup, files)?,
                (Some(setup), Some(before)) => {
                    self.write_change(&mut patch, moment, [before, setup], files)?
                }
                (None, _) => add(&mut patch, key::MOVE, &stored_move(moment))?,
            }
            if let Some(position) =
                moment.checkpoint.as_ref().filter(|_| moment.is_pinned || moment.is_deal())
            {
                add(&mut patch, key::POSITION, &StoredPosition::of(position)?)?;
            }
            let setup = moment.new_setup().cloned().or(before).unwrap_or_else(|| Rc::clone(first));
            self.moments.push(WrittenMoment { node, setup, lines: line_count(&patch) });
        }
        Ok(patch)
    }

    /// Another game under the same rules keeps their lines, which with pictures are most of the text.
    fn cut_after(&mut self, mut kept: usize, timeline: &Timeline, unwritten: &[MomentId]) -> Result<Patch> {
        if kept == 0
            && let Some(setup) = unwritten.last().and_then(|&first| timeline.moment(first).new_setup())
        {
            let rules = setup.rules()?;
            self.head.take_if(|(known, _)| !Rc::ptr_eq(known, rules));
            kept = self.head.as_ref().map_or(0, |(_, lines)| *lines);
        }
        self.files.retain(|(_, earlier)| *earlier < kept);
        Ok(Patch { kept, lines: Vec::new() })
    }

    fn write_head(&mut self, patch: &mut Patch, setup: &Setup, files: &Rc<dyn Files>) -> Result<()> {
        if self.head.is_none() {
            patch.lines.push(HEADING.to_owned());
            add(patch, FORMAT_KEY, &FORMAT)?;
            add(patch, key::RELEASE, &env!("CARGO_PKG_VERSION"))?;
            let rules = self.write_files(patch, setup, files)?;
            add(patch, key::RULES, &rules)?;
            self.head = Some((Rc::clone(setup.rules()?), line_count(patch)));
        }
        add(patch, key::PLAYERS, &&*setup.names)?;
        add(patch, key::SEED, &setup.seed)
    }

    fn write_change(
        &mut self,
        patch: &mut Patch,
        moment: &Moment,
        [old, new]: [&Rc<Setup>; 2],
        files: &Rc<dyn Files>,
    ) -> Result<()> {
        let has_other_rules = !Rc::ptr_eq(old.rules()?, new.rules()?);
        let rules = has_other_rules.then(|| self.write_files(patch, new, files)).transpose()?;
        let players = (old.names != new.names).then(|| new.names.to_vec());
        add(patch, key::CHANGE, &StoredChange { note: moment.command.to_string(), rules, players })
    }

    /// Writes those of the deck's files that are not in the text yet.
    fn write_files(
        &mut self,
        patch: &mut Patch,
        setup: &Setup,
        files: &Rc<dyn Files>,
    ) -> Result<StoredRules> {
        let rules = setup.rules()?;
        let smaller = (!self.has_pictures).then(|| rules.bundle.without_pictures());
        let bundle = smaller.as_ref().unwrap_or(&rules.bundle);
        let mut numbers = Vec::new();
        for source in &bundle.files {
            let path = source.path.as_ref().map(|path| files::relative(&**files, path, &self.folder));
            let name = path.map_or_else(|| source.name.clone(), |path| files::shown(&path));
            let known = self.files.iter().position(|(file, _)| file.name == name && file.text == source.text);
            numbers.push(known.unwrap_or(self.files.len()));
            if known.is_none() {
                self.files.push((Source::new(&name, &source.text), line_count(patch)));
                add(patch, key::FILE, &StoredFile { name: &name, text: &source.text })?;
            }
        }
        let spec = rules.spec_for(files, &setup.folder, &self.folder);
        let links = bundle.links_for(&rules.spec, &spec);
        Ok(StoredRules { deck: spec.to_string(), files: numbers, links })
    }
}

fn stored_move(moment: &Moment) -> StoredMove {
    let events =
        moment.scene.as_ref().map_or_else(Vec::new, |scene| store_events(&moment.events, scene.names()));
    StoredMove { command: moment.command.to_string(), events, at_table: moment.at_table.clone() }
}

/// Adds the lines that the next patch writes again.
fn finish(mut patch: Patch, position: &Position, extras: &Extras) -> Result<Patch> {
    let Extras { cut_off, against_bots, playtest, table } = extras;
    add(&mut patch, key::POSITION, &StoredPosition::of(position)?)?;
    if !cut_off.is_empty() {
        add(&mut patch, key::CUT_OFF, cut_off)?;
    }
    against_bots.iter().try_for_each(|seating| add(&mut patch, key::AGAINST_BOTS, seating))?;
    playtest.iter().try_for_each(|playtest| add(&mut patch, key::PLAYTEST, playtest))?;
    table.iter().try_for_each(|table| add(&mut patch, key::TABLE, table))?;
    add(&mut patch, key::END, &true)?;
    Ok(patch)
}

fn line_count(patch: &Patch) -> usize {
    patch.kept + patch.lines.len()
}

fn add(patch: &mut Patch, key: &str, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(|error| Problem::load(error.to_string()))?;
    patch.lines.push(format!("{key}: {json}"));
    Ok(())
}
