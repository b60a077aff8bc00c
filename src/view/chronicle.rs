//! What happened during one command.

use std::rc::Rc;

use super::{Prose, Record, Scene};
use crate::engine::{Event, Player};

/// Shares the timeline's events and renders them on demand, since the text of a whole match takes
/// three times the memory.
#[derive(Default)]
pub struct Chronicle(Vec<Chapter>);

enum Chapter {
    Trace(Vec<Prose>),
    /// The events of consecutive changes with the same scene and viewer.
    Moves(Rc<Scene>, Option<Player>, Vec<Rc<[Event]>>),
}

impl Chronicle {
    /// Adds the events of one change.
    pub fn add(&mut self, events: Rc<[Event]>, scene: &Rc<Scene>, viewer: Option<Player>) {
        match self.0.last_mut() {
            Some(Chapter::Moves(last_scene, last_viewer, changes))
                if *last_viewer == viewer && Rc::ptr_eq(last_scene, scene) =>
            {
                changes.push(events);
            }
            _ => self.0.push(Chapter::Moves(Rc::clone(scene), viewer, vec![events])),
        }
    }

    pub fn add_trace(&mut self, trace: &[String]) {
        self.0.push(Chapter::Trace(
            trace.iter().map(|line| Prose::faint(format!("  trace: {line}"))).collect(),
        ));
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        let chapters = self.0.iter().filter_map(|chapter| match chapter {
            Chapter::Moves(scene, viewer, changes) => Some((scene.perspective(*viewer), changes)),
            Chapter::Trace(_) => None,
        });
        chapters.flat_map(|(perspective, changes)| changes.iter().flat_map(move |it| perspective.records(it)))
    }

    /// The events in sentences, with any trace between them.
    pub fn story(&self) -> impl Iterator<Item = Prose> {
        self.0.iter().flat_map(|chapter| -> Box<dyn Iterator<Item = Prose>> {
            match chapter {
                Chapter::Trace(lines) => Box::new(lines.iter().cloned()),
                Chapter::Moves(scene, viewer, changes) => {
                    Box::new(changes.iter().flat_map(|events| scene.perspective(*viewer).story(events)))
                }
            }
        })
    }
}
