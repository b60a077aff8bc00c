//! `game.memory`. It is a handle and not a copy, so that `game.memory.n += 1` is never lost.

use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext};

use super::{GameHandle, no_effects_here};
use crate::engine::{HookKind, ModId};
use crate::script::context::Context;
use crate::script::memo::Reads;
use crate::script::sandbox::Weight;
use crate::script::values::{from_memory, to_memory};
use crate::text::{Fallible, Problem};

#[derive(Clone, Copy)]
pub struct MemoryHandle;

pub fn register_handle(engine: &mut Engine) {
    // Rhai writes the handle back after each change made through it.
    engine
        .register_type_with_name::<MemoryHandle>("Memory")
        .register_set("memory", |_: &mut GameHandle, _: MemoryHandle| {});
}

/// Registers one name, with the slot that it stands for in each mod that declares it.
pub fn register_memory(engine: &mut Engine, context: &Rc<Context>, name: &str, slots: Vec<(ModId, usize)>) {
    let (reader, writer) = (Rc::clone(context), Rc::clone(context));
    let missing = format!("this mod declares no memory `{name}`");
    let slot = Rc::new(move |context: &Context| -> Fallible<usize> {
        context.note(Reads::Anything);
        let caller = context.frame.get().function.map(|function| context.catalog().function(function).owner);
        let own = slots.iter().find(|(owner, _)| caller.is_none_or(|caller| caller == *owner));
        own.map(|(_, slot)| *slot).ok_or_else(|| Problem::script(&missing))
    });
    let slot_to_write = Rc::clone(&slot);
    engine.register_fn(format!("get${name}"), move |call: NativeCallContext<'_>, _: &mut MemoryHandle| {
        let value = slot(&reader).map(|slot| from_memory(&reader.game.borrow().memory[slot]));
        let charge =
            |value: &Dynamic| reader.meter.charge(Weight::of(value).map_or(0, |weight| weight.steps()));
        value.inspect(charge).map_err(|problem| reader.meter.fail_in(&call, problem))
    });
    engine.register_fn(
        format!("set${name}"),
        move |call: NativeCallContext<'_>, _: &mut MemoryHandle, value: Dynamic| {
            slot_to_write(&writer)
                .and_then(|slot| write(&writer, slot, &value))
                .map_err(|problem| writer.meter.fail_in(&call, problem))
        },
    );
}

fn write(context: &Context, slot: usize, value: &Dynamic) -> Fallible<()> {
    let (value, steps) = to_memory(value)?;
    context.meter.charge(steps);
    let kept = &mut context.game.borrow_mut().memory[slot];
    // Rhai also writes back after a method that only reads, such as `contains`.
    if !matches!(context.frame.get().kind, HookKind::Act | HookKind::Note) && *kept != value {
        return Err(no_effects_here());
    }
    *kept = value;
    Ok(())
}
