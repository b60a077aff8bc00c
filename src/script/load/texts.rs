//! The texts of a mod that players may read, under any of its options, for translators.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Stmt};

use super::option::Allowed;
use super::outline::call_in;
use super::script::Script;
use crate::engine::{Argument, Choice};
use crate::script::sandbox::walk;
use crate::text::{one_line, title_case};

/// What these are given is for designers, or is no text.
const NOT_FOR_PLAYERS: [&str; 8] =
    ["option", "requires", "conflicts", "art", "card", "print", "debug", "tally"];
/// What these are given first is for players, even if it is one word.
const FOR_PLAYERS: [&str; 5] = ["say", "card_text", "rule_text", "rule_title", "combination"];

/// A text that is put together, with `${NAME}` for each value.
struct JoinedText<'a> {
    constants: &'a BTreeMap<&'a str, &'a Expr>,
    text: String,
    words: String,
    /// The words of the whole text, whose own gaps keep their names.
    all_words: String,
    /// Each name, with the code that gives its value.
    gaps: Vec<(String, String)>,
}

impl JoinedText<'_> {
    fn add(&mut self, part: &Expr, depth: usize) {
        match part {
            Expr::StringConstant(text, _) => {
                [&mut self.text, &mut self.words].into_iter().for_each(|it| *it += text)
            }
            Expr::InterpolatedString(parts, _) => parts.iter().for_each(|part| self.add(part, depth)),
            Expr::FnCall(call, _) if is_joining(call) => {
                call.args.iter().for_each(|part| self.add(part, depth))
            }
            Expr::Stmt(block) if let [Stmt::Expr(inner)] = block.statements() => self.add(inner, depth),
            Expr::Variable(name, ..)
                if let (Some(text), ..8) = (self.constants.get(name.1.as_str()), depth) =>
            {
                self.add(text, depth + 1);
            }
            value => self.add_gap(value),
        }
    }

    /// It is named after the last variable or property in it.
    fn add_gap(&mut self, value: &Expr) {
        let mut names = Vec::new();
        each_in(value, &mut |inner| match inner {
            Expr::Variable(name, ..) => names.push(name.1.to_lowercase()),
            Expr::Property(name, _) => names.push(name.2.to_lowercase()),
            _ => {}
        });
        let (last, code) = (names.last().map_or("value", String::as_str), names.join("."));
        let is_free = |name: &String| {
            !self.all_words.contains(&format!("{{{name}}}"))
                && self.gaps.iter().all(|(known, own)| known != name || *own == code)
        };
        let numbered = (2..).map(|number| format!("{last}{number}"));
        let name = std::iter::once(last.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        self.text += &format!("${{{name}}}");
        self.gaps.push((name, code));
    }
}

/// A `+` with a text on one side.
fn is_joining(call: &FnCallExpr) -> bool {
    call.name == "+" && call.args.iter().any(is_text)
}

fn is_text(value: &Expr) -> bool {
    match value {
        Expr::StringConstant(..) | Expr::InterpolatedString(..) => true,
        Expr::FnCall(call, _) => is_joining(call),
        _ => false,
    }
}

/// Visits an expression and all that is in it.
fn each_in(value: &Expr, visit: &mut dyn FnMut(&Expr)) {
    value.walk(&mut Vec::new(), &mut |path| {
        if let Some(ASTNode::Expr(inner)) = path.last() {
            visit(inner);
        }
        true
    });
}

/// Expressions are known by their addresses.
fn set_aside(value: &Expr, aside: &mut BTreeSet<*const Expr>) {
    each_in(value, &mut |inner| _ = aside.insert(inner));
}

impl Script {
    pub fn texts(&self) -> Vec<String> {
        let declared = &self.declared;
        let mut texts = self.written_texts();
        for action in declared.actions.iter().map(|it| &it.action) {
            texts.extend([action.name.replace('-', " "), action.says.clone(), action.help.clone()]);
            let options = if let Argument::OneOf(options) = &action.takes { &options[..] } else { &[] };
            texts.extend(
                options
                    .iter()
                    .filter_map(|it| if let Choice::Text(it) = it { Some(it.to_string()) } else { None }),
            );
        }
        texts.extend(
            declared
                .statuses
                .iter()
                .filter(|(it, _)| !it.is_secret || it.per_player)
                .map(|(it, _)| it.title()),
        );
        texts.extend(declared.combinations.iter().map(|it| it.name.clone()));
        // A served table lists the bundled rules, by their names where they have no title.
        let is_listed = self.source.is_bundled() && declared.cards.is_empty();
        texts.extend(declared.words.title.clone().or_else(|| is_listed.then(|| title_case(&self.name))));
        texts.extend(declared.words.sentences().map(|it| it.text.text.to_string()));
        for option in &declared.options {
            let is_shown =
                declared.words.sentences().any(|it| it.text.text.contains(&format!("{{{}}}", option.name)));
            if let (Allowed::OneOf(words), true) = (&option.allowed, is_shown) {
                texts.extend(words.iter().cloned());
            }
        }
        for card in &declared.cards {
            let key = |names: &[&str]| card.keys.iter().find(|key| names.contains(&key.name.as_str()));
            let texts_of = |names: &[&str]| key(names).and_then(|key| key.text().ok()).map(str::to_owned);
            let ranks = key(&["rank", "ranks"]).into_iter().flat_map(|key| key.list()).map(title_case);
            texts.extend(
                ranks.chain(["title", "text", "rules"].into_iter().filter_map(|name| texts_of(&[name]))),
            );
        }
        texts
    }

