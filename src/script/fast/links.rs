//! Following a compiled chain, link by link.

use super::chains::Arguments;
use super::frame::{Flow, Frame, Node, Stop, discard};
use super::lambda::{Lambda, Visit};
use super::methods::{self, ReadingMethod};
use super::weight;
use crate::engine::payload::Datum;
use crate::engine::{Call, Value};
use crate::script::api::values::as_foreign;
use crate::script::api::{CallSite, GAME, MEMORY, Member, OWN_EVENT};

/// All that a name after a dot could mean. The receiver decides.
pub struct PropertyAccess {
    pub name: Value,
    pub member: Option<&'static Member>,
    pub site: CallSite,
    pub field: Field,
    pub of_card: Option<usize>,
    pub memory_slot: Option<usize>,
    /// As in `list.len`.
    pub method: Option<ReadingMethod>,
    pub is_memory: bool,
    pub is_back: bool,
    pub must_exist: bool,
}

pub enum ChainLink {
    Property(PropertyAccess),
    Index {
        slot: usize,
        must_exist: bool,
    },
    Method {
        member: Option<&'static Member>,
        built_in: Option<ReadingMethod>,
        slot: usize,
        count: usize,
        site: CallSite,
    },
    Visit {
        visit: Visit,
        lambda: Lambda,
        extra: Option<usize>,
    },
}

/// A field of a function's second parameter. The two that most hooks read are found without a search.
pub enum Field {
    Player,
    Card,
    Named(Box<str>),
}

impl Field {
    pub fn named(name: &str) -> Self {
        match name {
            "player" => Self::Player,
            "card" => Self::Card,
            other => Self::Named(other.into()),
        }
    }

    fn of<'c>(&self, call: &'c Call) -> Option<Datum<'c>> {
        match self {
            Self::Player => call.field("player"),
            Self::Card => call.field("card"),
            Self::Named(name) => call.field(name),
        }
    }
}

/// Each link comes with whether it is written with `?`.
pub fn assemble(arguments: Arguments, root: Node, links: Vec<(ChainLink, bool)>) -> Node {
    let ends_in_method =
        matches!(links.last(), Some((ChainLink::Method { .. } | ChainLink::Visit { .. }, _)));
    let has_property = links.iter().any(|(link, _)| matches!(link, ChainLink::Property(_)));
    if ends_in_method && has_property || links.iter().any(|(_, is_optional)| *is_optional) {
        return Node::run(move |frame| {
            arguments.during(frame, |frame| follow_with_care(frame, &root, &links))
        });
    }
    let links: Vec<ChainLink> = links.into_iter().map(|(link, _)| link).collect();
    match (&root, &links[..], &arguments.nodes[..]) {
        // As in `game.hand_size(player)`, where the argument can be used as it lies.
        (
            &Node::Local(game, _),
            &[ChainLink::Method { member: Some(member), built_in: None, site, .. }],
            &[Node::Local(slot, copied)],
        ) => Node::run(move |frame| {
            weight::charge_for_use(frame.meter, frame.local(slot), copied)?;
            let Value::Handle(GAME) = frame.local(game) else { return Err(Stop::GiveUp) };
            frame.perform(member, slot, 1, site)
        }),
        // As in `play.player` and `play.card.wild`.
        (&Node::Local(told, _), [ChainLink::Property(PropertyAccess { field: Field::Player, .. })], []) => {
            Node::run(move |frame| match (frame.local(told), frame.call.field("player")) {
                (Value::Handle(OWN_EVENT), Some(Datum::Player(player))) => {
                    frame.looked_further = true;
                    Ok(frame.context.player(player))
                }
                _ => follow(frame, &root, &links),
            })
        }
        (&Node::Local(told, _), [ChainLink::Property(PropertyAccess { field: Field::Card, .. }), ..], []) => {
            Node::run(move |frame| match (frame.local(told), frame.context.call_context.get().card) {
                (Value::Handle(OWN_EVENT), Some(card)) => follow_on(frame, Value::Card(card), &links[1..]),
                _ => follow(frame, &root, &links),
            })
        }
        // As in `card.rank` and `game.color`.
        (
            &Node::Local(owner, _),
            &[
                ChainLink::Property(PropertyAccess {
                    of_card,
                    member,
                    site,
                    is_back: false,
                    is_memory: false,
                    ..
                }),
            ],
            [],
        ) if of_card.is_some() || member.is_some() => {
            Node::run(move |frame| match (frame.local(owner), of_card, member) {
                (&Value::Card(card), Some(index), _) => {
                    Ok(frame.context.card_property(&frame.game, card, index))
                }
                (Value::Handle(GAME), _, Some(member)) => frame.perform(member, 0, 0, site),
                _ => follow(frame, &root, &links),
            })
        }
        // As in `game.draw(play.player, 2)`.
        (&Node::Local(game, _), &[ChainLink::Method { member: Some(member), slot, count, site, .. }], _) => {
            Node::run(move |frame| {
                arguments.during(frame, |frame| match frame.local(game) {
                    Value::Handle(GAME) => frame.perform(member, slot, count, site),
                    _ => follow(frame, &root, &links),
                })
            })
        }
        (.., []) => Node::run(move |frame| follow(frame, &root, &links)),
        _ => Node::run(move |frame| arguments.during(frame, |frame| follow(frame, &root, &links))),
    }
}

#[inline]
fn follow(frame: &mut Frame<'_>, root: &Node, links: &[ChainLink]) -> Flow {
    match (root, links) {
        (Node::Local(slot, _), [first, rest @ ..]) if let Value::Handle(handle) = *frame.local(*slot) => {
            let value = first.follow_handle(frame, handle)?;
            follow_on(frame, value, rest)
        }
        _ => {
            let value = root.eval(frame)?;
            follow_on(frame, value, links)
        }
    }
}

