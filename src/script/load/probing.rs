//! Where a script's probes go. Rhai's tree says where code begins, and its tokens show where it ends.
//!
//! A probe costs no steps. It can also turn its condition around, leave its statement out, or add one to its
//! number, by which `lab/suggest` finds the games in which a branch makes a difference.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTNode, Expr, Position, Stmt, Token};

use super::outline::{Outline, call_in};
use crate::script::sandbox::{Insertion, Probe, ProbeCall, ProbeKind, alone};
use crate::text::{Source, one_line};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];
/// Of the code that a probe quotes.
const MAX_QUOTED: usize = 70;

/// The first token of some code, and the one after its last.
type Extent = (usize, usize);

/// A probe that has no number yet.
struct ProbeSite {
    kind: ProbeKind,
    extent: Extent,
    /// Of a comparison that may be of numbers.
    sides: Option<[Extent; 2]>,
    /// The extent of the subject that leads to it.
    subject: Option<Extent>,
}

struct Prober<'a> {
    source: &'a Source,
    tokens: &'a [(Token, Position)],
    sites: Vec<ProbeSite>,
}

/// A script's probes in the order of its text, and the calls that put them in, numbered from `first`.
pub fn probes(
    source: &Source,
    ast: &AST,
    outline: &Outline,
    tokens: &[(Token, Position)],
    first: usize,
) -> (Vec<Probe>, Vec<Insertion>) {
    let mut prober = Prober { source, tokens, sites: Vec::new() };
    for definition in ast.iter_fn_def() {
        let (tree, is_closure) = (alone(definition), definition.name.contains('$'));
        let mut is_first = true;
        tree.walk(&mut |path: &[ASTNode<'_>]| {
            if is_closure && std::mem::take(&mut is_first) {
                prober.closure(path[0]);
            }
            prober.visit(path);
            true
        });
        if !is_closure {
            let brace = prober.token_at(definition.body.start_position());
            prober.add(ProbeKind::Function, Some((brace, brace + 1)), None);
        }
    }
    // Rhai's walk meets a `switch` arm once for each of its cases.
    let mut known = BTreeSet::new();
    prober.sites.retain(|site| known.insert((site.extent, site.kind as u8)));
    prober.sites.sort_by_key(|site| (site.extent.0, Reverse(site.extent.1), site.nesting()));
    (prober.described(outline), prober.insertions(first))
}

impl ProbeSite {
    /// Of two around the same code, the lower is the outer one.
    fn nesting(&self) -> u8 {
        match self.kind {
            ProbeKind::Function | ProbeKind::Closure | ProbeKind::Arm | ProbeKind::Loop => 0,
            ProbeKind::Statement => 1,
            ProbeKind::Subject | ProbeKind::Condition => 2,
            ProbeKind::Amount => 3,
            ProbeKind::Clamp => 4,
        }
    }
}

fn place(position: Position) -> (usize, usize) {
    (position.line().unwrap_or(0), position.position().unwrap_or(0))
}

/// 1 for a bracket that opens, and -1 for one that closes.
fn depth_change(token: &Token) -> i32 {
    use Token::{LeftBrace, LeftBracket, LeftParen, MapStart, QuestionBracket};
    match token {
        LeftParen | LeftBracket | LeftBrace | MapStart | QuestionBracket => 1,
        Token::RightParen | Token::RightBracket | Token::RightBrace => -1,
        _ => 0,
    }
}