    /// The sentences in its code.
    fn written_texts(&self) -> Vec<String> {
        let (mut constants, mut aside) = (BTreeMap::new(), BTreeSet::new());
        let mut not_for_players = BTreeSet::new();
        walk(&self.program.ast, |node| {
            if let Some((call, ..)) =
                call_in(node).filter(|(call, ..)| NOT_FOR_PLAYERS.contains(&call.name.as_str()))
                && let Some(Expr::Variable(name, ..)) = call.args.first()
            {
                not_for_players.insert(name.1.clone());
            }
        });
        for statement in self.program.ast.statements() {
            if let Stmt::Var(definition, ..) = statement
                && not_for_players.contains(&definition.0.name)
            {
                set_aside(&definition.1, &mut aside);
            }
            if let Stmt::Var(definition, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
                && is_text(&definition.1)
            {
                // It is told where it is used.
                constants.insert(definition.0.name.as_str(), &definition.1);
                set_aside(&definition.1, &mut aside);
            }
        }
        let (mut texts, mut meant) = (Vec::new(), BTreeSet::<*const Expr>::new());
        walk(&self.program.ast, |node| {
            match (node, call_in(node)) {
                (ASTNode::Stmt(Stmt::Return(Some(thrown), flags, _)), _)
                    if flags.contains(ASTFlags::BREAK) =>
                {
                    set_aside(thrown, &mut aside);
                }
                (_, Some((call, ..))) if NOT_FOR_PLAYERS.contains(&call.name.as_str()) => {
                    call.args.iter().for_each(|argument| set_aside(argument, &mut aside));
                }
                (_, Some((call, ..))) if FOR_PLAYERS.contains(&call.name.as_str()) => {
                    meant.extend(call.args.first().map(std::ptr::from_ref));
                }
                // The options of a question, however their list is put together.
                (_, Some((call, ..))) if call.name.starts_with("ask") || call.name == "race" => {
                    call.args.iter().for_each(|argument| {
                        each_in(argument, &mut |inner| {
                            if let Expr::Array(items, _) = inner {
                                meant.extend(items.iter().map(std::ptr::from_ref));
                            }
                        })
                    });
                }
                _ => {}
            }
            let (whole, parts): (*const Expr, &[Expr]) = match node {
                ASTNode::Stmt(Stmt::FnCall(call, _)) if is_joining(call) => (&call.args[0], &call.args),
                ASTNode::Expr(value @ Expr::Variable(name, ..))
                    if constants.contains_key(name.1.as_str()) =>
                {
                    (value, std::slice::from_ref(value))
                }
                ASTNode::Expr(value) if is_text(value) => (value, std::slice::from_ref(value)),
                _ => return,
            };
            if aside.contains(&whole) {
                return;
            }
            let join = |all_words| {
                let (text, words, gaps) = Default::default();
                let mut joined = JoinedText { constants: &constants, text, words, all_words, gaps };
                parts.iter().for_each(|part| joined.add(part, 0));
                joined
            };
            let joined = join(join(String::new()).words);
            parts.iter().for_each(|part| set_aside(part, &mut aside));
            let words =
                joined.words.trim_start_matches(|letter: char| !letter.is_alphabetic() && letter != ' ');
            let is_a_sentence = words.contains(' ') || words.ends_with(['!', '?']) || meant.contains(&whole);
            if is_a_sentence && words.contains(char::is_alphabetic) {
                let text = one_line(&joined.text.split_whitespace().collect::<Vec<_>>().join(" "));
                texts.push((parts[0].start_position(), text));
            }
        });
        // Rhai keeps functions in no fixed order.
        texts.sort_unstable();
        texts.into_iter().map(|(_, text)| text).collect()
    }
}
