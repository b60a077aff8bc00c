//! What each use of a variable does with it: `list[3]` copies one item, and `let other = list` all.
//!
//! Rhai tells its host only the name of a variable that is being used. With interning off, each use
//! has a name of its own in memory, so the address of the name tells which use it is.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Stmt};

use super::walk;

/// Methods that copy nothing of their receiver, or that Rhai charges item by item.
const COPY_NOTHING: [&str; 6] = ["len", "is_empty", "push", "insert", "set", "contains"];
const COPY_ONE_ITEM: [&str; 3] = ["pop", "shift", "remove"];
/// Methods that call a closure and leave their receiver as it is.
const VISIT: [&str; 12] = [
    "all",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
    "zip",
];
/// Methods that call a closure while they change their receiver.
const REARRANGE: [&str; 6] = ["dedup", "drain", "for_each", "retain", "sort", "sort_by"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableUse {
    /// It takes the whole value.
    Reads,
    /// A chain on it copies a part, this many indices or properties down. At 0 that is the whole.
    Copies(usize),
    /// As `Copies`, by a method that only reads but that Rhai would refuse for a constant.
    LooksUp(usize),
    /// It changes or looks at the value where it lies.
    Touches,
    /// A method takes a closure through it.
    Visits,
    /// A closure captures it.
    Captures,
    /// A closure captures it for a method that is about to rearrange it.
    CapturesReceiver,
}

impl VariableUse {
    pub fn copied_depth(self) -> Option<usize> {
        match self {
            Self::Copies(depth) | Self::LooksUp(depth) => Some(depth),
            Self::Reads | Self::Visits | Self::CapturesReceiver => Some(0),
            Self::Touches | Self::Captures => None,
        }
    }
}

/// The name is held so that its address is never given to another.
#[derive(Default)]
pub struct VariableUses(RefCell<BTreeMap<usize, (ImmutableString, VariableUse)>>);

impl VariableUses {
    pub fn of(&self, name: &str) -> VariableUse {
        self.0.borrow().get(&name.as_ptr().addr()).map_or(VariableUse::Reads, |(_, known)| *known)
    }

    pub fn learn(&self, ast: &AST) {
        walk(ast, |node| match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                self.note(root(&assignment.1.lhs), VariableUse::Touches)
            }
            ASTNode::Stmt(Stmt::Share(captured)) => {
                captured
                    .iter()
                    .for_each(|(variable, _)| self.note_name(&variable.name, VariableUse::Captures));
            }
            ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => self.learn_chain(chain),
            ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                // A script's own function gets a copy, whatever its name.
                let is_own = call.is_qualified() || ast.iter_fn_def().any(|own| own.name == call.name);
                if let Some(receiver) = call.args.first()
                    && !is_own
                    && COPY_NOTHING.contains(&call.name.as_str())
                {
                    self.note(receiver, VariableUse::Touches);
                }
            }
            _ => {}
        });
    }

    fn learn_chain(&self, chain: &Expr) {
        let Expr::Variable(receiver, ..) = root(chain) else { return };
        let (depth, method) = first_method(chain, 0);
        self.note_name(
            &receiver.1,
            method.map_or(VariableUse::Copies(depth), |call| use_by_method(call, depth)),
        );
        if let Some(call) = method.filter(|call| REARRANGE.contains(&call.name.as_str())) {
            for name in call.args.iter().flat_map(captured_by).filter(|name| **name == receiver.1) {
                self.note_name(name, VariableUse::CapturesReceiver);
            }
        }
    }

    fn note(&self, expression: &Expr, how: VariableUse) {
        if let Expr::Variable(variable, ..) = expression {
            self.note_name(&variable.1, how);
        }
    }

    /// The first note stands, since the walk meets the outer expression first, which knows more.
    fn note_name(&self, name: &ImmutableString, how: VariableUse) {
        self.0.borrow_mut().entry(name.as_ptr().addr()).or_insert_with(|| (name.clone(), how));
    }
}

fn root(expression: &Expr) -> &Expr {
    match expression {
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => &pair.lhs,
        single => single,
    }
}

/// How many indices and properties a chain begins with, and the method that follows them.
fn first_method(chain: &Expr, depth: usize) -> (usize, Option<&FnCallExpr>) {
    let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else { return (depth, None) };
    // In `list[other[0]]` the flag says that the inner chain is only the index.
    let goes_on = !flags.contains(ASTFlags::BREAK) && matches!(pair.rhs, Expr::Dot(..) | Expr::Index(..));
    match if goes_on { root(&pair.rhs) } else { &pair.rhs } {
        Expr::MethodCall(call, _) => (depth, Some(call)),
        _ if goes_on => first_method(&pair.rhs, depth + 1),
        _ => (depth + 1, None),
    }
}

fn use_by_method(call: &FnCallExpr, receiver_depth: usize) -> VariableUse {
    match call.name.as_str() {
        name if COPY_NOTHING.contains(&name) => VariableUse::Touches,
        name if COPY_ONE_ITEM.contains(&name) => VariableUse::Copies(receiver_depth + 1),
        "get" => VariableUse::LooksUp(receiver_depth + 1),
        "extract" | "order_desc" => VariableUse::LooksUp(receiver_depth),
        "order" if call.args.is_empty() => VariableUse::LooksUp(receiver_depth),
        name if VISIT.contains(&name) => VariableUse::Visits,
        _ => VariableUse::Copies(receiver_depth),
    }
}

/// Rhai writes a closure that captures as a block, which first shares the variables.
fn captured_by(closure: &Expr) -> impl Iterator<Item = &ImmutableString> {
    let first = if let Expr::Stmt(block) = closure { block.statements().first() } else { None };
    let captured = if let Some(Stmt::Share(captured)) = first { &captured[..] } else { &[] };
    captured.iter().map(|(variable, _)| &variable.name)
}
