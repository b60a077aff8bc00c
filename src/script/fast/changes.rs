//! Assignments, and methods that change a list: in a variable or in memory, or somewhere inside one.

use std::rc::Rc;

use rhai::{BinaryExpr, Expr, ImmutableString, OpAssignment};

use super::chains::{ChainSyntax, LinkSyntax, visit_in};
use super::compiler::ClosureCompiler;
use super::frame::{Flow, Frame, Node, Stop};
use super::operators::Operator;
use super::{methods, weight};
use crate::engine::Value;
use crate::script::api::{GAME, member_named};

/// Where a change is made.
struct LValue {
    /// The variable that the chain begins with.
    root: Node,
    home: Storage,
    /// The properties and indices from there on.
    keys: Vec<Node>,
}

#[derive(Clone, Copy)]
enum Storage {
    Variable(usize),
    /// `is_read` is false if the whole of it is replaced.
    Memory {
        slot: usize,
        is_read: bool,
    },
}

impl ClosureCompiler<'_> {
    pub fn assignment(&mut self, how: &OpAssignment, BinaryExpr { lhs, rhs }: &BinaryExpr) -> Option<Node> {
        let operator = match how.get_op_assignment_info() {
            Some((.., symbol)) => Some(Operator::named(symbol)?),
            None => None,
        };
        let chain = ChainSyntax::of(lhs)?;
        let new = self.operand(rhs);
        let height = self.declare(&ImmutableString::new(), true);
        let arguments = self.chain_arguments(&chain);
        let place = self.place(&chain, chain.links.len(), &arguments.slots, operator.is_some())?;
        self.scope.truncate(height);
        self.count(usize::from(operator.is_some()));
        Some(Node::run(move |frame| {
            let new = new.eval(frame)?;
            frame.push(new);
            arguments.during(frame, |frame| {
                place.change(frame, true, |frame, old| {
                    let new = frame.local(height);
                    *old = operator.map_or(Ok(new.clone()), |operator| combine(frame, operator, old, new))?;
                    Ok(Value::Nothing)
                })
            })?;
            frame.scratch.stack.pop();
            Ok(Value::Nothing)
        }))
    }

    /// Whether the chain ends in a method that changes a list.
    pub fn is_a_change(&self, chain: &ChainSyntax<'_>) -> bool {
        let Some((LinkSyntax::Method(call, _), _)) = chain.links.last() else { return false };
        // Such as `game.reverse()`.
        let may_be_a_member = chain.links.len() == 1
            && member_named(&call.name).is_some()
            && matches!(chain.root, Expr::Variable(variable, ..) if self.slot_of(&variable.1) == Some(0) || variable.1 == "game");
        let changes = methods::changing(&call.name, call.args.len()).is_some();
        changes && !may_be_a_member || visit_in(call).is_some_and(|visit| visit.changes)
    }

    pub fn change_by_method(&mut self, chain: &ChainSyntax<'_>) -> Option<Node> {
        let Some((LinkSyntax::Method(call, _), false)) = chain.links.last() else { return None };
        let height = self.scope.len();
        let arguments = self.chain_arguments(chain);
        let place = self.place(chain, chain.links.len() - 1, &arguments.slots, true)?;
        self.count(1);
        let node = if let Some(visit) = visit_in(call) {
            let lambda = self.lambda(&call.args[0], visit)?;
            Node::run(move |frame| {
                arguments.during(frame, |frame| {
                    place.change(frame, false, |frame, list| {
                        *list = visit.run(frame, methods::list(list)?, &lambda, Value::Nothing)?;
                        Ok(Value::Nothing)
                    })
                })
            })
        } else {
            let (method, count) = (methods::changing(&call.name, call.args.len())?, call.args.len());
            Node::run(move |frame| {
                arguments.during(frame, |frame| {
                    place.change(frame, false, |frame, list| {
                        let mut items = methods::list(list)?.to_vec();
                        let value = method(&mut items, &frame.scratch.stack[frame.height() - count..])?;
                        *list = Value::List(items.into());
                        Ok(value.unwrap_or_default())
                    })
                })
            })
        };
        self.scope.truncate(height);
        Some(node)
    }

    /// The place that the first `length` links of a chain lead to.
    fn place(
        &mut self,
        chain: &ChainSyntax<'_>,
        length: usize,
        slots: &[usize],
        needs_old: bool,
    ) -> Option<LValue> {
        let Expr::Variable(variable, ..) = chain.root else { return None };
        let root_slot = if variable.2.is_empty() { self.slot_of(&variable.1) } else { None }?;
        let links = &chain.links[..length];
        let (home, skipped) = match links {
            [(LinkSyntax::Property(memory, _), false), (LinkSyntax::Property(name, _), false), rest @ ..]
                if *memory == "memory" =>
            {
                let is_read = needs_old || !rest.is_empty();
                // The getters and setters of `memory` and of the name.
                self.count(3 + usize::from(is_read));
                (Storage::Memory { slot: self.memory_slot(name)?, is_read }, 2)
            }
            _ if self.scope[root_slot].is_constant
                || self.outside_closure.is_some_and(|outside| root_slot < outside) =>
            {
                return None;
            }
            _ => {
                self.changes += 1;
                (Storage::Variable(root_slot), 0)
            }
        };
        let key = |(link, &slot): (&(LinkSyntax<'_>, bool), &usize)| match link {
            (LinkSyntax::Property(name, _), false) => Some(Node::Known(name.as_str().into())),
            (LinkSyntax::Index(_), false) => Some(Node::Local(slot, None)),
            _ => None,
        };
        let keys: Vec<Node> = links.iter().zip(slots).skip(skipped).map(key).collect::<Option<_>>()?;
        self.count(keys.len());
        Some(LValue { root: self.operand(chain.root), home, keys })
    }
}

