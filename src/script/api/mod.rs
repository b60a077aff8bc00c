//! What scripts can see and do. Each function is one row of a table, which also feeds the checks
//! at load, the editor definitions and the book's tests.

mod card;
mod effects;
mod looks;
mod memory;
mod scene;

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, Engine, ImmutableString, NativeCallContext};

pub use self::card::CARD_PROPERTIES;
pub use self::memory::register_memory;
use self::scene::Scene;
use super::context::Context;
use super::memo::Reads;
use super::values::Instead;
use crate::engine::limits::{MAX_EVENTS, MAX_STEPS};
use crate::engine::{Call, Cause, Field, HookKind, Phase, Referee};
use crate::text::{Fallible, Problem, listed};

/// The `game` of a script. The game itself is in the [`Context`].
#[derive(Clone, Copy)]
pub struct GameHandle;

/// `name(first, second?)` for a function, where `?` marks what may be left out; `name` for a property.
#[derive(Clone, Copy)]
pub struct Signature(pub &'static str);

impl Signature {
    pub fn name(self) -> &'static str {
        self.0.split('(').next().unwrap_or_default()
    }

    pub fn is_property(self) -> bool {
        !self.0.contains('(')
    }

    pub fn parameters(self) -> impl Iterator<Item = &'static str> {
        self.0.split(['(', ',', ')']).skip(1).map(str::trim).filter(|name| !name.is_empty())
    }

    pub fn arities(self) -> RangeInclusive<usize> {
        self.parameters().filter(|name| !name.ends_with('?')).count()..=self.parameters().count()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Changes nothing, and looks at this much.
    Looks(Reads),
    /// For acting hooks, at any time.
    Acts,
    /// For acting hooks, while a round is being played.
    Plays,
}

/// A property or method of `game`.
pub struct Member {
    pub signature: Signature,
    pub access: Access,
    pub doc: &'static str,
    run: fn(&mut Scene<'_>) -> Fallible<Dynamic>,
}

pub const INSTEAD: (Signature, &str) = (
    Signature("instead(handler)"),
    "From an `allow_` hook: the play is legal, but the card stays in the hand and the handler runs.",
);

pub fn members() -> impl Iterator<Item = &'static Member> + Clone {
    looks::MEMBERS.iter().chain(effects::MEMBERS)
}

pub fn register(engine: &mut Engine, context: &Rc<Context>) {
    engine.register_type_with_name::<GameHandle>("Game").register_type_with_name::<Call>("Event");
    for member in members() {
        let name = member.signature.name();
        let name = if member.signature.is_property() { format!("get${name}") } else { name.to_owned() };
        for arity in member.signature.arities() {
            let types = [vec![TypeId::of::<GameHandle>()], vec![TypeId::of::<Dynamic>(); arity]].concat();
            let context = Rc::clone(context);
            engine.register_raw_fn(&name, types, move |call, args| {
                invoke(&context, member, &call, &args[1..]).map_err(|problem| {
                    let own = problem.place().is_none();
                    let problem = if own {
                        problem.within(format!("`game.{}`", member.signature.name()))
                    } else {
                        problem
                    };
                    context.meter.fail_in(&call, problem)
                })
            });
        }
    }
    for (field, name) in Field::ALL {
        let context = Rc::clone(context);
        engine.register_fn(format!("get${name}"), move |call: NativeCallContext<'_>, event: &mut Call| {
            read_field(&context, event, field).map_err(|problem| context.meter.fail_in(&call, problem))
        });
    }
    for name in ["to_string", "to_debug"] {
        let context = Rc::clone(context);
        engine.register_fn(name, move |event: &mut Call| {
            context.note(Reads::Anything);
            context.describe_call(&context.game.borrow(), event)
        });
    }
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        engine.register_fn(operator, move |_: &mut Call, (): ()| !when_equal);
    }
    engine.register_fn(INSTEAD.0.name(), |handler: ImmutableString| Instead(handler));
    card::register(engine, context);
    memory::register_handle(engine);
}

