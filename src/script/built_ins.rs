//! Replacements for those of Rhai's built-in functions that would slip past the limits or fail in silence.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use super::limits::{MAX_ITEMS, MAX_TEXT};
use super::sandbox::{Meter, RhaiResult, Weight, too_large};
use super::values::expected;

pub fn replace(engine: &mut Engine, meter: &Rc<Meter>) {
    bound_growth(engine, meter);
    pass_errors_up(engine, meter);
    compare_text_with_numbers(engine);
}

/// These can make much from little in one step.
fn bound_growth(engine: &mut Engine, meter: &Rc<Meter>) {
    let allow = |meter: &Rc<Meter>| {
        let meter = Rc::clone(meter);
        move |call: &NativeCallContext<'_>, weight: Weight| -> RhaiResult<()> {
            meter.charge(weight.steps());
            let within = weight.items <= MAX_ITEMS && weight.text <= MAX_TEXT;
            if within { Ok(()) } else { Err(meter.fail_in(call, too_large())) }
        }
    };
    let check = allow(meter);
    engine.register_fn(
        "pad",
        move |call: NativeCallContext<'_>, list: &mut Array, length: i64, item: Dynamic| {
            let length = usize::try_from(length).unwrap_or(0).max(list.len());
            let each =
                Weight::of(&item).unwrap_or(Weight { items: MAX_ITEMS, text: MAX_TEXT, captures: false });
            let weight = Weight {
                items: each.items.saturating_mul(length),
                text: each.text.saturating_mul(length),
                captures: false,
            };
            check(&call, weight).map(|()| list.resize(length, item))
        },
    );
    let check = allow(meter);
    let replace = move |call: &NativeCallContext<'_>, text: &mut ImmutableString, old: &str, new: &str| {
        let grown = text.len() + text.matches(old).count() * new.len().saturating_sub(old.len());
        check(call, Weight { items: 1, text: grown, captures: false })
            .map(|()| *text = text.replace(old, new).into())
    };
    let by_letter = replace.clone();
    engine.register_fn(
        "replace",
        move |call: NativeCallContext<'_>, text: &mut ImmutableString, old: &str, new: &str| {
            replace(&call, text, old, new)
        },
    );
    engine.register_fn(
        "replace",
        move |call: NativeCallContext<'_>, text: &mut ImmutableString, old: char, new: &str| {
            by_letter(&call, text, &old.to_string(), new)
        },
    );
    let check = allow(meter);
    let pad = move |call: &NativeCallContext<'_>, text: &mut ImmutableString, length: i64, filler: &str| {
        let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        check(call, Weight { items: 1, text: text.len().saturating_add(missing), captures: false })
            .map(|()| *text += filler.chars().cycle().take(missing).collect::<String>())
    };
    let with_letter = pad.clone();
    engine.register_fn(
        "pad",
        move |call: NativeCallContext<'_>, text: &mut ImmutableString, length: i64, filler: &str| {
            pad(&call, text, length, filler)
        },
    );
    engine.register_fn(
        "pad",
        move |call: NativeCallContext<'_>, text: &mut ImmutableString, length: i64, filler: char| {
            with_letter(&call, text, length, &filler.to_string())
        },
    );
}

/// Rhai's own drop a comparer's errors, and its sort panics if the comparer is not an order.
fn pass_errors_up(engine: &mut Engine, meter: &Rc<Meter>) {
    let meter = Rc::clone(meter);
    let sorted = Rc::new(move |call: &NativeCallContext<'_>, list: &[Dynamic], comparer: &FnPtr| {
        merge_sort(list, &|one, other| {
            let order: Dynamic = comparer.call_within_context(call, (one.clone(), other.clone()))?;
            let in_order = order.as_int().map(|order| order <= 0).or_else(|_| order.as_bool());
            in_order.map_err(|_| meter.fail_in(call, expected("the comparer to give a number", &order)))
        })
    });
    for (in_place, copying) in [("sort", "order"), ("sort_by", "order_by")] {
        let (sort, order) = (Rc::clone(&sorted), Rc::clone(&sorted));
        engine.register_fn(
            in_place,
            move |call: NativeCallContext<'_>, list: &mut Array, comparer: FnPtr| {
                sort(&call, list, &comparer).map(|sorted| *list = sorted)
            },
        );
        engine.register_fn(copying, move |call: NativeCallContext<'_>, list: Array, comparer: FnPtr| {
            order(&call, &list, &comparer)
        });
    }
    engine.register_fn(
        "dedup",
        |call: NativeCallContext<'_>, list: &mut Array, are_equal: FnPtr| -> RhaiResult<()> {
            for item in std::mem::take(list) {
                let repeats = list
                    .last()
                    .map(|last| are_equal.call_within_context(&call, (last.clone(), item.clone())));
                list.extend((repeats.transpose()? != Some(true)).then_some(item));
            }
            Ok(())
        },
    );
}

fn merge_sort(
    list: &[Dynamic],
    in_order: &dyn Fn(&Dynamic, &Dynamic) -> RhaiResult<bool>,
) -> RhaiResult<Array> {
    if list.len() < 2 {
        return Ok(list.to_vec());
    }
    let (left, right) = list.split_at(list.len() / 2);
    let [mut left, mut right] =
        [merge_sort(left, in_order)?, merge_sort(right, in_order)?].map(|half| half.into_iter().peekable());
    let mut merged = Array::with_capacity(list.len());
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
