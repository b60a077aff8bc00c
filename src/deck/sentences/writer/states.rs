//! What holds always or for a while, in Rhai.
//!
//! A state that something sets off keeps its players in a status, which also puts its words on the table.

use super::ModWriter;
use super::cards::CardCode;
use super::events::Referents;
use super::people::PlayersCode;
use super::script::{all_of, function, guarded, quoted, said};
use super::wording::{Teller, as_duty};
use crate::deck::sentences::rule::{Adjustment, CardKinds, Clause, Deed, Length, Standing, Verb, When, Who};
use crate::engine::Hook;
use crate::language::{msg, tr};

/// Whom a state holds for.
#[derive(Clone, Copy)]
enum Bound<'a> {
    /// Those in this status.
    Listed(&'a str),
    /// Whoever fits the step at the time.
    Standing(&'a Clause),
}

impl ModWriter<'_> {
    pub(super) fn write_standing(&mut self, step: &Clause) {
        let Verb::State(state, _) = &step.verb else { return };
        if !matches!(state, Standing::Must(..) | Standing::PlaysBlind) {
            return self.write_state(state, Bound::Standing(step));
        }
        let status = self.status_for(state, true);
        let players = match self.holds_for(Bound::Standing(step), "player") {
            conditions if conditions.is_empty() => "game.players".to_owned(),
            conditions => format!("game.players.filter(|player| {})", all_of(&conditions)),
        };
        let refresh = self.text.fresh_name("refresh");
        self.text.define(function(&refresh, "", &format!("game.set_status({status}, {players});")));
        for hook in [Hook::OnRoundStart, Hook::OnTurnEnd, Hook::OnTurnStart] {
            self.text.add_to(hook, format!("{refresh}(game);"));
        }
        self.write_state(state, Bound::Listed(&status));
    }

    /// The code that starts it for those of `people` who meet the conditions.
    pub(super) fn start_state(
        &mut self,
        step: &Clause,
        state: &Standing,
        length: Option<&Length>,
        people: &PlayersCode,
        conditions: Vec<String>,
    ) -> String {
        let player = people.name("player");
        match (state, &step.when, length) {
            (Standing::IsSpared, When::HitBy(_), None) => {
                let cancel = format!("if game.penalty?.player == {player} {{ game.cancel_penalty(); }}");
                return people.each("player", &conditions, &cancel);
            }
            (Standing::Must(duty, _), When::Won, _) => {
                let words = said(msg!("${player} must ${duty}.", player, duty = quoted(&as_duty(duty))));
                return people.each("player", &conditions, &format!("game.say({words});"));
            }
            _ => {}
        }
        let status = self.status_for(state, false);
        let (mut start, may_start) = self.write_ending(length.unwrap_or(&Length::NextTurn), &status);
        match (state, length) {
            (Standing::Must(duty, price), None) => self.write_charge(duty, price, &status, true),
            _ => self.write_state(state, Bound::Listed(&status)),
        }
        start +=
            &format!("game.set_status({status}, game.status({status}).filter(|it| it !in bound) + bound);");
        let start = guarded(
            &[Some("!bound.is_empty()".to_owned()), may_start].into_iter().flatten().collect::<Vec<_>>(),
            &start,
        );
        match people {
            _ if conditions.is_empty() => format!("let bound = {};\n{start}", people.list()),
            PlayersCode::One(_) => {
                people.each("player", &conditions, &format!("let bound = [{player}];\n{start}"))
            }
            PlayersCode::Several(list) => {
                format!("let bound = {list}.filter(|player| {});\n{start}", all_of(&conditions))
            }
        }
    }

    /// Declares the status that lists its players under its words, and gives its name in quotes.
    fn status_for(&mut self, state: &Standing, is_quiet: bool) -> String {
        let status = quoted(&self.text.fresh_name(&format!("{}-holds", self.name)));
        // A title is plain text with no gaps, so it has the numbers as the options give them.
        let teller = Teller::new(self.rule, self.deck, self.language);
        let mut title =
            quoted(&teller.with_gaps_as(&teller.table_words(state), |it| format!("\0{}\0", it.name)));
        for option in &self.rule.options {
            title = title.replace(
                &format!("\0{}\0", option.name),
                &format!("\" + {} + \"", option.name.to_uppercase()),
            );
        }
        let quiet = if is_quiet { ", quiet: true" } else { "" };
        self.text.declare(format!("status({status}, [], #{{ title: {title}{quiet} }});"));
        status
    }

    /// Gives the lines that start its clock, and any condition on its starting.
    fn write_ending(&mut self, length: &Length, status: &str) -> (String, Option<String>) {
        let (is_on, end) =
            (format!("!game.status({status}).is_empty()"), format!("game.set_status({status}, []);"));
        let mut memory = |name: &str, first: &str| {
            let name = self.text.fresh_name(name);
            self.text.declare(format!("memory(\"{name}\", {first});"));
            format!("game.memory.{name}")
        };
        let (since, is_over, end) = match length {
            Length::Round => return (String::new(), None),
            Length::Until(cards) => {
                let ended = memory("has_just_ended", "false");
                let base = if cards.marks().any(|mark| mark.compares()) {
                    self.card_before()
                } else {
                    CardCode::top()
                };
                let fits = self.fits(cards, &CardCode::of("play.card"), &base);
                let ends = all_of(&[is_on].into_iter().chain(fits).collect::<Vec<_>>());
                self.text.start_with(Hook::OnPlay, format!("{ended} = {ends};\nif {ended} {{ {end} }}"));
                self.text.add_to(Hook::OnTurnEnd, format!("{ended} = false;"));
                return (String::new(), Some(format!("!{ended}")));
            }
            Length::Turns(turns) => {
                let since = memory("since", "0");
                (since.clone(), format!("game.turn_count >= {since} + {}", turns.code()), end)
            }
            Length::NextTurn => {
                let since = memory("since", "0");
                let rest = format!("game.status({status}).filter(|it| it != turn.player)");
                (
                    since.clone(),
                    format!("game.turn_count > {since}"),
                    format!("game.set_status({status}, {rest});"),
                )
            }
        };
        self.text.start_with(Hook::OnTurnEnd, guarded(&[is_over], &end));
        (format!("{since} = game.turn_count;\n"), None)
    }

    fn holds_for(&mut self, bound: Bound<'_>, player: &str) -> Vec<String> {
        let step = match bound {
            Bound::Listed(status) => return vec![format!("{player} in game.status({status})")],
            Bound::Standing(step) => step,
        };
        let scene = Referents::of(player, "()");
        let mut conditions = match &step.who {
            Who::You | Who::Everyone => Vec::new(),
            who => match self.people(who, player, &scene) {
                PlayersCode::One(one) => vec![format!("{player} == {one}")],
                PlayersCode::Several(list) => vec![format!("{player} in {list}")],
            },
        };
        for tests in [&self.rule.tests, &step.tests] {
            conditions.extend(self.conditions(tests, player, &scene));
        }
        conditions
    }

    /// The conditions under which it holds for `play`, of `card` on `under`.
    fn covers_play(
        &mut self,
        bound: Bound<'_>,
        cards: [&CardKinds; 2],
        card: &str,
        under: &CardCode,
    ) -> Vec<String> {
        let mut conditions = self.holds_for(bound, "play.player");
        let card = CardCode::of(card);
        conditions.extend(self.fits(cards[0], &card, under));
        conditions.extend(self.is_there_and_fits(cards[1], under, &card));
        conditions
    }

    fn write_state(&mut self, state: &Standing, bound: Bound<'_>) {
        let (top, allow) = (CardCode::top(), "return true;".to_owned());
        let (hook, conditions, code) = match (state, bound) {
            (Standing::Must(duty, price), Bound::Listed(status)) => {
                return self.write_charge(duty, price, status, false);
            }
            (Standing::Must(..), _) => return,
            (Standing::PlaysBlind, _) => return self.write_blindness(bound),
            (Standing::MayAnswer(answer, to, victim), _) => {
                return self.write_answer([answer, to], victim.as_ref(), bound);
            }
            (Standing::MayPlay(cards, on), _) => {
                (Hook::AllowMismatch, self.covers_play(bound, [cards, on], "play.card", &top), allow)
            }
            (Standing::MayNotPlay(cards, on), _) => {
                let reason = quoted(&Teller::new(self.rule, self.deck, self.language).refusal(cards, on));
                (
                    Hook::ForbidPlay,
                    self.covers_play(bound, [cards, on], "play.card", &top),
                    format!("return {reason};"),
                )
            }
            (Standing::MayAdd(cards, on), _) => {
                self.text.start_with(Hook::AllowWholePlay, "if play.cards.len() == 1 { return; }");
                let before = CardCode::of("play.cards[-2]");
                (Hook::AllowWholePlay, self.covers_play(bound, [cards, on], "play.cards[-1]", &before), allow)
            }
            (Standing::MayJumpIn(cards), _) => {
                let mut conditions = self.holds_for(bound, "play.player");
                conditions.extend(self.fits(cards, &CardCode::of("play.card"), &top));
                (Hook::AllowOutOfTurn, conditions, allow)
            }
            (Standing::IsSpared, _) => {
                self.text.require("penalties");
                (
                    Hook::OnPenalty,
                    self.holds_for(bound, "penalty.player"),
                    "return game.cancel_penalty();".to_owned(),
                )
            }
            (Standing::ShowsHand, _) => (Hook::ShowsHand, self.holds_for(bound, "hand.player"), allow),
            (Standing::IsDealt(change), _) => {
                (Hook::ChangeDeal, self.holds_for(bound, "deal.player"), changed("count", change))
            }
            (Standing::DrawsPerTurn(change), _) => {
                self.text.require("drawing");
                let conditions =
                    [vec!["draw.reason == \"turn\"".to_owned()], self.holds_for(bound, "draw.player")];
                (Hook::ChangeDraw, conditions.concat(), changed("count", change))
            }
            (Standing::Pays(change), _) => {
                self.text.require("penalties");
                (Hook::ChangePenalty, self.holds_for(bound, "penalty.player"), changed("count", change))
            }
            (Standing::Counts(change, of), _) => {
                let mut conditions = self.holds_for(bound, "score.player");
                conditions.extend(self.fits(of, &CardCode::of("score.card"), &top));
                (Hook::OnScore, conditions, changed("points", change))
            }
        };
        if matches!(hook, Hook::AllowMismatch | Hook::AllowWholePlay | Hook::AllowOutOfTurn) {
            self.text.require("discard-pile");
        }
        self.text.add_to(hook, guarded(&conditions, &code));
    }

    fn write_blindness(&mut self, bound: Bound<'_>) {
        let (is_blind, cover) =
            (all_of(&self.holds_for(bound, "player")), self.text.fresh_name("cover_hands"));
        let body = format!("for player in game.players {{ game.hide_hand(player, {is_blind}); }}");
        self.text.define(function(&cover, "", &body));
        self.text.end_with(Hook::OnTurnStart, format!("{cover}(game);"));
    }

    /// The answer need not match the top card.
    fn write_answer(&mut self, cards: [&CardKinds; 2], victim: Option<&Who>, bound: Bound<'_>) {
        self.text.require("penalties");
        let [test, memory] = ["is_answer", "answered"].map(|name| self.text.fresh_name(name));
        let mut conditions = vec!["game.penalty != ()".to_owned()];
        conditions.extend(self.covers_play(
            bound,
            cards,
            "play.card",
            &CardCode { card: "game.penalty.card".to_owned(), color: "game.color".to_owned() },
        ));
        self.text.define(function(&test, "play", &all_of(&conditions)));
        for hook in [Hook::AllowResponse, Hook::AllowMismatch] {
            self.text.add_to(hook, format!("if {test}(game, play) {{ return true; }}"));
        }
        if victim == Some(&Who::Next) {
            return;
        }
        let penalty = format!("game.memory.{memory}");
        self.text.declare(format!("memory(\"{memory}\", ());"));
        let noted = "#{ from: game.penalty.from }";
        self.text.add_to(Hook::BeforePlay, format!("{penalty} = if {test}(game, play) {{ {noted} }};"));
        let scene = Referents { penalty: penalty.clone(), ..Referents::of("play.player", "play.card") };
        let code = self.after_questions(victim.as_slice(), &scene, &mut |writer, scene| {
            let Some(victim) = victim else { return "game.cancel_penalty();".to_owned() };
            let people = writer.people(victim, &scene.player, scene);
            people.first("player", &[], &format!("game.send_penalty({});", people.name("player")))
        });
        self.text.add_to(
            Hook::OnPlay,
            guarded(&[format!("{penalty} != ()"), "game.penalty != ()".to_owned()], &code),
        );
    }

    /// An action by which a person says that a player has slipped. A task that is set once is paid for once.
    fn write_charge(&mut self, duty: &str, price: &[Deed], status: &str, is_a_task: bool) {
        let name = msg!("${rule} slip").key.replace("${rule} ", &format!("{}-", self.name));
        let action = quoted(&self.text.fresh_name(&name));
        let [accuse, is_idle, judge, pay] =
            ["accuse", "is_no_slip", "count_votes", "pay_for_slip"].map(|name| self.text.fresh_name(name));
        let told = Teller::new(self.rule, self.deck, self.language).duty(duty);
        let help =
            quoted(&tr!(self.language, "Name a player who should {duty}, and has slipped.", duty = told));
        let says = said(msg!("calls a slip by"));
        let [is_not_bound, is_busy] =
            [msg!("the rule does not hold for that player now"), msg!("another slip is being voted on")]
                .map(said);
        self.text.declare("memory(\"accused\", ());");
        self.text.declare(format!(
            "action({action}, \"{accuse}\", {help},
                #{{ when: \"anytime\", takes: \"player\", forbid: \"{is_idle}\", bots: false, says: {says} }});"
        ));
        let guard = format!(
            "if act.choice !in game.status({status}) {{ return {is_not_bound}; }}
            if game.memory.accused != () {{ {is_busy} }}"
        );
        let prompt = said(msg!(
            "Did ${player} slip? They must ${duty}.",
            player = "act.choice",
            duty = quoted(&as_duty(duty))
        ));
        let accusation = format!(
            "if act.choice == act.player {{ return {pay}(game, act.player); }}
            game.memory.accused = act.choice;
            let prompt = {prompt};
            game.ask_all(game.opponents(act.player), prompt, [\"no\", \"yes\"], \"{judge}\", #{{ before_win: true }});"
        );
        let verdict = format!(
            "let accused = game.memory.accused;
            game.memory.accused = ();
            // Whoever called the slip has voted yes by that.
            let votes = answers.choices.values() + [\"yes\"];
            let is_agreed = votes.filter(|vote| vote == \"yes\").len() * 2 > votes.len();
            if is_agreed || answers.choices[accused] == \"yes\" {{ {pay}(game, accused); }}"
        );
        self.text.define(function(&is_idle, "act", &guard));
        self.text.define(function(&accuse, "act", &accusation));
        self.text.define(function(&judge, "answers", &verdict));
        let people: Vec<&Who> = price.iter().flat_map(Deed::people).collect();
        let mut payment =
            self.after_questions(&people, &Referents::within_a_turn("payer", "()"), &mut |writer, scene| {
                let payer = PlayersCode::One(scene.player.clone());
                price
                    .iter()
                    .map(|deed| writer.deed(deed, &payer, Vec::new(), scene))
                    .collect::<Vec<_>>()
                    .join("\n")
            });
        if is_a_task {
            payment.insert_str(
                0,
                &format!("game.set_status({status}, game.status({status}).filter(|it| it != payer));\n"),
            );
        }
        self.text.define(function(&pay, "payer", &payment));
    }
}

fn changed(variable: &str, change: &Adjustment) -> String {
    match change {
        Adjustment::To(number) => format!("{variable} = {};", number.code()),
        Adjustment::More(number) => format!("{variable} += {};", number.code()),
        Adjustment::Fewer(number) => format!("{variable} = max({variable} - {}, 0);", number.code()),
        Adjustment::Times(number) => format!("{variable} *= {};", number.code()),
        Adjustment::AtMost(number) => format!("{variable} = min({variable}, {});", number.code()),
    }
}
