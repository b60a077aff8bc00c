//! The questions that must be answered before a sentence's steps can happen.
//!
//! A script cannot wait, so the steps move into the last question's handler.

use super::ModWriter;
use super::events::Referents;
use super::script::{function, quoted, said};
use crate::deck::sentences::rule::{CardMark, Clause, Deed, Verb, Who};
use crate::language::msg;

/// In the order of asking.
const ASKED: [Who; 3] = [Who::Chosen, Who::Voted, Who::Slowest];

/// Writes the steps, for a place where things are reached in this way.
type StepWriter<'a, W> = dyn FnMut(&mut W, &[&Clause], &Referents) -> String + 'a;

impl Who {
    pub(super) fn takes_a_question(&self) -> bool {
        ASKED.contains(self)
    }
}

impl ModWriter<'_> {
    /// The game asks for a wild's colour only after its effect. Steps that go by the colour ask for it first.
    pub(super) fn after_the_color(
        &mut self,
        steps: &[&Clause],
        scene: &Referents,
        then: &mut StepWriter<'_, Self>,
    ) -> String {
        let uses = |mark: CardMark| steps.iter().any(|step| step.marks.contains(&mark));
        let mut run = |writer: &mut Self, steps: &[&Clause], scene: &Referents| {
            let keep =
                if uses(CardMark::NamedColor) { "game.memory.named_color = game.color;\n" } else { "" };
            format!("{keep}{}", then(writer, steps, scene))
        };
        if !scene.is_after_a_play || !uses(CardMark::SameColor) && !uses(CardMark::NamedColor) {
            return run(self, steps, scene);
        }
        let (named, rest) = match steps {
            [Clause { who: Who::You, verb: Verb::Deed(Deed::NamesColor(colors)), tests, .. }, rest @ ..]
                if tests.is_empty() && colors.len() != 1 =>
            {
                (Some(colors), rest)
            }
            _ => (None, steps),
        };
        let [handler, go_on] = ["has_named", "with_color"].map(|name| self.text.fresh_name(name));
        let body = run(self, rest, scene);
        let resume = format!("{go_on}(game, #{{ player: answer.player, card: answer.card, last: false }});");
        self.text.define(function(&handler, "answer", &format!("game.set_color(answer.choice);\n{resume}")));
        self.text.define(function(&go_on, "play", &body));
        let options = color_options(named.map_or(&[], |colors| colors));
        let ask = format!(
            "game.ask(play.player, {}, {options}, \"{handler}\"{});",
            said(msg!("Which colour?")),
            scene.settings(None)
        );
        if named.is_some() {
            self.text.require("colors");
            return ask;
        }
        format!(
            "if game.color == () && !game.colors.is_empty() {{\n{ask}\n}} else {{\n{go_on}(game, play);\n}}"
        )
    }

    /// The code that finds out whichever of `people` take a question, and then runs `then`.
    pub(super) fn after_questions(
        &mut self,
        people: &[&Who],
        scene: &Referents,
        then: &mut dyn FnMut(&mut Self, &Referents) -> String,
    ) -> String {
        let left: Vec<&Who> = ASKED.iter().filter(|who| people.contains(who)).collect();
        let Some((&who, left)) = left.split_first() else { return then(self, scene) };
        let (mut later, mut code) = (Referents { may_be_last: false, ..scene.clone() }, Vec::new());
        let mut remember = |name: &str, value: &mut String, kept: String| {
            if !value.is_empty() && value != "()" && !value.starts_with("game.memory") {
                self.text.declare(format!("memory(\"{name}\", ());"));
                code.push(format!("game.memory.{name} = {kept};"));
                *value = format!("game.memory.{name}");
            }
        };
        remember(
            "penalty",
            &mut later.penalty,
            format!("#{{ from: {0}.from, count: {0}.count }}", scene.penalty),
        );
        if *who == Who::Chosen {
            (later.player, later.chosen) = ("answer.player".to_owned(), "answer.choice".to_owned());
            if later.card != "()" {
                "answer.card".clone_into(&mut later.card);
            }
        } else {
            remember("player", &mut later.player, scene.player.clone());
            remember("card", &mut later.card, scene.card.clone());
            remember("chosen", &mut later.chosen, scene.chosen.clone());
            remember("voted", &mut later.voted, scene.voted.clone());
        }
        let you = &scene.player;
        let (handler, parameter, call) = match who {
            Who::Chosen => (
                "has_chosen",
                "answer",
                format!("ask({you}, {}, game.opponents({you})", said(msg!("Which player?"))),
            ),
            Who::Voted => {
                self.text.define(super::helpers::MOST_VOTED);
                "most_voted(game, answers)".clone_into(&mut later.voted);
                (
                    "has_voted",
                    "answers",
                    format!("ask_all(game.players, {}, game.players", said(msg!("Who gets your vote?"))),
                )
            }
            _ => (
                "has_raced",
                "race",
                format!("race(game.players, {}, [{}]", said(msg!("Slap the table!")), said(msg!("slap"))),
            ),
        };
        let handler = self.text.fresh_name(handler);
        let body = self.after_questions(left, &later, then);
        self.text.define(function(&handler, parameter, &body));
        code.push(format!("game.{call}, \"{handler}\"{});", scene.settings(None)));
        code.join("\n")
    }
}

/// Any colour, if none is listed.
pub fn color_options(colors: &[String]) -> String {
    match colors {
        [] => "game.colors".to_owned(),
        _ => format!("[{}]", colors.iter().map(|color| quoted(color)).collect::<Vec<_>>().join(", ")),
    }
}
