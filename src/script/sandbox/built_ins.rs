//! Replacements for those of Rhai's built-in functions that would slip past the limits, fail in
//! silence or show a generated name.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, NativeCallContext, Variant};

use super::errors::too_large;
use super::{Meter, RhaiResult, Weight};
use crate::text::Problem;

pub fn replace(engine: &mut Engine, meter: &Rc<Meter>) {
    bound_lists(engine, meter);
    bound_text::<ImmutableString>(engine, meter);
    bound_text::<char>(engine, meter);
    pass_errors_up(engine, meter);
    compare_text_with_numbers(engine);
    name_closures(engine);
    // Rhai's own are refused for a constant, as if they changed it.
    engine.register_fn("contains", |range: Range<i64>, number: i64| range.contains(&number));
    engine.register_fn("contains", |range: RangeInclusive<i64>, number: i64| range.contains(&number));
    // The rest of Rhai's core package is left out.
    mutating("take").register_into_engine(engine, |value: &mut Dynamic| value.take());
}

/// A function that changes its receiver, and so is refused for a constant.
fn mutating(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).in_global_namespace().with_purity(false)
}

/// Pays for a value before it is made, since `pad` and `replace` can make much from little.
fn allow(meter: &Meter, call: &NativeCallContext<'_>, items: usize, text: usize) -> RhaiResult<()> {
    let weight = Weight { items, text, captures: false };
    if !weight.is_within_limits() {
        return Err(meter.fail_in(call, too_large()));
    }
    meter.charge(weight.steps());
    Ok(())
}

/// A length that a script asks for. One too large for this platform is too large on all.
fn length(wanted: i64) -> usize {
    usize::try_from(wanted.max(0)).unwrap_or(usize::MAX)
}

fn bound_lists(engine: &mut Engine, meter: &Rc<Meter>) {
    let meter = Rc::clone(meter);
    let pad = move |call: NativeCallContext<'_>, list: &mut Array, wanted: i64, item: Dynamic| {
        let each = Weight::of(&item).map_err(|problem| meter.fail_in(&call, problem))?;
        let missing = length(wanted).saturating_sub(list.len());
        let items = missing.saturating_mul(each.items + 1).saturating_add(list.len());
        allow(&meter, &call, items, missing.saturating_mul(each.text))
            .map(|()| list.resize(list.len() + missing, item))
    };
    mutating("pad").register_into_engine(engine, pad);
}

/// `T` is the type of what is replaced or padded with: text, or one letter.
fn bound_text<T: Variant + Clone + Display>(engine: &mut Engine, shared: &Rc<Meter>) {
    let meter = Rc::clone(shared);
    let replace = move |call: NativeCallContext<'_>, text: &mut ImmutableString, old: T, new: &str| {
        let old = old.to_string();
        let grown = text.len() + text.matches(&old).count() * new.len().saturating_sub(old.len());
        allow(&meter, &call, 0, grown).map(|()| {
            if !text.is_empty() {
                *text = text.replace(&old, new).into();
            }
        })
    };
    mutating("replace").register_into_engine(engine, replace);
    let meter = Rc::clone(shared);
    let pad = move |call: NativeCallContext<'_>, text: &mut ImmutableString, wanted: i64, filler: T| {
        let missing = length(wanted).saturating_sub(text.chars().count());
        allow(&meter, &call, 0, text.len().saturating_add(missing))
            .map(|()| *text += filler.to_string().chars().cycle().take(missing).collect::<String>())
    };
    mutating("pad").register_into_engine(engine, pad);
}

/// Rhai's own drop a comparer's errors, and its sort panics if the comparer is not an order.
fn pass_errors_up(engine: &mut Engine, meter: &Rc<Meter>) {
    let meter = Rc::clone(meter);
    let sorted = Rc::new(move |call: &NativeCallContext<'_>, list: &[Dynamic], comparer: &FnPtr| {
        merge_sort(list, &mut |one: &Dynamic, other| {
            let order: Dynamic = comparer.call_within_context(call, (one.clone(), other.clone()))?;
            let in_order = order.as_int().map(|order| order <= 0).or_else(|_| order.as_bool());
            in_order
                .map_err(|_| meter.fail_in(call, Problem::script("expected the comparer to give a number")))
        })
    });
    for (in_place, copying) in [("sort", "order"), ("sort_by", "order_by")] {
        let (sort, order) = (Rc::clone(&sorted), Rc::clone(&sorted));
        mutating(in_place).register_into_engine(
            engine,
            move |call: NativeCallContext<'_>, list: &mut Array, comparer: FnPtr| {
                sort(&call, list, &comparer).map(|sorted| *list = sorted)
            },
        );
        engine.register_fn(copying, move |call: NativeCallContext<'_>, list: Array, comparer: FnPtr| {
            order(&call, &list, &comparer)
        });
    }
    mutating("dedup").register_into_engine(engine, dedup);
}

fn dedup(call: NativeCallContext<'_>, list: &mut Array, are_equal: FnPtr) -> RhaiResult<()> {
    let mut kept = Array::new();
    for item in &*list {
        let repeats = match kept.last() {
            Some(last) => are_equal.call_within_context(&call, (last.clone(), item.clone()))?,
            None => false,
        };
        if !repeats {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

pub fn merge_sort<T: Clone, E>(
    list: &[T],
    in_order: &mut dyn FnMut(&T, &T) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    if list.len() < 2 {
        return Ok(list.to_vec());
    }
    let (left, right) = list.split_at(list.len() / 2);
    let [mut left, mut right] =
        [merge_sort(left, in_order)?, merge_sort(right, in_order)?].map(|half| half.into_iter().peekable());
    let mut merged = Vec::with_capacity(list.len());
    while let (Some(one), Some(other)) = (left.peek(), right.peek()) {
        merged.extend(if in_order(one, other)? { left.next() } else { right.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}

/// Makes `card.rank == "7"` and `card.rank == 7` agree. Rhai would call one of them false in silence.
fn compare_text_with_numbers(engine: &mut Engine) {
    fn equal(text: &str, number: i64) -> bool {
        text.parse() == Ok(number)
    }
    engine
        .set_fast_operators(false)
        .register_fn("==", |text: &str, number: i64| equal(text, number))
        .register_fn("==", |number: i64, text: &str| equal(text, number))
        .register_fn("!=", |text: &str, number: i64| !equal(text, number))
        .register_fn("!=", |number: i64, text: &str| !equal(text, number));
}

/// Rhai names a closure by a hash, which differs from build to build.
fn name_closures(engine: &mut Engine) {
    fn name(function: &FnPtr) -> &str {
        if function.is_anonymous() { "closure" } else { function.fn_name() }
    }
    for shown in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(shown, |function: &mut FnPtr| format!("Fn({})", name(function)));
    }
    for getter in ["name", "get$name"] {
        engine.register_fn(getter, |function: &mut FnPtr| name(function).to_owned());
    }
}
