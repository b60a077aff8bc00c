//! The sandbox's weighing, for the engine's values. What is over a limit is left to Rhai.

use super::frame::{Flow, Stop};
use crate::engine::Value;
use crate::script::limits::{MAX_MEMORY_ITEMS, MAX_NESTING, MAX_TEXT};
use crate::script::sandbox::{Meter, Weight};

#[derive(Default)]
struct ValueWeigher {
    total: Weight,
    part_depth: Option<usize>,
    costliest_part: usize,
    holds_foreign: bool,
}

impl ValueWeigher {
    fn weigh(value: &Value, part_depth: Option<usize>) -> Flow<Self> {
        let mut weigher = Self { part_depth, ..Self::default() };
        weigher.add(value, 0)?;
        Ok(weigher)
    }

    fn add(&mut self, value: &Value, depth: usize) -> Flow<()> {
        let before = self.total;
        match value {
            Value::Text(text) => self.total.text += text.len(),
            Value::List(items) => {
                self.total.items += items.len();
                items.iter().try_for_each(|item| self.add_item(item, depth + 1))?;
            }
            Value::Map(entries) => {
                self.total.items += entries.len();
                for (key, item) in entries.iter() {
                    self.total.text += key.len();
                    self.add_item(item, depth + 1)?;
                }
            }
            // Inside a list it could reach Rhai, which has no value for it.
            Value::Handle(_) if depth > 0 => return Err(Stop::GiveUp),
            Value::Handle(_) | Value::Foreign(_) => self.holds_foreign = true,
            _ => {}
        }
        if Some(depth) == self.part_depth {
            let (items, text) = (self.total.items - before.items, self.total.text - before.text);
            self.costliest_part = self.costliest_part.max(Weight { items, text, captures: false }.steps());
        }
        if depth < MAX_NESTING && self.total.is_within_limits() { Ok(()) } else { Err(Stop::GiveUp) }
    }

    #[inline]
    fn add_item(&mut self, item: &Value, depth: usize) -> Flow<()> {
        match item {
            Value::Nothing | Value::Bool(_) | Value::Number(_) | Value::Card(_) => Ok(()),
            Value::Text(text) if Some(depth) != self.part_depth => {
                self.total.text += text.len();
                Ok(())
            }
            _ => self.add(item, depth),
        }
    }
}

#[inline]
pub fn of(value: &Value) -> Flow<Weight> {
    match value {
        Value::Nothing | Value::Bool(_) | Value::Number(_) | Value::Card(_) => Ok(Weight::default()),
        Value::Text(text) if text.len() <= MAX_TEXT => Ok(Weight { text: text.len(), ..Weight::default() }),
        _ => ValueWeigher::weigh(value, None).map(|weigher| weigher.total),
    }
}

/// A value that has just been made, if it is within the limits.
#[inline]
pub fn checked(value: Value) -> Flow {
    of(&value).map(|_| value)
}

pub fn of_memory(value: &Value) -> Flow<Weight> {
    let weigher = ValueWeigher::weigh(value, None)?;
    if weigher.holds_foreign || weigher.total.items > MAX_MEMORY_ITEMS {
        Err(Stop::GiveUp)
    } else {
        Ok(weigher.total)
    }
}

/// What it costs to copy the costliest part of a value, so many indices or properties down.
pub fn steps_of_a_part(value: &Value, depth: Option<usize>) -> Flow<usize> {
    ValueWeigher::weigh(value, depth).map(|weigher| weigher.costliest_part)
}

#[inline]
pub fn charge_for_use(meter: &Meter, value: &Value, copied: Option<usize>) -> Flow<()> {
    let may_weigh_something = match value {
        Value::Text(text) => Weight { items: 0, text: text.len(), captures: false }.steps() > 0,
        other => matches!(other, Value::List(_) | Value::Map(_)),
    };
    if may_weigh_something {
        meter.charge(steps_of_a_part(value, copied)?);
    }
    Ok(())
}