fn invoke(
    context: &Context,
    member: &Member,
    call: &NativeCallContext<'_>,
    args: &[&mut Dynamic],
) -> Fallible<Dynamic> {
    let Some(host) = context.host.get().and_then(Weak::upgrade) else { return Ok(Dynamic::UNIT) };
    let frame = context.frame.get();
    context.reclaim(|game| {
        match member.access {
            Access::Looks(reads) => context.note(reads),
            _ if frame.kind != HookKind::Act => return Err(no_effects_here()),
            Access::Plays if game.phase != Phase::Playing => {
                return Err(
                    Problem::script("it needs a round in play").help("use it from `on_round_start` on")
                );
            }
            Access::Acts | Access::Plays => {
                context.note(Reads::Anything);
                game.cause = Cause {
                    function: frame.function,
                    script: call.call_source().and_then(|id| id.parse().ok()).unwrap_or_default(),
                    line: call.call_position().line().unwrap_or_default() as u16,
                    trigger: frame.trigger,
                };
            }
        }
        let events = game.events.len();
        let result =
            (member.run)(&mut Scene { context, host: &host, referee: Referee::new(game, &*host), args })?;
        context.meter.charge(game.events.len() - events);
        if game.events.len() > MAX_EVENTS || game.backlog() > MAX_STEPS {
            return Err(Problem::script(format!(
                "one move set off more than {MAX_EVENTS} events or questions"
            ))
            .help("look for a loop that never ends, or hooks that set each other off"));
        }
        Ok(result)
    })
}

pub fn no_effects_here() -> Problem {
    Problem::script("this hook only looks at the game, and cannot change it")
        .help("do it in an acting hook, such as `on_play`")
}

pub fn no_such_field(name: &str, fields: &[Field]) -> Problem {
    let names = || fields.iter().map(|field| field.name());
    Problem::script(format!("there is no `{name}` here"))
        .suggest(name, names())
        .help(format!("this function is told: {}", listed(names(), "and")))
}

fn read_field(context: &Context, event: &Call, field: Field) -> Fallible<Dynamic> {
    if !event.fields.contains(&field) {
        return Err(no_such_field(field.name(), event.fields));
    }
    context.note(match field {
        Field::Card => Reads::OwnCard,
        Field::First => Reads::FirstCard,
        _ => Reads::Anything,
    });
    Ok(match field {
        Field::Player => context.player(event.player),
        Field::Card => event.card.map_or(Dynamic::UNIT, Dynamic::from),
        Field::First => event.first.map_or(Dynamic::UNIT, Dynamic::from),
        Field::From | Field::Viewer | Field::Winner => {
            event.other.map_or(Dynamic::UNIT, |other| context.player(other))
        }
        Field::Reason => event.reason.name().into(),
        Field::Count | Field::Points | Field::Number => event.number.into(),
        Field::Last | Field::Redirected | Field::Offered => event.flag.into(),
        Field::OutOfTurn => event.out_of_turn.into(),
        Field::Choice => event.choice.as_ref().map_or(Dynamic::UNIT, |choice| context.choice(choice)),
    })
}

impl Context {
    /// What a function is told, as a trace shows it.
    pub fn describe_call(&self, game: &crate::engine::Game, event: &Call) -> String {
        let shown = |field: &Field| {
            let value = read_field(self, event, *field).ok().filter(|value| value.as_bool() != Ok(false))?;
            let card = value
                .read_lock::<crate::engine::Card>()
                .map(|card| &self.catalog().face(game.face(*card)).name);
            let value = card.cloned().or_else(|| (!value.is_unit()).then(|| value.to_string()))?;
            Some(format!("{}: {value}", field.name()))
        };
        event.fields.iter().filter_map(shown).collect::<Vec<_>>().join(", ")
    }
}
