//! Whom a sentence means, and its conditions, in Rhai.

use std::cmp::Ordering;

use super::cards::CardCode;
use super::events::Referents;
use super::script::{all_of, block, function, guarded, quoted, said};
use super::{ModWriter, helpers, slug};
use crate::deck::sentences::rule::{Circumstance, Number, Test, Threshold, Who};
use crate::engine::Hook;
use crate::language::msg;

pub enum PlayersCode {
    One(String),
    Several(String),
}

impl PlayersCode {
    pub fn list(&self) -> String {
        match self {
            Self::One(player) => format!("[{player}]"),
            Self::Several(list) => list.clone(),
        }
    }

    /// What the code of [`Self::each`] calls the player.
    pub fn name<'a>(&'a self, variable: &'a str) -> &'a str {
        match self {
            Self::One(player) if !player.contains('(') => player,
            _ => variable,
        }
    }

    /// Runs `body` for each who meets the conditions.
    pub fn each(&self, variable: &str, conditions: &[String], body: &str) -> String {
        let body = guarded(conditions, body);
        match self {
            Self::One(player) if self.name(variable) == player => body,
            Self::One(player) => format!("let {variable} = {player};\n{body}"),
            Self::Several(list) => block(&format!("for {variable} in {list}"), &body),
        }
    }

    /// The same, for only the first of them.
    pub fn first(&self, variable: &str, conditions: &[String], body: &str) -> String {
        match self {
            Self::One(_) => self.each(variable, conditions, body),
            Self::Several(_) => self.each(variable, conditions, &format!("{body}\nbreak;")),
        }
    }
}

impl ModWriter<'_> {
    /// Neighbours and "others" are those of `origin`.
    pub(super) fn people(&mut self, who: &Who, origin: &str, scene: &Referents) -> PlayersCode {
        use PlayersCode::{One, Several};
        let still_in = |player: &str| Several(format!("game.players.filter(|it| it == {player})"));
        match who {
            Who::You => One(scene.player.clone()),
            Who::Next => One(format!("game.next_player({origin})")),
            Who::Previous => One(format!("game.previous_player({origin})")),
            Who::Left(seats) => self.seated(origin, "", seats.as_ref()),
            Who::Right(seats) => self.seated(origin, "-", seats.as_ref()),
            Who::Everyone => Several("game.players".to_owned()),
            Who::Others => Several(format!("game.opponents({origin})")),
            Who::Chosen => One(scene.chosen.clone()),
            Who::Random => One(format!("game.pick(game.opponents({origin})) ?? {origin}")),
            Who::Slowest => One("race.last".to_owned()),
            Who::Voted => Several(scene.voted.clone()),
            Who::FewestCards => self.extreme("fewest_cards", "hand_size", "<="),
            Who::MostCards => self.extreme("most_cards", "hand_size", ">="),
            Who::HighestScore => self.extreme("highest_score", "score", ">="),
            Who::LowestScore => self.extreme("lowest_score", "score", "<="),
            Who::Dealer => One("game.dealer".to_owned()),
            Who::Sender => still_in(&format!("{}.from", scene.penalty)),
            Who::Winner => {
                self.text.declare("match_memory(\"winner\", ());");
                self.text.start_with(Hook::OnRoundEnd, "game.memory.winner = round.winner;");
                still_in("game.memory.winner")
            }
            Who::Person(name) => {
                Several(format!("game.players.filter(|it| game.status({}, it))", self.person(name)))
            }
        }
    }

    fn seated(&mut self, origin: &str, sign: &str, seats: Option<&Number>) -> PlayersCode {
        self.text.define(helpers::SEATED);
        PlayersCode::One(format!(
            "seated(game, {origin}, {sign}{})",
            seats.map_or("1".to_owned(), Number::code)
        ))
    }

    fn extreme(&mut self, name: &str, measure: &str, relation: &str) -> PlayersCode {
        self.text.define(helpers::extreme(name, measure, relation));
        PlayersCode::Several(format!("{name}(game)"))
    }

    /// The status that marks a person for the match. Seats can have any names, so the table is asked,
    /// unless one has this one. Mods share the status, and so only one of them asks.
    fn person(&mut self, name: &str) -> String {
        let [is, asked] = ["is", "asked"].map(|start| quoted(&slug(&format!("{start} {name}"))));
        let settings = format!("owner: \"player\", lasts: \"match\", title: {}", quoted(name));
        let declaration = format!("status({is}, false, #{{ {settings} }});");
        if self.text.has_declared(&format!("status({is},")) {
            return is;
        }
        self.text.declare(declaration);
        self.text
            .declare(format!("status({asked}, false, #{{ secret: true, quiet: true, lasts: \"match\" }});"));
        let [find, mark] = ["find_person", "mark_person"].map(|name| self.text.fresh_name(name));
        let (prompt, lower) =
            (said(msg!("Who is ${name}?", name = quoted(name))), quoted(&name.to_lowercase()));
        let search = format!(
            "game.set_status({asked}, true);
            let named = game.players.find(|player| player.to_lower() == {lower});
            if named != () {{ return game.set_status({is}, true, named); }}
            game.ask_anyone(game.players, {prompt}, game.players, \"{mark}\");"
        );
        let marking = format!("if response.choice != () {{ game.set_status({is}, true, response.choice); }}");
        self.text.start_with(Hook::OnRoundSetup, format!("if !game.status({asked}) {{ {find}(game); }}"));
        self.text.define(function(&find, "", &search));
        self.text.define(function(&mark, "response", &marking));
        is
    }

    /// The conditions under which the tests hold for a player.
    pub(super) fn conditions(&mut self, tests: &[Test], player: &str, scene: &Referents) -> Vec<String> {
        let condition = |Test { is_wanted, who, facts }: &Test| {
            let people = who
                .as_ref()
                .map_or(PlayersCode::One(player.to_owned()), |who| self.people(who, &scene.player, scene));
            let about = if let PlayersCode::One(player) = &people { player } else { "other" };
            let facts = all_of(&facts.iter().map(|fact| self.fact(fact, about)).collect::<Vec<_>>());
            let holds = match &people {
                PlayersCode::One(_) => facts,
                PlayersCode::Several(list) => format!("{list}.some(|other| {facts})"),
            };
            if *is_wanted { holds } else { format!("!({holds})") }
        };
        tests.iter().map(condition).collect()
    }

    fn fact(&mut self, fact: &Circumstance, player: &str) -> String {
        let compared = |value: &str, Threshold(ordering, number): &Threshold| {
            let relation = match ordering {
                Ordering::Less => "<=",
                Ordering::Equal => "==",
                Ordering::Greater => ">=",
            };
            format!("{value} {relation} {}", number.code())
        };
        let top = CardCode::top();
        let (cards, it) = match fact {
            Circumstance::HandSize(size) => return compared(&format!("game.hand_size({player})"), size),
            Circumstance::Score(score) => return compared(&format!("game.score({player})"), score),
            Circumstance::Players(count) => return compared("game.players.len()", count),
            Circumstance::Round(round) => return compared("game.round", round),
            Circumstance::Chance(times) => return format!("game.random({}) == 0", times.code()),
            Circumstance::Holds(cards) => {
                let fits = self.fits(cards, &CardCode::of("card"), &top);
                return format!("game.hand({player}).some(|card| {})", all_of(fits.as_slice()));
            }
            Circumstance::Top(cards) => (cards, top.clone()),
            Circumstance::PlayedOn(cards) => (cards, self.card_before()),
        };
        self.is_there_and_fits(cards, &it, &top).unwrap_or_else(|| format!("{} != ()", it.card))
    }
}