impl Prober<'_> {
    fn token(&self, index: usize) -> &Token {
        self.tokens.get(index).map_or(&Token::EOF, |(token, _)| token)
    }

    fn before(&self, index: usize) -> &Token {
        self.token(index.wrapping_sub(1))
    }

    fn position(&self, index: usize) -> Position {
        self.tokens.get(index).map_or(Position::NONE, |(_, position)| *position)
    }

    fn token_at(&self, position: Position) -> usize {
        self.tokens.partition_point(|(_, known)| place(*known) < place(position))
    }

    fn add(&mut self, kind: ProbeKind, extent: Option<Extent>, subject: Option<Extent>) {
        self.sites.extend(extent.map(|extent| ProbeSite { kind, extent, sides: None, subject }));
    }

    /// From the first of a node's parts to the last, with the brackets that they leave open or closed.
    fn extent(&self, node: ASTNode<'_>) -> Option<Extent> {
        let mut tokens = BTreeSet::new();
        let mut note = |path: &[ASTNode<'_>]| {
            let position = path.last().map(ASTNode::position).filter(|position| !position.is_none());
            tokens.extend(position.map(|position| self.token_at(position)));
            true
        };
        match node {
            ASTNode::Stmt(statement) => statement.walk(&mut Vec::new(), &mut note),
            ASTNode::Expr(expression) => expression.walk(&mut Vec::new(), &mut note),
            _ => return None,
        };
        let (mut start, mut end) = (*tokens.first()?, *tokens.last()? + 1);
        while *self.before(start) == Token::DoubleColon {
            start = start.checked_sub(2)?;
        }
        start -= usize::from(matches!(self.before(start), Token::UnaryMinus | Token::UnaryPlus));
        let (mut depth, mut lowest) = (0, 0);
        for index in start..end {
            depth += depth_change(self.token(index));
            lowest = lowest.min(depth);
        }
        depth -= lowest;
        while lowest < 0 {
            start = start.checked_sub(1)?;
            lowest += depth_change(self.token(start));
        }
        while depth > 0 || self.goes_on_at(end) {
            depth += depth_change(&self.tokens.get(end)?.0);
            end += 1;
        }
        Some((start, end))
    }

    /// Whether this token belongs to the code before it, though the tree may have no node for it.
    fn goes_on_at(&self, index: usize) -> bool {
        use Token::{DoubleColon, Else, Identifier, LeftBrace, LeftParen, Reserved, RightBrace, Unit};
        match (self.before(index), self.token(index)) {
            (Identifier(_) | Reserved(_), Unit | LeftParen | DoubleColon)
            | (DoubleColon, _)
            | (RightBrace, Else)
            | (Else, LeftBrace) => true,
            // The end of a text in backticks.
            (RightBrace, Token::StringConstant(_)) => {
                let mut depth = 0;
                let opening = (0..index).rev().find(|&earlier| {
                    depth += depth_change(self.token(earlier));
                    depth == 0
                });
                opening.is_some_and(|brace| matches!(self.before(brace), Token::InterpolatedString(_)))
            }
            _ => false,
        }
    }

    /// Where a statement that begins here ends. In a list, a comma ends it too.
    fn statement_from(&self, start: usize, is_in_a_list: bool) -> Extent {
        use Token::{For, If, LeftBrace, Loop, Switch, While};
        let ends_at_a_brace = matches!(self.token(start), If | Switch | For | While | Loop | LeftBrace);
        let mut depth = 0;
        for index in start..self.tokens.len() {
            let token = self.token(index);
            let separates = *token == Token::SemiColon || is_in_a_list && *token == Token::Comma;
            depth += depth_change(token);
            if depth < 0 || depth == 0 && separates {
                return (start, index);
            }
            if depth == 0 && ends_at_a_brace && *token == Token::RightBrace && !self.goes_on_at(index + 1) {
                return (start, index + 1);
            }
        }
        (start, start)
    }

    fn start_of_statement(&self, node: ASTNode<'_>) -> Option<usize> {
        let (start, _) = self.extent(node)?;
        (0..=start).rev().find(|&index| *self.before(index) != Token::LeftParen)
    }

    /// A block is known by its opening brace.
    fn body_from(&self, start: usize) -> Extent {
        if *self.token(start) == Token::LeftBrace {
            (start, start + 1)
        } else {
            self.statement_from(start, true)
        }
    }

    fn closure(&mut self, first: ASTNode<'_>) {
        let start = self.start_of_statement(first);
        let start = start.map(|start| start - usize::from(*self.before(start) == Token::LeftBrace));
        self.add(ProbeKind::Closure, start.map(|start| self.body_from(start)), None);
    }

    fn condition(&mut self, expression: &Expr) {
        if !matches!(expression, Expr::And(..) | Expr::Or(..) | Expr::Unit(_) | Expr::BoolConstant(..)) {
            self.comparison(expression.into());
            self.add(ProbeKind::Condition, self.extent(expression.into()), None);
        }
    }

    fn comparison(&mut self, node: ASTNode<'_>) {
        let Some((call, _, false)) = call_in(node) else { return };
        let kind = match call.name.as_str() {
            name if COMPARISONS.contains(&name) => ProbeKind::Condition,
            "min" | "max" => ProbeKind::Clamp,
            _ => return,
        };
        let ([left, right], Some(extent)) = (&call.args[..], self.extent(node)) else { return };
        let may_be_a_number = |side: &Expr| side.get_literal_value(None).is_none_or(|value| value.is_int());
        let sides = self.extent(left.into()).zip(self.extent(right.into()));
        let sides = sides.filter(|_| may_be_a_number(left) && may_be_a_number(right)).map(Into::into);
        self.sites.push(ProbeSite { kind, extent, sides, subject: None });
    }

    fn amounts(&mut self, node: ASTNode<'_>) {
        let values: Vec<&Expr> = match node {
            ASTNode::Stmt(Stmt::Var(variable, ..)) => vec![&variable.1],
            ASTNode::Stmt(Stmt::Assignment(assignment)) => vec![&assignment.1.rhs],
            ASTNode::Stmt(Stmt::Return(Some(value), ..)) => vec![value],
            ASTNode::Stmt(Stmt::Expr(value)) if matches!(**value, Expr::IntegerConstant(..)) => vec![value],
            ASTNode::Expr(Expr::MethodCall(call, _)) => call.args.iter().collect(),
            _ => return,
        };
        for value in values {
            let may_be_one = match value {
                Expr::IntegerConstant(..) | Expr::BoolConstant(..) | Expr::Variable(..) | Expr::Dot(..) => {
                    true
                }
                Expr::FnCall(call, _) => ARITHMETIC.contains(&call.name.as_str()),
                _ => false,
            };
            self.add(ProbeKind::Amount, self.extent(value.into()).filter(|_| may_be_one), None);
        }
    }

    /// The arms of the `switch` whose subject ends here.
    fn arms(&mut self, subject: Extent) {
        let brace = (subject.1..self.tokens.len()).find(|&index| *self.token(index) == Token::LeftBrace);
        let mut depth = 0;
        for index in brace.unwrap_or(usize::MAX)..self.tokens.len() {
            depth += depth_change(self.token(index));
            if depth == 0 {
                break;
            }
            if depth == 1 && *self.token(index) == Token::DoubleArrow {
                self.add(ProbeKind::Arm, Some(self.body_from(index + 1)), Some(subject));
            }
        }
    }

    fn visit(&mut self, path: &[ASTNode<'_>]) {
        let Some(&node) = path.last() else { return };
        self.comparison(node);
        self.amounts(node);
        match node {
            ASTNode::Expr(Expr::And(operands, _) | Expr::Or(operands, _)) => {
                operands.iter().for_each(|operand| self.condition(operand));
            }
            ASTNode::Stmt(Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..)) => {
                self.condition(&flow.expr);
            }
            ASTNode::Stmt(Stmt::For(header, _)) => {
                let (subject, brace) =
                    (self.extent((&header.2.expr).into()), self.token_at(header.2.body.position()));
                self.add(ProbeKind::Subject, subject, None);
                self.add(ProbeKind::Loop, Some((brace, brace + 1)), subject);
            }
            ASTNode::Stmt(Stmt::Switch(switch, _)) => {
                let subject = self.extent((&switch.0).into());
                self.add(ProbeKind::Subject, subject, None);
                subject.into_iter().for_each(|subject| self.arms(subject));
            }
            // One that is part of an expression is not worth leaving out, and may be in backticks.
            ASTNode::Stmt(Stmt::Assignment(_) | Stmt::FnCall(..) | Stmt::Expr(_))
                if !path.iter().any(|outer| matches!(outer, ASTNode::Expr(Expr::InterpolatedString(..)))) =>
            {
                let stands_alone = |&start: &usize| {
                    matches!(self.before(start), Token::LeftBrace | Token::RightBrace | Token::SemiColon)
                };
                let start = self.start_of_statement(node).filter(stands_alone);
                self.add(ProbeKind::Statement, start.map(|start| self.statement_from(start, false)), None);
            }
            _ => {}
        }
    }

    fn quoted(&self, (start, end): Extent) -> String {
        let ((first, column), (last, end_column)) = (place(self.position(start)), place(self.position(end)));
        let lines = (1..).zip(self.source.text.lines()).filter(|(number, _)| (first..=last).contains(number));
        let piece = |(number, line): (usize, &str)| -> String {
            let letters =
                line.chars().take(if number == last { end_column.saturating_sub(1) } else { usize::MAX });
            letters.skip(if number == first { column.saturating_sub(1) } else { 0 }).collect()
        };
        let text = lines.map(piece).collect::<Vec<_>>().join(" ");
        let text = one_line(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        match text.char_indices().nth(MAX_QUOTED) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    /// The cases of the arm whose body begins here, which are taken to be on one line.
    fn cases(&self, body: usize) -> Extent {
        let is_first = |&index: &usize| {
            matches!(self.before(index), Token::LeftBrace | Token::RightBrace | Token::Comma)
                || self.position(index.wrapping_sub(1)).line() != self.position(index).line()
        };
        let arrow = body.saturating_sub(1);
        ((0..arrow).rev().find(is_first).unwrap_or(0), arrow)
    }

    fn described(&self, outline: &Outline) -> Vec<Probe> {
        let describe = |(index, site): (usize, &ProbeSite)| {
            let start = place(self.position(site.extent.0));
            let function = outline.functions.iter().rfind(|function| place(function.position()) <= start);
            let name = function.map(|function| function.name.clone()).unwrap_or_default();
            let is_the_subject =
                |other: &ProbeSite| other.kind == ProbeKind::Subject && Some(other.extent) == site.subject;
            let ((line, column), text) = match site.kind {
                ProbeKind::Function => (function.map_or(start, |it| place(it.position())), name.clone()),
                ProbeKind::Arm => (start, self.quoted(self.cases(site.extent.0))),
                _ => (start, self.quoted(site.subject.unwrap_or(site.extent))),
            };
            let after = match site.kind {
                ProbeKind::Closure => self.sites[..index].iter().rposition(|outer| {
                    outer.kind == ProbeKind::Function
                        || outer.kind != ProbeKind::Amount && outer.extent.1 > site.extent.0
                }),
                _ => self.sites.iter().position(is_the_subject),
            };
            Probe { kind: site.kind, line, column, text, function: name, after }
        };
        self.sites.iter().enumerate().map(describe).collect()
    }

    fn insertions(&self, first: usize) -> Vec<Insertion> {
        let mut wrappers: Vec<(Extent, u8, String, &str)> = Vec::new();
        let mut insertions = Vec::new();
        for (number, site) in (first..).zip(&self.sites) {
            let gate = format!("if {}({number}) {{", ProbeCall::Gate.name());
            let through = |call: ProbeCall| format!("{}({number}, ", call.name());
            let is_a_block =
                site.extent.1 == site.extent.0 + 1 && *self.token(site.extent.0) == Token::LeftBrace;
            match site.kind {
                ProbeKind::Condition | ProbeKind::Clamp | ProbeKind::Subject => {
                    wrappers.push((site.extent, site.nesting(), through(ProbeCall::Value), ")"));
                }
                ProbeKind::Amount => {
                    wrappers.push((site.extent, site.nesting(), through(ProbeCall::Amount), ")"))
                }
                _ if is_a_block => {
                    let leaves = matches!(site.kind, ProbeKind::Function | ProbeKind::Closure);
                    let otherwise = if leaves { " else { return; }" } else { "" };
                    insertions.push(Insertion::after(
                        self.position(site.extent.0),
                        format!("{gate}}}{otherwise};"),
                    ));
                }
                _ => wrappers.push((site.extent, site.nesting(), gate, "}")),
            }
            for (side, call) in site.sides.into_iter().flatten().zip([ProbeCall::Left, ProbeCall::Right]) {
                wrappers.push((side, 1, through(call), ")"));
            }
        }
        wrappers.sort_by_key(|&((start, end), nesting, ..)| (start, Reverse(end), nesting));
        let mut texts: BTreeMap<usize, String> = BTreeMap::new();
        for ((start, end), _, opening, closing) in wrappers {
            texts.entry(start).or_default().push_str(&format!(" {opening}"));
            texts.entry(end).or_default().insert_str(0, closing);
        }
        insertions
            .extend(texts.into_iter().map(|(token, text)| Insertion::before(self.position(token), text)));
        insertions
    }
}
