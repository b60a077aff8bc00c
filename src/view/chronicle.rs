//! What happened during one command.

use std::rc::Rc;

use super::{Perspective, Prose, Record, Scene};
use crate::engine::{Event, Player};

/// Shares the timeline's events and renders them on demand, since the text of a whole match takes
/// three times the memory.
#[derive(Default)]
pub struct Chronicle(Vec<Chapter>);

enum Chapter {
    Trace(Vec<Prose>),
    Moves(Moves),
}

/// Consecutive changes with the same viewer and scene.
struct Moves {
    scene: Rc<Scene>,
    viewer: Option<Player>,
    events: Vec<Rc<[Event]>>,
}

impl Moves {
    fn perspective(&self) -> Perspective<'_> {
        self.scene.perspective(self.viewer)
    }
}

impl Chronicle {
    /// Adds the events of one change.
    pub fn add(&mut self, events: Rc<[Event]>, scene: &Rc<Scene>, viewer: Option<Player>) {
        match self.0.last_mut() {
            Some(Chapter::Moves(moves)) if moves.viewer == viewer && Rc::ptr_eq(&moves.scene, scene) => {
                moves.events.push(events);
            }
            _ => self.0.push(Chapter::Moves(Moves { scene: Rc::clone(scene), viewer, events: vec![events] })),
        }
    }

    pub fn add_trace(&mut self, trace: &[String]) {
        self.0.push(Chapter::Trace(
            trace.iter().map(|line| Prose::faint(format!("  trace: {line}"))).collect(),
        ));
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        let chapters = self.0.iter().filter_map(|chapter| match chapter {
            Chapter::Moves(moves) => Some(moves),
            Chapter::Trace(_) => None,
        });
        chapters.flat_map(|moves| moves.events.iter().flat_map(|events| moves.perspective().records(events)))
    }

    /// The events in sentences, with any trace between them.
    pub fn story(&self) -> impl Iterator<Item = Prose> {
        self.0.iter().flat_map(|chapter| -> Box<dyn Iterator<Item = Prose>> {
            match chapter {
                Chapter::Trace(lines) => Box::new(lines.iter().cloned()),
                Chapter::Moves(moves) => {
                    Box::new(moves.events.iter().flat_map(|events| moves.perspective().story(events)))
                }
            }
        })
    }
}
