//! A card, as scripts see it.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use crate::engine::{Card, Face, FaceInfo};
use crate::script::context::Context;
use crate::script::memo::Reads;

pub struct CardProperty {
    pub name: &'static str,
    pub doc: &'static str,
    read: fn(&Context, Card) -> Dynamic,
}

pub const CARD_PROPERTIES: &[CardProperty] = &[
    CardProperty {
        name: "name",
        doc: "The name that commands use, such as \"red-5\".",
        read: |context, card| context.words().faces[usize::from(context.face(card).0)].clone().into(),
    },
    CardProperty {
        name: "color",
        doc: "The printed colour, or nothing.",
        read: |context, card| context.color(context.info(card).color),
    },
    CardProperty {
        name: "rank",
        doc: "A number such as 7, or text such as \"skip\".",
        read: |context, card| context.words().ranks[usize::from(context.info(card).rank.0)].clone(),
    },
    CardProperty {
        name: "points",
        doc: "The printed points.",
        read: |context, card| context.info(card).points.into(),
    },
    CardProperty {
        name: "wild",
        doc: "Whether it goes on any card.",
        read: |context, card| context.info(card).wild.into(),
    },
    CardProperty {
        name: "is_number",
        doc: "Whether its rank is a number.",
        read: |context, card| context.info(card).number.is_some().into(),
    },
    CardProperty {
        name: "plain",
        doc: "Whether it is neither wild nor an action card, which is one with a mod of its own.",
        read: |context, card| context.info(card).plain.into(),
    },
    CardProperty {
        name: "back",
        doc: "Its other side; the same face in a deck with one.",
        read: |context, card| {
            context.note(Reads::Anything);
            Dynamic::from(card.turned_over())
        },
    },
];

impl Context {
    fn face(&self, card: Card) -> Face {
        self.game.borrow().face(card)
    }

    fn info(&self, card: Card) -> &FaceInfo {
        self.catalog().face(self.face(card))
    }
}

pub fn register(engine: &mut Engine, context: &Rc<Context>) {
    engine.register_type_with_name::<Card>("Card");
    for property in CARD_PROPERTIES {
        let context = Rc::clone(context);
        engine.register_get(property.name, move |card: &mut Card| (property.read)(&context, *card));
    }
    for name in ["to_string", "to_debug"] {
        let context = Rc::clone(context);
        engine.register_fn(name, move |card: &mut Card| context.info(*card).name.clone());
    }
    // Copies of a card are equal, and a card equals its name.
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        let [cards, left, right] = [(); 3].map(|()| Rc::clone(context));
        engine
            .register_fn(operator, move |one: &mut Card, other: Card| {
                (cards.face(*one) == cards.face(other)) == when_equal
            })
            .register_fn(operator, move |card: &mut Card, name: &str| {
                (left.info(*card).name == name) == when_equal
            })
            .register_fn(operator, move |name: &str, card: Card| {
                (right.info(card).name == name) == when_equal
            })
            .register_fn(operator, move |_: &mut Card, (): ()| !when_equal)
            .register_fn(operator, move |(): (), _: Card| !when_equal);
    }
}
