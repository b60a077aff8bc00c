//! `game.memory`. It is a handle and not a copy, so that `game.memory.n += 1` is never lost.

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use super::context::Context;
use super::values::{to_dynamic, to_memory};
use super::{GameHandle, no_effects_here};
use crate::engine::{GameRef, HookKind, ModId, Value};
use crate::script::sandbox::{RhaiResult, Weight};
use crate::text::{Problem, Result, listed};

#[derive(Clone, Copy)]
pub struct MemoryHandle;

pub fn register_handle(engine: &mut Engine, context: &Rc<Context>) {
    let context = Rc::clone(context);
    engine
        .register_type_with_name::<MemoryHandle>("Memory")
        .register_get("memory", |_: &mut GameHandle| MemoryHandle)
        // Rhai writes the handle back after each change made through it.
        .register_set("memory", |_: &mut GameHandle, _: MemoryHandle| {})
        .register_fn("to_string", move |_: &mut MemoryHandle| {
            format!("the memories {}", listed(context.catalog().memory.iter().map(|slot| &slot.name), "and"))
        });
}

/// Registers one name, with the slot that it stands for in each mod that declares it.
pub fn register_memory(engine: &mut Engine, context: &Rc<Context>, name: &str, slots: &[(ModId, usize)]) {
    let reader =
        Rc::new(MemoryName { context: Rc::clone(context), name: name.to_owned(), slots: slots.to_vec() });
    let writer = Rc::clone(&reader);
    engine.register_fn(format!("get${name}"), move |call: NativeCallContext<'_>, _: &mut MemoryHandle| {
        reader.access(&call, |context, slot| {
            let value = to_dynamic(&context.game.borrow().memory()[slot]);
            context.meter.charge(Weight::of(&value).map_or(0, Weight::steps));
            Ok(value)
        })
    });
    engine.register_fn(
        format!("set${name}"),
        move |call: NativeCallContext<'_>, _: &mut MemoryHandle, value: Dynamic| {
            writer.access(&call, |context, slot| {
                let (value, steps) = to_memory(&value)?;
                context.meter.charge(steps);
                write(context, &mut GameRef::Write(&mut context.game.borrow_mut()), slot, value)
            })
        },
    );
}

struct MemoryName {
    context: Rc<Context>,
    name: String,
    slots: Vec<(ModId, usize)>,
}

impl MemoryName {
    fn access<T>(
        &self,
        call: &NativeCallContext<'_>,
        access: impl FnOnce(&Context, usize) -> Result<T>,
    ) -> RhaiResult<T> {
        let context = &self.context;
        let caller =
            context.call_context.get().function.map(|function| context.catalog().function(function).owner);
        let result = match self.slots.iter().find(|(owner, _)| caller.is_none_or(|caller| caller == *owner)) {
            Some(&(_, slot)) => access(context, slot),
            None => Err(Problem::script(format!("this mod declares no memory `{}`", self.name))),
        };
        result.map_err(|problem| context.meter.fail_in(call, problem))
    }
}

pub fn write(context: &Context, game: &mut GameRef<'_>, slot: usize, value: Value) -> Result<()> {
    // Rhai also writes back after a method that only reads, such as `contains`.
    if game.memory()[slot] != value {
        let may_write = matches!(context.call_context.get().kind, HookKind::Act | HookKind::Note);
        game.writable().filter(|_| may_write).ok_or_else(no_effects_here)?.remember(slot, value);
    }
    Ok(())
}
