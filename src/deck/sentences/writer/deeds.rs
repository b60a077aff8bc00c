//! What is done at once, in Rhai.

use super::cards::CardCode;
use super::events::Referents;
use super::people::PlayersCode;
use super::questions::color_options;
use super::script::{all_of, block, function, guarded, quoted, said};
use super::{ModWriter, helpers};
use crate::deck::sentences::rule::{Amount, Copied, Deed, Mixed, Pile, Portion, Who};
use crate::engine::Hook;
use crate::language::msg;

/// Which way cards go, for the player whose deed it is.
#[derive(Clone, Copy)]
enum Transfer<'a> {
    Into(&'a str),
    OutOf(&'a str),
}

impl ModWriter<'_> {
    /// Done by each of `people` who meets the conditions, which call that player as [`PlayersCode::name`] does.
    pub(super) fn deed(
        &mut self,
        deed: &Deed,
        people: &PlayersCode,
        mut conditions: Vec<String>,
        scene: &Referents,
    ) -> String {
        let player = people.name("player");
        if scene.may_be_last {
            conditions.extend(unless_it_undoes_the_win(deed, people));
        }
        let reason = scene.draw_reason.map(|reason| format!(", {reason}")).unwrap_or_default();
        if matches!(deed, Deed::Draws(_) | Deed::DrawsUntil(_) | Deed::Penalty(_)) {
            self.text.require("draw-pile");
        }
        let once = |code: &str| people.first("player", &conditions, code);
        let code = match deed {
            Deed::Draws(amount) => {
                let count =
                    self.amount(amount, &format!("game.hand_size({player})"), Transfer::Into(player), scene);
                format!("game.draw({player}, {count}{reason});")
            }
            Deed::DrawsUntil(cards) => {
                let fits = all_of(self.fits(cards, &CardCode::of("drawn[0]"), &CardCode::top()).as_slice());
                let draw = format!("let drawn = game.draw({player}, 1{reason});");
                format!("loop {{\n{draw}\nif drawn.is_empty() || {fits} {{ break; }}\n}}")
            }
            Deed::Penalty(size) => {
                let lose = match scene.is_within_a_turn {
                    true => format!(
                        "if {player} == game.turn {{ game.end_turn(); }} else {{ game.skip({player}); }}"
                    ),
                    false => format!("game.skip({player});"),
                };
                format!("game.draw({player}, {}{reason});\n{lose}", size.code())
            }
            Deed::TakesPenalty => {
                self.text.require("penalties");
                return once(&guarded(
                    &has_a_penalty_to_aim(scene),
                    &format!("game.send_penalty({player});"),
                ));
            }
            Deed::LosesTurns(turns) => {
                block(&format!("for lost in 0..{}", turns.code()), &format!("game.skip({player});"))
            }
            Deed::PlaysNext => return once(&format!("game.give_turn({player});")),
            Deed::EndsTurn => format!("if {player} == game.turn {{ game.end_turn(); }}"),
            Deed::Reverses => return once("game.reverse();"),
            Deed::Discards(portion, pile) => self.discard(player, portion, *pile, scene),
            Deed::Gives(portion, to) => return self.give(people, &conditions, portion, to, scene),
            Deed::Takes(portion, from) => self.take(player, portion, from.as_ref(), false, scene),
            Deed::Picks(portion, from) => self.take(player, portion, from.as_ref(), true, scene),
            Deed::SwapsWith(who) => {
                let (other, differs) = self.other(who, player, scene);
                other.first(
                    "other",
                    &differs,
                    &format!("game.swap_hands({player}, {});", other.name("other")),
                )
            }
            Deed::LooksAt(who) => {
                let (other, differs) = self.other(who, player, scene);
                other.each("other", &differs, &format!("game.show_hand({}, {player});", other.name("other")))
            }
            Deed::Mixes(mixed) => return self.mix(*mixed, people, &conditions, scene),
            Deed::Copies(copied) => return once(&self.copy(*copied, player, scene)),
            Deed::NamesColor(colors) => return once(&self.name_color(colors, player, scene)),
            Deed::Scores(points) => format!("game.add_score({player}, {});", points.code()),
            Deed::IsOut => format!("game.knock_out({player});"),
            Deed::Wins => return once(&format!("game.end_round({player});")),
        };
        people.each("player", &conditions, &code)
    }

    /// Whom a player does something to, and the condition that it is someone else.
    fn other(&mut self, who: &Who, player: &str, scene: &Referents) -> (PlayersCode, Vec<String>) {
        let other = self.people(who, player, scene);
        let is_another = matches!(who, Who::Next | Who::Previous | Who::Others)
            || *who == Who::Chosen && player == scene.player;
        let differs = (!is_another).then(|| format!("{} != {player}", other.name("other")));
        (other, differs.into_iter().collect())
    }

    /// `whole` is what `all` comes to.
    fn amount(&mut self, amount: &Amount, whole: &str, transfer: Transfer<'_>, scene: &Referents) -> String {
        match amount {
            Amount::LevelWith(who) => {
                let (Transfer::Into(player) | Transfer::OutOf(player)) = transfer;
                let other = match self.people(who, player, scene) {
                    PlayersCode::One(other) => other,
                    PlayersCode::Several(list) => format!("({list} + [{player}])[0]"),
                };
                let (larger, smaller) =
                    if let Transfer::Into(_) = transfer { (&*other, player) } else { (player, &*other) };
                format!("max(game.hand_size({larger}) - game.hand_size({smaller}), 0)")
            }
            Amount::Exactly(number) => number.code(),
            Amount::All => whole.to_owned(),
            Amount::Half => format!("({whole} + 1) / 2"),
            Amount::ThatMany => format!("{}.count", scene.penalty),
            Amount::Dice => {
                self.text.define(helpers::roll());
                "roll(game)".to_owned()
            }
            Amount::ItsNumber => {
                self.text.define(helpers::NUMBER_OF);
                format!("number_of({})", scene.card)
            }
        }
    }

    /// Has a player pick from a list of cards. `question` is the prompt, and the handler that gets them.
    fn pick(
        &mut self,
        transfer: Transfer<'_>,
        list: &str,
        portion: &Portion,
        question: [&str; 2],
        scene: &Referents,
    ) -> String {
        let (Transfer::Into(player) | Transfer::OutOf(player)) = transfer;
        let ([prompt, handler], cards) = (question, self.filtered(list, &portion.of));
        let count = self.amount(&portion.amount, "cards.len()", transfer, scene);
        let ask =
            format!("game.ask({player}, {prompt}, cards, \"{handler}\"{});", scene.settings(Some("count")));
        format!("let cards = {cards};\nlet count = min({count}, cards.len());\nif count > 0 {{\n{ask}\n}}")
    }

    fn discard(&mut self, player: &str, portion: &Portion, pile: Pile, scene: &Referents) -> String {
        match pile {
            Pile::Discards => self.text.require("discard-pile"),
            Pile::Bottom => self.text.require("draw-pile"),
            Pile::Box => self.text.declare("zone(\"box\", #{ face: \"down\", title: \"box\" });"),
        }
        let lay = |cards: &str| {
            let call = match pile {
                Pile::Discards => "game.bury(card);",
                Pile::Bottom => "game.put_at(card, game.pile_size, \"pile\");",
                Pile::Box => "game.put(card, \"box\");",
            };
            block(&format!("for card in {cards}"), call)
        };
        if matches!(portion.amount, Amount::All) {
            return lay(&self.filtered(&format!("game.hand({player})"), &portion.of));
        }
        let handler = self.text.fresh_name("discard_picked");
        self.text.define(function(&handler, "answer", &lay("answer.choice")));
        self.pick(
            Transfer::OutOf(player),
            &format!("game.hand({player})"),
            portion,
            [&said(msg!("Discard which?")), &handler],
            scene,
        )
    }

    /// All gifts are made from the hands as they were, so that nobody passes on what they have just got.
    fn give(
        &mut self,
        people: &PlayersCode,
        conditions: &[String],
        portion: &Portion,
        to: &Who,
        scene: &Referents,
    ) -> String {
        let player = people.name("player");
        let (receivers, differs) = self.other(to, player, scene);
        let other = receivers.name("other");
        let for_each =
            |code: &str| people.each("player", conditions, &receivers.first("other", &differs, code));
        if matches!(portion.amount, Amount::All) {
            let cards = self.filtered(&format!("game.hand({player})"), &portion.of);
            let gather = for_each(&format!("gifts.push(#{{ to: {other}, cards: {cards} }});"));
            let hand_over = "for gift in gifts {\nfor card in gift.cards { game.give(gift.to, card); }\n}";
            return format!("let gifts = [];\n{gather}\n{hand_over}");
        }
        let [handler, memory] = ["give_picked", "receivers"].map(|name| self.text.fresh_name(name));
        self.text.declare(format!("memory(\"{memory}\", #{{}});"));
        let hand_over = format!("game.put(answer.choice, \"hand\", game.memory.{memory}[answer.player]);");
        self.text.define(function(&handler, "answer", &hand_over));
        let (hand, prompt) =
            (format!("game.hand({player})"), said(msg!("Give which to ${player}?", player = other)));
        let pick = self.pick(Transfer::OutOf(player), &hand, portion, [&prompt, &handler], scene);
        for_each(&format!("game.memory.{memory}[{player}] = {other};\n{pick}"))
    }

    /// From a hand, or from under the top card of the discards: by choice, or else as they come.
    fn take(
        &mut self,
        player: &str,
        portion: &Portion,
        from: Option<&Who>,
        picks: bool,
        scene: &Referents,
    ) -> String {
        let others = from.map(|from| self.other(from, player, scene));
        let list = match &others {
            Some((others, _)) => format!("game.shuffle(game.hand({}))", others.name("other")),
            None => {
                self.text.require("discard-pile");
                "game.discards.extract(1)".to_owned()
            }
        };
        let code = if picks {
            self.text.define(function(
                "take_picked",
                "answer",
                "game.put(answer.choice, \"hand\", answer.player);",
            ));
            self.pick(
                Transfer::Into(player),
                &list,
                portion,
                [&said(msg!("Take which?")), "take_picked"],
                scene,
            )
        } else {
            let part = match &portion.amount {
                Amount::All => String::new(),
                amount => {
                    format!(
                        ".extract(0, {})",
                        self.amount(amount, "cards.len()", Transfer::Into(player), scene)
                    )
                }
            };
            let cards = self.filtered(&list, &portion.of);
            format!("let cards = {cards};\nfor card in cards{part} {{ game.give({player}, card); }}")
        };
        others.map_or(code.clone(), |(others, differs)| others.each("other", &differs, &code))
    }

    /// One player mixes with you, and you alone mix everyone's.
    fn mix(
        &mut self,
        mixed: Mixed,
        people: &PlayersCode,
        conditions: &[String],
        scene: &Referents,
    ) -> String {
        let code = |players: &str| match mixed {
            Mixed::Hands => format!("mix_hands(game, {players});"),
            Mixed::Seats => format!("game.set_seats(game.shuffle({players}));"),
        };
        if matches!(mixed, Mixed::Hands) {
            self.text.define(helpers::MIX_HANDS);
        }
        let (player, you) = (people.name("player"), &scene.player);
        match people {
            PlayersCode::One(_) if player == you => guarded(conditions, &code("game.players")),
            PlayersCode::One(_) => {
                let pair = format!("let pair = game.players.filter(|it| it in [{you}, {player}]);");
                let mixing = match mixed {
                    Mixed::Hands => code("pair"),
                    Mixed::Seats => "pair.reverse();\ngame.set_seats(pair);".to_owned(),
                };
                people.each("player", conditions, &format!("{pair}\n{mixing}"))
            }
            PlayersCode::Several(list) if conditions.is_empty() => code(list),
            PlayersCode::Several(list) => {
                let mixing = guarded(&["players.len() > 1".to_owned()], &code("players"));
                format!("let players = {list}.filter(|player| {});\n{mixing}", all_of(conditions))
            }
        }
    }

    fn copy(&mut self, copied: Copied, player: &str, scene: &Referents) -> String {
        let named = if player == scene.player { String::new() } else { format!(", {player}") };
        let effect = format!("game.take_effect(copied{named});");
        match copied {
            Copied::TopOfPile => {
                self.text.require("draw-pile");
                let turn_up = format!(
                    "game.say({});\ngame.bury(copied);",
                    said(msg!("The top card of the draw pile is ${card}.", card = "copied"))
                );
                format!("for copied in game.peek(1) {{\n{turn_up}\n{effect}\n}}")
            }
            Copied::LastCard if scene.is_after_a_play => {
                self.text.declare("memory(\"to_copy\", ());");
                let note = "if game.top?.rank != play.card.rank { game.memory.to_copy = game.top; }";
                self.text.start_with(
                    Hook::BeforePlay,
                    format!("// On its twin it copies what that copied.\n{note}"),
                );
                let reason =
                    "// Only when it is played itself, or two such cards could copy each other for ever.";
                let card = &scene.card;
                format!(
                    "let copied = game.memory.to_copy;\n{reason}\nif copied != () && {card} == game.top {{ {effect} }}"
                )
            }
            Copied::LastCard => format!("let copied = game.top;\nif copied != () {{ {effect} }}"),
        }
    }

    fn name_color(&mut self, colors: &[String], player: &str, scene: &Referents) -> String {
        self.text.require("colors");
        if let [only] = colors {
            return format!("game.set_color({});", quoted(only));
        }
        let options = color_options(colors);
        self.text.define(function("color_named", "answer", "game.set_color(answer.choice);"));
        let prompt = said(msg!("Which colour?"));
        format!("game.ask({player}, {prompt}, {options}, \"color_named\"{});", scene.settings(None))
    }
}

/// A card that answers a penalty leaves it to that rule to say where it goes.
pub fn has_a_penalty_to_aim(scene: &Referents) -> Vec<String> {
    let is_its_own = format!("game.penalty.count == game.penalty_of({})", scene.card);
    ["game.penalty != ()".to_owned()].into_iter().chain(scene.is_after_a_play.then_some(is_its_own)).collect()
}

/// A last card wins, unless it says in so many words that its own player draws.
fn unless_it_undoes_the_win(deed: &Deed, people: &PlayersCode) -> Option<String> {
    match (deed, people) {
        (Deed::Draws(_) | Deed::DrawsUntil(_) | Deed::Penalty(_), PlayersCode::Several(list))
            if !list.starts_with("game.opponents") =>
        {
            Some("!(play.last && player == play.player)".to_owned())
        }
        (
            Deed::Gives(..)
            | Deed::Takes(..)
            | Deed::Picks(..)
            | Deed::Discards(..)
            | Deed::Mixes(Mixed::Hands),
            _,
        ) => Some("!play.last".to_owned()),
        _ => None,
    }
}
