//! Answers the host about the evening's variants and figures.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::thread::JoinHandle;

use super::figures::figures;
use super::net::Connection;
use super::variants::{Variants, series_name};
use crate::room::Guest;
use crate::room::protocol::{FromRoom, Refused, ToEvening, encode};
use crate::room::{MessageKind, Millis, Room, RoomOutput};
use crate::script::limits::STACK_BYTES;

pub struct Evening {
    folder: PathBuf,
    variants: Variants,
    /// The thread that is working out the figures.
    counting: Option<JoinHandle<()>>,
}

impl Evening {
    pub fn new(folder: &Path, room: &Room) -> Self {
        Self { folder: folder.to_owned(), variants: Variants::new(room.rules()), counting: None }
    }

    pub fn answer(
        &mut self,
        request: ToEvening,
        host: &Arc<Connection>,
        room: &mut Room,
        now: Millis,
    ) -> RoomOutput {
        let present = Rc::clone(room.rules());
        let wanted = match request {
            ToEvening::Figures => {
                self.count(Arc::clone(host));
                return RoomOutput::default();
            }
            ToEvening::Variants => None,
            ToEvening::PickDeck { deck } => {
                Some(self.variants.deck(&deck).map(|rules| (rules, Some(series_name(&self.folder, &deck)))))
            }
            ToEvening::SwitchRule { rule, on } => {
                Some(self.variants.switched(&present, &rule, on).map(|rules| (rules, None)))
            }
        };
        let changed = wanted.map(|it| it.and_then(|(rules, name)| room.change_deck(&rules, name, now)));
        let output = changed.transpose().unwrap_or_else(|problem| {
            host.post(
                MessageKind::Answer,
                encode(&FromRoom::Refused(
                    Refused::by_the_rules(&problem).for_guest(Guest::HOST, present.language()),
                )),
            );
            None
        });
        host.post(MessageKind::Answer, encode(&self.variants.list(room.rules())));
        output.unwrap_or_default()
    }

    fn count(&mut self, host: Arc<Connection>) {
        if self.counting.as_ref().is_none_or(JoinHandle::is_finished) {
            let folder = self.folder.clone();
            let count = move || host.post(MessageKind::Answer, encode(&figures(&folder)));
            self.counting = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(count).ok();
        }
    }
}
