//! A mod's text, gathered part by part and then laid out.

use crate::deck::sentences::rule::{Number, NumberOption};
use crate::engine::Hook;
use crate::language::Message;

const WIDTH: usize = 110;

/// The field of what a hook is told that it gives a new value for.
fn changed_by(hook: Hook) -> Option<&'static str> {
    match hook {
        Hook::ChangeDeal | Hook::ChangeDraw | Hook::ChangePenalty => Some("count"),
        Hook::OnScore => Some("points"),
        _ => None,
    }
}

#[derive(Default)]
pub struct ModDraft {
    declarations: Vec<String>,
    hooks: Vec<(Hook, Vec<String>)>,
    endings: Vec<(Hook, String)>,
    functions: Vec<String>,
    names: Vec<String>,
}

impl ModDraft {
    /// Each declaration stands once, however many steps need it.
    pub fn declare(&mut self, declaration: impl Into<String>) {
        push_once(&mut self.declarations, declaration.into());
    }

    pub fn has_declared(&self, start: &str) -> bool {
        self.declarations.iter().any(|declaration| declaration.starts_with(start))
    }

    pub fn require(&mut self, feature: &str) {
        self.declare(format!("requires({});", quoted(feature)));
    }

    pub fn define(&mut self, function: impl Into<String>) {
        push_once(&mut self.functions, function.into());
    }

    pub fn add_to(&mut self, hook: Hook, code: String) {
        self.body_of(hook).push(code);
    }

    /// Bookkeeping, which the rest of the hook may rely on.
    pub fn start_with(&mut self, hook: Hook, code: impl Into<String>) {
        let (body, code) = (self.body_of(hook), code.into());
        if !body.contains(&code) {
            body.insert(0, code);
        }
    }

    /// Code that must see what the rest of the hook has done, whenever that is written.
    pub fn end_with(&mut self, hook: Hook, code: String) {
        self.endings.push((hook, code));
    }

    fn body_of(&mut self, hook: Hook) -> &mut Vec<String> {
        match self.hooks.iter().position(|(known, _)| *known == hook) {
            Some(index) => &mut self.hooks[index].1,
            None => &mut self.hooks.push_mut((hook, Vec::new())).1,
        }
    }

    /// `wanted`, with a number if it has been given out already.
    pub fn fresh_name(&mut self, wanted: &str) -> String {
        self.names.push(wanted.to_owned());
        match self.names.iter().filter(|name| *name == wanted).count() {
            1 => wanted.to_owned(),
            count => format!("{wanted}{}{count}", if wanted.contains('-') { '-' } else { '_' }),
        }
    }

    /// With `for_all_cards`, the hooks of a card's mod run for other cards too.
    pub fn finish(
        mut self,
        about: &str,
        options: &[NumberOption],
        words: &[String],
        for_all_cards: bool,
    ) -> String {
        std::mem::take(&mut self.endings).into_iter().for_each(|(hook, code)| self.add_to(hook, code));
        let comment = textwrap::wrap(about, WIDTH).into_iter().map(|line| format!("//! {line}"));
        let (requirements, mut others): (Vec<_>, Vec<_>) =
            self.declarations.into_iter().partition(|line| line.starts_with("requires"));
        let card_hooks = self.hooks.iter().map(|(hook, _)| hook).filter(|hook| hook.is_about_a_card());
        let card_hooks: Vec<String> = card_hooks.map(|hook| quoted(hook.info().name)).collect();
        if for_all_cards && !card_hooks.is_empty() {
            others.insert(0, format!("for_all_cards([{}]);", card_hooks.join(", ")));
        }
        let option = |NumberOption { name, value, allowed, help }: &NumberOption| {
            format!("const {} = option({name:?}, {value}, {allowed:?}, {help:?});", name.to_uppercase())
        };
        let mut parts = vec![
            comment.chain(requirements).collect::<Vec<_>>().join("\n"),
            options.iter().map(option).collect::<Vec<_>>().join("\n"),
            others.join("\n"),
            words.join("\n"),
        ];
        for (hook, mut body) in self.hooks {
            let parameter = hook.info().parameter;
            if let Some(field) = changed_by(hook) {
                body.insert(0, format!("let {field} = {parameter}.{field};"));
                body.push(field.to_owned());
            }
            parts.push(function(hook.info().name, parameter, &body.join("\n")));
        }
        parts.append(&mut self.functions);
        parts.retain(|part| !part.is_empty());
        indented(&parts.join("\n\n"))
    }
}

fn push_once(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn indented(code: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0_usize);
    for line in code.lines().map(str::trim_start) {
        depth = depth.saturating_sub(usize::from(line.starts_with('}')));
        if !line.is_empty() {
            // A map that starts a line holds the settings of the call above.
            text += &"    ".repeat(depth + usize::from(line.starts_with("#{")));
        }
        text.extend([line, "\n"]);
        depth += usize::from(line.ends_with('{') && !line.starts_with("//"));
    }
    text
}

/// A Rhai string. The text has no control characters.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The code of a text that an event will hold. It is English in any deck, so that no snapshot depends on a
/// language, and is translated as it is shown. The message's values are code.
pub fn said(Message { key, values }: Message) -> String {
    let text = values.iter().fold(quoted(&key), |text, (name, code)| {
        text.replace(&format!("${{{name}}}"), &format!("\" + {code} + \""))
    });
    text.trim_start_matches("\"\" + ").to_owned()
}

impl Number {
    pub(super) fn code(&self) -> String {
        self.0.to_uppercase()
    }
}

pub fn function(name: &str, parameters: &str, body: &str) -> String {
    let comma = if parameters.is_empty() { "" } else { ", " };
    format!("fn {name}(game{comma}{parameters}) {{\n{body}\n}}")
}

/// On one line, if it is short and simple.
pub fn block(head: &str, body: &str) -> String {
    let fits = head.len() + body.len() < WIDTH - 20 && !body.contains(['\n', '{']);
    if fits { format!("{head} {{ {body} }}") } else { format!("{head} {{\n{body}\n}}") }
}

/// Code that runs if all the conditions hold.
pub fn guarded(conditions: &[String], body: &str) -> String {
    if conditions.is_empty() { body.to_owned() } else { block(&format!("if {}", all_of(conditions)), body) }
}

pub fn all_of(conditions: &[String]) -> String {
    let bracketed = |condition: &String| match conditions.len() > 1 && condition.contains(" || ") {
        true => format!("({condition})"),
        false => condition.clone(),
    };
    match conditions {
        [] => "true".to_owned(),
        _ => conditions.iter().map(bracketed).collect::<Vec<_>>().join(" && "),
    }
}
