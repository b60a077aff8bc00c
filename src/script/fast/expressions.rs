//! Values, variables, lists, maps, text and the operators that may skip their right side.

use std::fmt::Write;
use std::rc::Rc;

use rhai::{Dynamic, Expr, ImmutableString};

use super::compiler::ClosureCompiler;
use super::frame::{Flow, Frame, Node, Region, Stop};
use super::weight;
use crate::engine::Value;
use crate::script::api::values::to_value;

impl ClosureCompiler<'_> {
    pub fn expression(&mut self, expression: &Expr) -> Node {
        self.count(1);
        self.or_rhai(expression.position(), |compiler| match expression {
            Expr::Variable(variable, ..) if variable.2.is_empty() => compiler.variable(&variable.1),
            Expr::FnCall(call, _) => compiler.call(call),
            Expr::Dot(..) | Expr::Index(..) => compiler.chain(expression),
            Expr::Stmt(block) => Some(compiler.block(block.statements())),
            Expr::And(operands, _) => Some(compiler.logic(operands, false)),
            Expr::Or(operands, _) => Some(compiler.logic(operands, true)),
            Expr::Coalesce(operands, _) => Some(compiler.first_something(operands)),
            Expr::Array(items, _) => Some(compiler.gather(items.iter(), |items| items.into_iter().collect())),
            Expr::Map(map, _) => {
                let keys: Vec<Rc<str>> = map.0.iter().map(|(key, _)| key.name.as_str().into()).collect();
                Some(compiler.gather(map.0.iter().map(|(_, value)| value), move |values| {
                    Value::map(keys.iter().cloned().zip(values))
                }))
            }
            Expr::InterpolatedString(pieces, _) => Some(compiler.interpolation(pieces)),
            other => known(&other.get_literal_value(None)?),
        })
    }

    /// An expression whose value something else is waiting for.
    pub fn operand(&mut self, expression: &Expr) -> Node {
        let outer = std::mem::replace(&mut self.may_leave, false);
        let node = self.expression(expression);
        self.may_leave = outer;
        node
    }

    /// Rhai takes a literal argument in one step, however large it is.
    pub fn argument(&mut self, expression: &Expr) -> Node {
        let Some(literal) = expression.get_literal_value(None) else { return self.operand(expression) };
        self.count(1);
        self.or_rhai(expression.position(), |_| known(&literal))
    }

    pub fn variable(&mut self, name: &ImmutableString) -> Option<Node> {
        let copied = self.around.sandbox.copied_depth(name);
        if let Some(slot) = self.slot_of(name) {
            return Some(Node::Local(slot, copied));
        }
        let constant = known(&self.unit.program.constant(name)?)?;
        // A closure has captured it, and it is a variable there.
        if let (Some(_), Node::Known(value)) = (self.outside_closure, &constant) {
            self.count(weight::steps_of_a_part(value, copied).ok()?);
        }
        Some(constant)
    }

    /// `&&` stops at false, and `||` at true.
    fn logic(&mut self, operands: &[Expr], stops_at: bool) -> Node {
        let mut regions: Vec<Region> = Vec::new();
        for operand in operands {
            let mut region = self.region(|compiler| compiler.operand(operand));
            if regions.is_empty() {
                self.count(std::mem::take(&mut region.steps));
                match region.node {
                    Node::Known(Value::Bool(truth)) if truth == stops_at => return region.node,
                    Node::Known(Value::Bool(_)) => continue,
                    _ => {}
                }
            }
            regions.push(region);
        }
        if regions.is_empty() {
            return Node::Known((!stops_at).into());
        }
        Node::run(move |frame| {
            for region in &regions {
                if region.test(frame)? == stops_at {
                    return Ok(stops_at.into());
                }
            }
            Ok((!stops_at).into())
        })
    }

    fn first_something(&mut self, operands: &[Expr]) -> Node {
        let regions: Vec<Region> =
            operands.iter().map(|one| self.region(|compiler| compiler.operand(one))).collect();
        Node::run(move |frame| {
            let mut values = regions.iter().map(|region| region.eval(frame));
            values.find(|value| !matches!(value, Ok(Value::Nothing))).unwrap_or(Ok(Value::Nothing))
        })
    }

    fn gather<'e>(
        &mut self,
        items: impl Iterator<Item = &'e Expr>,
        build: impl Fn(Vec<Value>) -> Value + 'static,
    ) -> Node {
        let items: Vec<Node> = items.map(|item| self.operand(item)).collect();
        let known = |item: &Node| if let Node::Known(value) = item { Some(value.clone()) } else { None };
        if let Some(values) = items.iter().map(known).collect::<Option<Vec<Value>>>()
            && let Ok(value) = weight::checked(build(values))
        {
            return Node::Known(value);
        }
        Node::run(move |frame| {
            weight::checked(build(items.iter().map(|item| item.eval(frame)).collect::<Flow<_>>()?))
        })
    }

    fn interpolation(&mut self, pieces: &[Expr]) -> Node {
        let pieces: Vec<Node> = pieces.iter().map(|piece| self.operand(piece)).collect();
        Node::run(move |frame| {
            // Taken out, since a piece may hold text in backticks too.
            let mut text = std::mem::take(&mut frame.scratch.text);
            text.clear();
            for piece in &pieces {
                let value = piece.eval(frame)?;
                // Anything but text takes a call of `to_string`.
                frame.meter.charge(usize::from(!matches!(value, Value::Text(_))));
                append(frame, &mut text, &value)?;
            }
            let whole = Value::from(text.as_str());
            frame.scratch.text = text;
            weight::checked(whole)
        })
    }
}

fn append(frame: &Frame<'_>, text: &mut String, value: &Value) -> Flow<()> {
    let written = match value {
        Value::Nothing => Ok(()),
        Value::Bool(truth) => write!(text, "{truth}"),
        Value::Number(digit @ 0..=9) => text.write_char(char::from(b'0' + *digit as u8)),
        Value::Number(number) => write!(text, "{number}"),
        Value::Text(piece) => text.write_str(piece),
        Value::Card(card) => text.write_str(&frame.face_info(*card).name),
        _ => return Err(Stop::GiveUp),
    };
    written.map_err(|_| Stop::GiveUp)
}

/// A literal or a constant, unless it holds a closure, which the weighing here knows nothing of.
fn known(value: &Dynamic) -> Option<Node> {
    let mut has_closure = false;
    value.clone().deep_scan(|part| has_closure |= part.is_fnptr());
    if has_closure { None } else { weight::checked(to_value(value)).ok().map(Node::Known) }
}