impl LValue {
    /// With `may_add`, a map gains the last key if it lacks it.
    fn change(
        &self,
        frame: &mut Frame<'_>,
        may_add: bool,
        change: impl FnOnce(&mut Frame<'_>, &mut Value) -> Flow,
    ) -> Flow {
        let mut whole = match (self.home, self.root.eval(frame)?) {
            (Storage::Variable(_), value) => value,
            (Storage::Memory { slot, is_read: true }, Value::Handle(GAME)) => frame.recall(slot)?.0,
            (Storage::Memory { .. }, Value::Handle(GAME)) => Value::Nothing,
            _ => return Err(Stop::GiveUp),
        };
        let mut part = &mut whole;
        for (done, key) in self.keys.iter().enumerate() {
            part = part_of(part, &key.eval(frame)?, may_add && done + 1 == self.keys.len())?;
        }
        let value = change(frame, part)?;
        match self.home {
            Storage::Variable(slot) => frame.set_local(slot, weight::checked(whole)?),
            Storage::Memory { slot, .. } => frame.remember(slot, whole)?,
        }
        Ok(value)
    }
}

fn part_of<'v>(container: &'v mut Value, key: &Value, may_add: bool) -> Flow<&'v mut Value> {
    let mut place = methods::place_in(container, key)?;
    if let (Value::Map(entries), Value::Text(name), None, true) = (&*container, key, place, may_add) {
        *container = Value::map(entries.iter().cloned().chain([(Rc::clone(name), Value::Nothing)]));
        place = methods::place_in(container, key)?;
    }
    match (place, container) {
        (Some(place), Value::List(items)) => Ok(&mut Rc::make_mut(items)[place]),
        (Some(place), Value::Map(entries)) => Ok(&mut Rc::make_mut(entries)[place].1),
        _ => Err(Stop::GiveUp),
    }
}

/// As in `old += new`.
fn combine(frame: &Frame<'_>, operator: Operator, old: &Value, new: &Value) -> Flow {
    match (old, new) {
        (Value::List(items), item) if operator == Operator::Add && !matches!(item, Value::List(_)) => {
            Ok(items.iter().chain([item]).cloned().collect())
        }
        _ => operator.apply(frame, old, new),
    }
}