#[inline]
fn follow_on(frame: &mut Frame<'_>, mut value: Value, links: &[ChainLink]) -> Flow {
    for link in links {
        let next = link.follow(frame, &value)?;
        discard(std::mem::replace(&mut value, next));
    }
    Ok(value)
}

/// After any method of a list or a map, Rhai tries to write each property before it back.
fn follow_with_care(frame: &mut Frame<'_>, root: &Node, links: &[(ChainLink, bool)]) -> Flow {
    let mut value = root.eval(frame)?;
    let (mut write_back, mut may_have_changed, mut recalled) = (0, false, None);
    for (done, (link, is_optional)) in links.iter().enumerate() {
        if *is_optional && matches!(value, Value::Nothing) {
            frame.meter.rewind(frame.meter.fuel() + (links.len() - done) as u64);
            return Ok(value);
        }
        may_have_changed = matches!(
            (link, &value),
            (ChainLink::Method { .. } | ChainLink::Visit { .. }, Value::List(_) | Value::Map(_))
        );
        value = match (link, &value) {
            (ChainLink::Property(PropertyAccess { memory_slot: Some(slot), .. }), Value::Handle(MEMORY)) => {
                let (value, steps) = frame.recall(*slot)?;
                write_back += 1 + steps;
                recalled = Some((*slot, value.clone()));
                value
            }
            (ChainLink::Property(property), receiver) if !matches!(receiver, Value::Map(_)) => {
                // Without a setter, Rhai looks for an indexer too.
                write_back += if property.is_memory { 1 } else { 2 };
                link.follow(frame, receiver)?
            }
            (_, receiver) => link.follow(frame, receiver)?,
        };
    }
    // Rhai would undo what a closure has done to the memory meanwhile.
    let has_closure = links.iter().any(|(link, _)| matches!(link, ChainLink::Visit { .. }));
    if has_closure && recalled.is_some_and(|(slot, old)| frame.game.memory()[slot] != old) {
        return Err(Stop::GiveUp);
    }
    frame.meter.charge(if may_have_changed { write_back } else { 0 });
    Ok(value)
}

impl ChainLink {
    #[inline]
    fn follow(&self, frame: &mut Frame<'_>, receiver: &Value) -> Flow {
        match (self, receiver) {
            (
                Self::Property(PropertyAccess { of_card: Some(index), is_back: false, .. }),
                Value::Card(card),
            ) => Ok(frame.context.card_property(&frame.game, *card, *index)),
            (&Self::Index { slot, must_exist }, Value::List(_)) => {
                item(receiver, frame.local(slot), must_exist)
            }
            (_, Value::Handle(handle)) => self.follow_handle(frame, *handle),
            _ => self.follow_other(frame, receiver),
        }
    }

    fn follow_handle(&self, frame: &mut Frame<'_>, handle: u8) -> Flow {
        match (self, handle) {
            (Self::Property(property), OWN_EVENT) => {
                frame.looked_further |= !matches!(property.field, Field::Card);
                property.of_event(frame, frame.call)
            }
            (Self::Property(PropertyAccess { is_memory: true, .. }), GAME) => Ok(Value::Handle(MEMORY)),
            (&Self::Property(PropertyAccess { member: Some(member), site, .. }), GAME) => {
                frame.perform(member, 0, 0, site)
            }
            (&Self::Method { member: Some(member), slot, count, site, .. }, GAME) => {
                frame.perform(member, slot, count, site)
            }
            (&Self::Property(PropertyAccess { memory_slot: Some(slot), .. }), MEMORY) => {
                Ok(frame.recall(slot)?.0)
            }
            _ => Err(Stop::GiveUp),
        }
    }

    fn follow_other(&self, frame: &mut Frame<'_>, receiver: &Value) -> Flow {
        match *self {
            Self::Property(ref property) => property.of(frame, receiver),
            Self::Index { slot, must_exist } => item(receiver, frame.local(slot), must_exist),
            Self::Method { built_in, slot, count, .. } => {
                built_in.ok_or(Stop::GiveUp)?(frame, receiver, frame.locals(slot, count))
            }
            Self::Visit { visit, ref lambda, extra } => {
                let extra = extra.map_or(Value::Nothing, |slot| frame.local(slot).clone());
                visit.run(frame, methods::list(receiver)?, lambda, extra)
            }
        }
    }
}

impl PropertyAccess {
    fn of(&self, frame: &mut Frame<'_>, receiver: &Value) -> Flow {
        match receiver {
            Value::Card(card) if self.is_back => {
                frame.looked_further = true;
                Ok(Value::Card(card.turned_over()))
            }
            Value::Map(_) => item(receiver, &self.name, self.must_exist),
            Value::List(_) | Value::Text(_) => self.method.ok_or(Stop::GiveUp)?(frame, receiver, &[]),
            // As in `game.penalty.count`.
            other => self.of_event(
                frame,
                &*as_foreign(other).and_then(|told| told.read_lock::<Call>()).ok_or(Stop::GiveUp)?,
            ),
        }
    }

    fn of_event(&self, frame: &Frame<'_>, call: &Call) -> Flow {
        let datum = self.field.of(call).ok_or(Stop::GiveUp)?;
        Ok(frame.context.datum(&frame.game, datum))
    }
}

fn item(container: &Value, key: &Value, must_exist: bool) -> Flow {
    match methods::place_in(container, key)? {
        Some(place) => Ok(methods::at(container, place).clone()),
        None if matches!(container, Value::Map(_)) && !must_exist => Ok(Value::Nothing),
        None => Err(Stop::GiveUp),
    }
}
