//! Blocks, branches and loops.

use std::cell::RefCell;

use rhai::{
    AST, ASTFlags, BinaryExpr, Engine, Expr, FlowControl, ImmutableString, Module, Position, Stmt,
    SwitchCasesCollection,
};

use super::compiler::ClosureCompiler;
use super::frame::{Flow, Frame, Node, Region, Stop, discard};
use crate::engine::Value;
use crate::script::api::values::{as_range, to_dynamic};

/// How many different values a `switch` remembers the arm of.
const REMEMBERED_CASES: usize = 256;

impl ClosureCompiler<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Node {
        let height = self.scope.len();
        let mut regions: Vec<Region> = Vec::new();
        for statement in statements {
            let mut region = self.region(|compiler| compiler.statement(statement));
            // A statement whose value is known does nothing, and leaves only its steps.
            if let Some(idle) = regions.pop_if(|earlier| matches!(earlier.node, Node::Known(_))) {
                region.steps += idle.steps;
            }
            let is_the_end = matches!(region.node, Node::Returns(_));
            regions.push(region);
            if is_the_end {
                break;
            }
        }
        let variables = self.scope.len() - height;
        self.scope.truncate(height);
        let Some(last) = regions.pop() else { return Node::NOTHING };
        if regions.is_empty() && variables == 0 {
            self.count(last.steps);
            return last.node;
        }
        // Whoever catches a `Stop` cuts the stack back.
        Node::run(move |frame| {
            for region in &regions {
                discard(region.eval(frame)?);
            }
            let value = last.eval(frame)?;
            frame.cut(frame.height() - variables);
            Ok(value)
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        self.count(1);
        self.or_rhai(statement.position(), |compiler| match statement {
            Stmt::Noop(_) => Some(Node::NOTHING),
            Stmt::Expr(expression) => Some(compiler.expression(expression)),
            Stmt::Block(block) => Some(compiler.block(block.statements())),
            Stmt::FnCall(call, _) => compiler.call(call),
            Stmt::Var(variable, flags, _) => {
                let value = compiler.expression(&variable.1);
                compiler.declare(&variable.0.name, flags.contains(ASTFlags::CONSTANT));
                Some(Node::run(move |frame| {
                    let value = value.eval(frame)?;
                    frame.push(value);
                    Ok(Value::Nothing)
                }))
            }
            Stmt::Assignment(assignment) => compiler.assignment(&assignment.0, &assignment.1),
            Stmt::If(flow, _) => Some(compiler.branch(flow)),
            Stmt::Switch(switch, _) => Some(compiler.switch(&switch.0, &switch.1)),
            Stmt::While(flow, _) => compiler.while_loop(flow),
            Stmt::For(header, _) => {
                let (item, counter, flow) = &**header;
                Some(compiler.for_loop(&item.name, counter.as_ref().map(|counter| &counter.name), flow))
            }
            // This flag makes it a `throw`.
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
            Stmt::Return(value, ..) => compiler.leave(Stop::Return, value.as_deref()),
            Stmt::BreakLoop(value, flags, _) => {
                let stop = if flags.contains(ASTFlags::BREAK) { Stop::Break } else { Stop::Continue };
                compiler.leave(stop, value.as_deref())
            }
            _ => None,
        })
    }

    fn leave(&mut self, stop: Stop, value: Option<&Expr>) -> Option<Node> {
        if !self.may_leave {
            return None;
        }
        Some(match value.map_or(Node::NOTHING, |value| self.expression(value)) {
            Node::Known(value) if stop == Stop::Return => Node::Returns(value),
            value => Node::run(move |frame| {
                let value = value.eval(frame)?;
                frame.leave(stop, value)
            }),
        })
    }

    fn branch(&mut self, FlowControl { expr, body, branch }: &FlowControl) -> Node {
        let condition = self.operand(expr);
        if let Node::Known(Value::Bool(holds)) = condition {
            return self.block(if holds { body.statements() } else { branch.statements() });
        }
        let [then, otherwise] =
            [body, branch].map(|block| self.region(|compiler| compiler.block(block.statements())));
        Node::run(move |frame| if condition.test(frame)? { then.eval(frame) } else { otherwise.eval(frame) })
    }

    fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Node {
        let subject = self.operand(subject);
        let arm = |compiler: &mut Self, BinaryExpr { lhs: guard, rhs: value }: &BinaryExpr| {
            let is_unguarded = matches!(guard, Expr::BoolConstant(true, _));
            compiler.or_rhai(guard.position(), |compiler| is_unguarded.then(|| compiler.expression(value)))
        };
        let finder = ArmFinder::new(cases);
        if let Node::Known(value) = &subject
            && let Ok(found) = finder.find(value)
        {
            return found.map_or(Node::NOTHING, |index| arm(self, &cases.expressions[index]));
        }
        let arms: Vec<Region> =
            cases.expressions.iter().map(|case| self.region(|compiler| arm(compiler, case))).collect();
        Node::run(move |frame| match finder.find(&subject.eval(frame)?)? {
            Some(index) => arms[index].eval(frame),
            None => Ok(Value::Nothing),
        })
    }

    fn while_loop(&mut self, FlowControl { expr, body, .. }: &FlowControl) -> Option<Node> {
        if body.is_empty() {
            return None;
        }
        let condition = self.region(|compiler| match expr {
            Expr::Unit(_) | Expr::BoolConstant(true, _) => Node::Known(true.into()),
            _ => compiler.operand(expr),
        });
        let body = self.region(|compiler| compiler.block(body.statements()));
        Some(Node::run(move |frame| {
            let height = frame.height();
            while condition.test(frame)? {
                if let Some(value) = go_round(frame, &body, height)? {
                    return Ok(value);
                }
            }
            Ok(Value::Nothing)
        }))
    }

    fn for_loop(
        &mut self,
        item: &ImmutableString,
        counter: Option<&ImmutableString>,
        flow: &FlowControl,
    ) -> Node {
        let source = self.operand(&flow.expr);
        let height = self.scope.len();
        for name in counter.into_iter().chain([item]) {
            self.declare(name, false);
        }
        let body = self.region(|compiler| {
            compiler.count(usize::from(flow.body.is_empty()));
            compiler.block(flow.body.statements())
        });
        self.scope.truncate(height);
        let has_counter = counter.is_some();
        Node::run(move |frame| match source.eval(frame)? {
            Value::List(items) => go_through(frame, items.iter().cloned(), has_counter, &body),
            other => go_through(
                frame,
                as_range(&other).ok_or(Stop::GiveUp)?.map(Value::Number),
                has_counter,
                &body,
            ),
        })
    }
}

fn go_through(
    frame: &mut Frame<'_>,
    items: impl Iterator<Item = Value>,
    has_counter: bool,
    body: &Region,
) -> Flow {
    let height = frame.height();
    for (count, item) in (0..).zip(items) {
        if has_counter {
            frame.push(Value::Number(count));
        }
        frame.push(item);
        if let Some(value) = go_round(frame, body, height)? {
            return Ok(value);
        }
    }
    Ok(Value::Nothing)
}

/// Runs a loop's body once. Gives the loop's value if it breaks.
#[inline]
fn go_round(frame: &mut Frame<'_>, body: &Region, height: usize) -> Flow<Option<Value>> {
    frame.check_fuel()?;
    let result = body.eval(frame);
    frame.cut(height);
    match result {
        Ok(_) | Err(Stop::Continue) => Ok(None),
        Err(Stop::Break) => Ok(Some(std::mem::take(&mut frame.scratch.carried))),
        Err(stop) => Err(stop),
    }
}

/// Rhai keeps only hashes of a switch's cases, so Rhai is asked which arm a value goes to, once.
struct ArmFinder {
    /// The same cases, each of which gives its own index.
    numbered: SwitchCasesCollection,
    known: RefCell<Vec<(Value, Option<usize>)>>,
}

impl ArmFinder {
    fn new(cases: &SwitchCasesCollection) -> Self {
        let mut numbered = cases.clone();
        for (index, arm) in (0..).zip(&mut numbered.expressions) {
            let lhs = Expr::BoolConstant(true, Position::NONE);
            *arm = BinaryExpr { lhs, rhs: Expr::IntegerConstant(index, Position::NONE) };
        }
        Self { numbered, known: RefCell::default() }
    }

    fn find(&self, value: &Value) -> Flow<Option<usize>> {
        let mut known = self.known.borrow_mut();
        if let Some((_, arm)) = known.iter().find(|(earlier, _)| earlier == value) {
            return Ok(*arm);
        }
        let is_simple = matches!(value, Value::Nothing | Value::Bool(_) | Value::Number(_) | Value::Text(_));
        if !is_simple || known.len() >= REMEMBERED_CASES {
            return Err(Stop::GiveUp);
        }
        let subject = Expr::from_dynamic(to_dynamic(value), Position::NONE);
        let switch = Stmt::Switch(Box::new((subject, self.numbered.clone())), Position::NONE);
        let found = Engine::new_raw().eval_ast::<rhai::Dynamic>(&AST::new([switch], Module::new()));
        let arm = found.map_err(|_| Stop::GiveUp)?.as_int().ok().map(|index| index as usize);
        known.push((value.clone(), arm));
        Ok(arm)
    }
}
