//! Chains such as `game.hand(player)[0].rank`, as long as they only look.
//!
//! As in Rhai, all the indices and arguments of a chain are worked out first, and then its links.

use rhai::{ASTFlags, Expr, FnCallExpr, ImmutableString, Position};

use super::compiler::ClosureCompiler;
use super::frame::{Flow, Frame, Node};
use super::lambda::{Visit, closure_in};
use super::links::{ChainLink, Field, PropertyAccess, assemble};
use super::methods;
use crate::script::api::{BACK, Member, member_named};

/// One link as it is written.
#[derive(Clone, Copy)]
pub enum LinkSyntax<'a> {
    Property(&'a ImmutableString, Position),
    Index(&'a Expr),
    Method(&'a FnCallExpr, Position),
}

pub struct ChainSyntax<'a> {
    pub root: &'a Expr,
    /// Each with whether it is written with `?`.
    pub links: Vec<(LinkSyntax<'a>, bool)>,
}

impl<'a> ChainSyntax<'a> {
    /// A lone variable is a chain with no links.
    pub fn of(chain: &'a Expr) -> Option<Self> {
        let (Expr::Dot(pair, ..) | Expr::Index(pair, ..)) = chain else {
            return Some(Self { root: chain, links: Vec::new() });
        };
        let (mut links, mut parent) = (Vec::new(), chain);
        while let Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _) = parent {
            // In `list[other[0]]` this flag says that the inner chain is only the index.
            let (link, goes_on) = match &pair.rhs {
                Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                    (&rest.lhs, true)
                }
                last => (last, false),
            };
            let written = match link {
                _ if matches!(parent, Expr::Index(..)) => LinkSyntax::Index(link),
                Expr::Property(property, position) => LinkSyntax::Property(&property.2, *position),
                Expr::MethodCall(call, position) => LinkSyntax::Method(call, *position),
                _ => return None,
            };
            links.push((written, flags.contains(ASTFlags::NEGATED)));
            if !goes_on {
                break;
            }
            parent = &pair.rhs;
        }
        Some(Self { root: &pair.lhs, links })
    }
}

/// The indices and arguments of a chain, which go on the stack.
pub struct Arguments {
    pub nodes: Vec<Node>,
    /// The slot of each link's first.
    pub slots: Vec<usize>,
}

impl Arguments {
    /// Runs `work` while they are on the stack.
    pub fn during(&self, frame: &mut Frame<'_>, work: impl FnOnce(&mut Frame<'_>) -> Flow) -> Flow {
        let height = frame.height();
        for node in &self.nodes {
            let value = node.eval(frame)?;
            frame.push(value);
        }
        let value = work(frame);
        frame.cut(height);
        value
    }
}

impl ClosureCompiler<'_> {
    /// It leaves them in the scope, for the caller to take out.
    pub fn chain_arguments(&mut self, chain: &ChainSyntax<'_>) -> Arguments {
        let needs_no_pass = match chain.links[..] {
            [(LinkSyntax::Property(..), _)] => true,
            [(LinkSyntax::Method(call, _), _)] => call.args.is_empty(),
            [(LinkSyntax::Index(index), _)] => index.get_literal_value(None).is_some(),
            _ => false,
        };
        self.count(if needs_no_pass { 0 } else { chain.links.len() });
        let mut arguments = Arguments { nodes: Vec::new(), slots: Vec::new() };
        for (link, _) in &chain.links {
            arguments.slots.push(self.scope.len());
            let expressions = match link {
                LinkSyntax::Property(..) => &[][..],
                LinkSyntax::Index(index) => std::slice::from_ref(*index),
                LinkSyntax::Method(call, _) => &call.args[usize::from(visit_in(call).is_some())..],
            };
            for expression in expressions {
                arguments.nodes.push(match link {
                    LinkSyntax::Index(_) if needs_no_pass => {
                        self.region(|compiler| compiler.argument(expression)).node
                    }
                    LinkSyntax::Index(_) => self.operand(expression),
                    _ => self.argument(expression),
                });
                self.declare(&ImmutableString::new(), true);
            }
        }
        arguments
    }

    pub fn chain(&mut self, expression: &Expr) -> Option<Node> {
        let chain = ChainSyntax::of(expression)?;
        for (link, _) in &chain.links {
            // The mod's own function of that name would be called instead.
            if let LinkSyntax::Method(call, _) = link
                && self.function(self.unit.number, &call.name, call.args.len()).is_some()
            {
                return None;
            }
        }
        if self.is_a_change(&chain) {
            return self.change_by_method(&chain);
        }
        let height = self.scope.len();
        let arguments = self.chain_arguments(&chain);
        let root = self.operand(chain.root);
        self.count(chain.links.len());
        let mut links = Vec::new();
        for (&(written, is_optional), &slot) in chain.links.iter().zip(&arguments.slots) {
            links.push((self.link(written, slot)?, is_optional));
        }
        self.scope.truncate(height);
        Some(assemble(arguments, root, links))
    }

    fn link(&mut self, written: LinkSyntax<'_>, slot: usize) -> Option<ChainLink> {
        let must_exist = self.around.sandbox.engine.fail_on_invalid_map_property();
        Some(match written {
            LinkSyntax::Index(_) => ChainLink::Index { slot, must_exist },
            LinkSyntax::Property(name, position) => ChainLink::Property(PropertyAccess {
                name: name.as_str().into(),
                member: member_named(name).filter(|member| member.signature.is_property()),
                site: self.site(position),
                field: Field::named(name),
                of_card: self.around.context.card_property_named(name),
                memory_slot: self.memory_slot(name),
                method: if name == "len" || name == "is_empty" { methods::looking(name, 0) } else { None },
                is_memory: name == "memory",
                is_back: name == BACK,
                must_exist,
            }),
            LinkSyntax::Method(call, _) if let Some(visit) = visit_in(call) => {
                let lambda = if visit.changes { None } else { self.lambda(&call.args[0], visit) }?;
                ChainLink::Visit { visit, lambda, extra: (call.args.len() > 1).then_some(slot) }
            }
            LinkSyntax::Method(call, position) => {
                let count = call.args.len();
                let fits = |member: &&Member| {
                    !member.signature.is_property() && member.signature.arities().contains(&count)
                };
                let (member, built_in) =
                    (member_named(&call.name).filter(fits), methods::looking(&call.name, count));
                if member.is_none() && built_in.is_none() {
                    return None;
                }
                ChainLink::Method { member, built_in, slot, count, site: self.site(position) }
            }
        })
    }
}

pub fn visit_in(call: &FnCallExpr) -> Option<Visit> {
    closure_in(call.args.first()?)?;
    Visit::named(&call.name, call.args.len())
}
