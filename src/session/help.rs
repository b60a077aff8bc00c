//! `help`.

use super::commands::{COMMANDS, find_command};
use super::expect::EXPECTATIONS;
use super::words::Words;
use super::{Outcome, Session};
use crate::engine::{Action, Argument};
use crate::text::{Fallible, Problem, fold};
use crate::view::{BOLD, paint};

fn usage(action: &Action) -> String {
    let argument = match action.takes {
        Argument::Nothing => "",
        Argument::Player | Argument::Opponent => " P",
        Argument::Color => " COLOR",
        Argument::Card => " CARD",
        Argument::OneOf(_) => " OPTION",
    };
    format!("{}{argument}", action.name)
}

fn row(usage: &str, summary: &str) -> String {
    format!("  {usage:<27} {summary}")
}

impl Session {
    pub(super) fn help(&self, words: &mut Words<'_>) -> Fallible<Outcome> {
        let catalog = self.position.setup.catalog()?;
        let Some(topic) = words.next().map(|topic| fold(&topic)) else {
            let mut lines = Vec::new();
            for group in COMMANDS.chunk_by(|one, next| one.group == next.group) {
                lines.push(paint(BOLD, group[0].group));
                lines.extend(group.iter().map(|command| {
                    row(&command.usage.replace("[--position] [--force] ", ""), command.summary)
                }));
                if group[0].run.is_none() {
                    lines.extend(catalog.actions.iter().map(|action| row(&usage(action), &action.help)));
                }
            }
            lines.push(
                "`P2: draw` names the mover. `help COMMAND` has examples, and Tab completes.".to_owned(),
            );
            return Ok(Outcome::showing(lines.join("\n")));
        };
        let (usage, summary, examples): (_, _, Vec<String>) = if let Some(command) = find_command(&topic) {
            (
                command.usage.to_owned(),
                command.summary.to_owned(),
                command.examples.iter().map(ToString::to_string).collect(),
            )
        } else if let Some(action) = catalog.actions.iter().find(|action| action.name == topic) {
            let example = usage(action).replace(" P", " P2");
            let summary = format!("{} From the mod `{}`.", action.help, catalog.owner_name(action.handler));
            (usage(action), summary, vec![format!("P1: {example}"), example])
        } else {
            let known = COMMANDS
                .iter()
                .map(|command| command.name)
                .chain(catalog.actions.iter().map(|action| action.name.as_str()));
            return Err(Problem::syntax(format!("there is no command `{topic}`")).suggest(&topic, known));
        };
        let mut lines = vec![paint(BOLD, usage), format!("  {summary}")];
        if topic == "expect" {
            lines.push("What can be expected:".to_owned());
            lines.extend(EXPECTATIONS.iter().map(|(_, usage)| format!("  {usage}")));
        }
        lines.push("Examples:".to_owned());
        lines.extend(examples.iter().map(|example| format!("  {example}")));
        Ok(Outcome::showing(lines.join("\n")))
    }
}
