//! A game, or a position of it, written as the commands of a `.wc` test.

use std::path::Path;
use std::rc::Rc;

use super::arrangement::arranging_command;
use super::pinned_deal::{
    arrangements, both_sides, laid_out, looks_at_the_pile, pinned_plan, top_first, uses_chance,
};
use crate::engine::{
    Arrangement, Card, Catalog, Choice, Color, EventKind, Game, PileRest, Player, Side, Stakes, Value,
    Wanted, Zone,
};
use crate::files::Files;
use crate::session::timeline::{Change, Moment, Position, Setup, StoredPosition, Timeline, default_names};
use crate::text::{Problem, Result, one_line};
use crate::view::{Perspective, quote, shared_result, status_words, value_json};

#[derive(Default)]
pub struct Recording {
    pub commands: Vec<String>,
    /// What arranging had to leave out.
    pub lost: Vec<String>,
}

impl Recording {
    /// The game from its start, or from the last position that its moves would not lead to.
    pub fn of_game(timeline: &Timeline) -> Result<Self> {
        let moments = timeline.moments_to(timeline.present());
        let Some(pinned) = moments.iter().rfind(|moment| moment.is_pinned) else {
            return Ok(Self { commands: timeline.commands_after(0), lost: Vec::new() });
        };
        let mut commands =
            pinned.checkpoint.iter().map(|it| position_command(it)).collect::<Result<Vec<_>>>()?;
        commands.extend(timeline.commands_after(pinned.number));
        Ok(Self { commands, lost: Vec::new() })
    }

    /// The same game with the cards of each deal arranged, so that it does not rest on the shuffle.
    pub fn with_deals_arranged(timeline: &Timeline) -> Result<Self> {
        let (line, moments) = (timeline.line_to(timeline.present()), timeline.moments_to(timeline.present()));
        let start = moments.iter().rposition(|moment| moment.is_pinned).unwrap_or(0);
        let mut position = timeline.position_at(line[start])?;
        let (setup, mut commands) = (Rc::clone(&position.setup), Vec::new());
        let rules = setup.rules()?;
        if position.game.is_some() {
            commands.push(position_command(&position)?);
        }
        // What is arranged between two rounds belongs to the next deal.
        let mut planned = Vec::new();
        for stretch in moments[start + 1..].chunk_by(|_, next| !matches!(next.change, Change::Deal)) {
            let is_dealt = matches!(stretch[0].change, Change::Deal);
            let (asked, fresh) = (Rc::clone(&position.plan), || {
                Game::new(rules.catalog(), Rc::clone(&setup.names), setup.seed)
            });
            let table = match is_dealt {
                true => Some(laid_out(&position.game.clone().unwrap_or_else(fresh), rules, &asked)?),
                false => position.round().cloned(),
            };
            let round = PlayedStretch::of(stretch, &mut position, table.as_ref())?;
            let needs_whole_pile = round.untouched == 0 || looks_at_the_pile(rules);
            match table {
                Some(table) if is_dealt => {
                    let mut plan = pinned_plan(&table, &asked);
                    if !needs_whole_pile {
                        plan.pile.truncate(plan.pile.len() - round.untouched);
                        plan.pile_rest = PileRest::Kept;
                    }
                    plan.chance.take_if(|_| !round.has_reshuffled && !uses_chance(rules));
                    for arrangement in arrangements(&plan) {
                        commands.push(arranging_command(&arrangement, &setup)?);
                    }
                }
                Some(table) if needs_whole_pile => {
                    let pile =
                        Arrangement::Pile { cards: top_first(&table, Zone::Pile), rest: PileRest::Aside };
                    commands.push(arranging_command(&pile, &setup)?);
                }
                _ => {}
            }
            commands.extend(round.commands);
            planned = round.planned;
        }
        commands.extend(planned);
        Ok(Self { commands, lost: Vec::new() })
    }

    /// The position as it is, in one command.
    pub fn exactly(position: &Position) -> Result<Self> {
        Ok(Self { commands: vec![position_command(position)?], lost: Vec::new() })
    }

    /// Arranges the start of a turn, at least `lead` moves back, and plays on to the present.
    pub fn of_position(timeline: &Timeline, lead: usize) -> Result<Self> {
        const MAX_MOVES_BACK: usize = 500;
        let line = timeline.line_to(timeline.present());
        let pinned = line.iter().rposition(|&node| timeline.moment(node).is_pinned).unwrap_or(0);
        for (number, &node) in line.iter().enumerate().skip(pinned).rev().skip(lead).take(MAX_MOVES_BACK) {
            let position = timeline.position_at(node)?;
            if let Some(game) = position.round()
                && !game.is_mid_turn()
                && game.offers().is_empty()
            {
                let mut recording = Self::default();
                recording.arrange(&position.setup, game)?;
                recording.commands.extend(timeline.commands_after(number));
                return Ok(recording);
            }
        }
        Err(Problem::illegal("no turn of this game has begun cleanly yet"))
    }

    /// The whole test, for a file in `folder`. `end` is the position that it comes to.
    pub fn text(
        &self,
        about: &[String],
        end: &Position,
        files: &Rc<dyn Files>,
        folder: &Path,
    ) -> Result<String> {
        let setup = &end.setup;
        let mut lines: Vec<String> = about.iter().map(|line| format!("# {}", one_line(line))).collect();
        lines.extend([
            format!("deck {}", setup.rules()?.spec_for(files, &setup.folder, folder)),
            format!("players {}", players(setup)),
            format!("seed {}", setup.seed),
        ]);
        lines.extend_from_slice(&self.commands);
        lines.extend(expectations(end)?);
        Ok(lines.join("\n") + "\n")
    }

    fn arrange(&mut self, setup: &Setup, game: &Game) -> Result<()> {
        let catalog = setup.catalog()?;
        for arrangement in plan_for(game, catalog) {
            self.commands.push(arranging_command(&arrangement, setup)?);
        }
        self.commands.push("deal".to_owned());
        let literal = |player: Player| format!("{:?}", game.name(player));
        if !game.seats().is_sorted() {
            let seats: Vec<String> = game.seats().iter().copied().map(literal).collect();
            self.commands.push(format!("eval game.set_seats([{}])", seats.join(", ")));
        }
        for &player in game.places() {
            self.commands.push(format!("eval game.finish({})", literal(player)));
        }
        for player in game.players().filter(|&player| is_knocked_out(game, player)) {
            self.commands.push(format!("eval game.knock_out({})", literal(player)));
        }
        if game.side() == Side::Back {
            self.commands.push("eval game.turn_over()".to_owned());
            // Turning over shows whichever card the shuffle left at their bottom.
            self.lost.push("the order of the discards".to_owned());
        }
        if let Some(top) = game.top() {
            let top = top_card(catalog, both_sides(game, top), game.color());
            let lacks_colour =
                lays_all_discards(game, catalog) && matches!(top, Arrangement::Top(_, Some(_)));
            if game.side() == Side::Back || lacks_colour {
                self.commands.push(arranging_command(&top, setup)?);
            }
        }
        for player in game.players().filter(|&player| game.is_blind(player)) {
            self.commands.push(format!("eval game.hide_hand({}, true)", literal(player)));
        }
        self.set_statuses(Perspective { game, catalog, viewer: None });
        let mut in_zones = game.declared_zones().flat_map(|zone| game.cards_in(zone));
        if game.side() == Side::Back && in_zones.any(|&card| game.color_named_for(card).is_some()) {
            self.lost.push("the colours of the piles".to_owned());
        }
        if !catalog.combinations.is_empty() && game.last_play().is_some() {
            self.lost.push("the last play".to_owned());
        }
        if game.stored().next().is_some() {
            self.lost.push("the cards that are put aside".to_owned());
        }
        self.set_memory(game, catalog);
        Ok(())
    }

    /// All are set, since a mod may have changed any of them in the deal.
    fn set_statuses(&mut self, perspective: Perspective<'_>) {
        let Perspective { game, catalog, .. } = perspective;
        for status in perspective.statuses() {
            let name = &catalog.status(status.0).name;
            let value = script_literal(game.status(status)).unwrap_or_default();
            let owner = status.1.map(|owner| format!(", {:?}", game.name(owner))).unwrap_or_default();
            self.commands.push(format!("eval game.set_status({name:?}, {value}{owner})"));
        }
    }

    fn set_memory(&mut self, game: &Game, catalog: &Catalog) {
        for (index, (slot, value)) in catalog.memory.iter().zip(game.memory()).enumerate() {
            if slot.initial == *value {
                continue;
            }
            // `eval` reaches the first memory of a name.
            let is_shadowed = catalog.memory[..index].iter().any(|earlier| earlier.name == slot.name);
            match script_literal(value) {
                Some(literal) if !is_shadowed => {
                    self.commands.push(format!("eval game.memory.{} = {literal}", slot.name))
                }
                _ => self.lost.push(format!("the memory `{}`", slot.name)),
            }
        }
    }
}

/// The moments from one deal to the next.
#[derive(Default)]
struct PlayedStretch {
    commands: Vec<String>,
    /// The arrangements for the next deal.
    planned: Vec<String>,
    /// How many cards at the bottom of the draw pile stayed where they were.
    untouched: usize,
    has_reshuffled: bool,
}

impl PlayedStretch {
    /// Takes `position` through the moments. `table` is what they start from.
    fn of(moments: &[&Moment], position: &mut Position, table: Option<&Game>) -> Result<Self> {
        let pile = table.map_or(&[][..], Game::pile);
        let mut stretch = Self { untouched: pile.len(), ..Self::default() };
        for moment in moments {
            let is_planned = matches!(moment.change, Change::Arrange(_)) && position.round().is_none();
            (if is_planned { &mut stretch.planned } else { &mut stretch.commands })
                .push(moment.command.to_string());
            let events = position.apply(&moment.change)?.events;
            stretch.has_reshuffled |= events.iter().any(|event| event.kind == EventKind::Reshuffled);
            let now = position.game.as_ref().map_or(&[][..], Game::pile);
            let same = pile.iter().zip(now).take_while(|(one, other)| one == other).count();
            stretch.untouched = stretch.untouched.min(same);
        }
        Ok(stretch)
    }
}

/// The `/` keeps it a command whatever a mod's actions are called.
pub fn position_command(position: &Position) -> Result<String> {
    let json = serde_json::to_string(&StoredPosition::of(position)?);
    Ok(format!("/position {}", json.map_err(|error| Problem::load(error.to_string()))?))
}

fn players(setup: &Setup) -> String {
    if setup.names == default_names(setup.names.len()) {
        return setup.names.len().to_string();
    }
    setup.names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(" ")
}

fn is_knocked_out(game: &Game, player: Player) -> bool {
    game.out().contains(player) && !game.places().contains(&player)
}

/// With no opening card, the discards are more than cards for a reshuffle.
fn lays_all_discards(game: &Game, catalog: &Catalog) -> bool {
    !catalog.format.opening_card || game.top().is_none()
}

/// The colour is named only where the card does not give it.
fn top_card(catalog: &Catalog, card: Wanted, color: Option<Color>) -> Arrangement {
    let info = catalog.face(card.face);
    Arrangement::Top(card, if info.wild || info.color != color { color } else { None })
}

/// A deal is always front side up, so a turned table is laid out backwards, to be turned afterwards.
fn plan_for(game: &Game, catalog: &Catalog) -> Vec<Arrangement> {
    let is_turned = game.side() == Side::Back;
    let as_dealt = |&card: &Card| both_sides(game, if is_turned { card.turned_over() } else { card });
    let mut plan = Vec::new();
    let is_arranged = |player: &Player| {
        !game.hand(*player).is_empty() || !is_knocked_out(game, *player) || catalog.format.deals_all
    };
    for player in game.players().filter(is_arranged) {
        plan.push(Arrangement::Hand(player, game.hand(player).iter().map(as_dealt).collect()));
    }
    let whole = |zone: Zone| {
        let laid = |(card, lying): (&Card, Wanted)| {
            // Turning the table over forgets the colours.
            Wanted { covers: lying.covers, color: lying.color.filter(|_| !is_turned), ..as_dealt(card) }
        };
        Arrangement::Zone(
            zone,
            game.cards_in(zone).iter().rev().zip(top_first(game, zone)).map(laid).collect(),
        )
    };
    let is_in_match = |zone: &Zone| zone.owner().is_none_or(|owner| !game.eliminated().contains(owner));
    plan.extend(game.declared_zones().filter(is_in_match).map(whole));
    if lays_all_discards(game, catalog) {
        plan.push(whole(Zone::Discard));
    } else if let Some(top) = game.discard().last() {
        let any_color = catalog.color_choices[0]
            .iter()
            .find_map(|choice| if let Choice::Color(color) = choice { Some(*color) } else { None });
        plan.push(top_card(catalog, as_dealt(top), if is_turned { any_color } else { game.color() }));
    }
    let mut pile: Vec<Wanted> = game.pile().iter().map(as_dealt).collect();
    if !is_turned {
        pile.reverse();
    }
    plan.push(Arrangement::Pile { cards: pile, rest: PileRest::Discarded });
    plan.extend([
        Arrangement::Dealer(game.dealer()),
        Arrangement::Turn(game.turn()),
        Arrangement::Direction(game.direction()),
    ]);
    for player in game.players().filter(|player| game.scores()[player.index()] != 0) {
        plan.push(Arrangement::Score(player, game.scores()[player.index()]));
    }
    plan
}

/// A value as Rhai would write it; `None` if there is a card in it.
fn script_literal(value: &Value) -> Option<String> {
    let text = |text: &str| serde_json::Value::from(text).to_string();
    Some(match value {
        Value::Nothing => "()".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(words) => text(words),
        Value::Card(_) | Value::Handle(_) | Value::Foreign(_) => return None,
        Value::List(items) => {
            format!("[{}]", items.iter().map(script_literal).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Map(entries) => {
            let entry = |(key, value): &(std::rc::Rc<str>, Value)| {
                Some(format!("{}: {}", text(key), script_literal(value)?))
            };
            format!("#{{{}}}", entries.iter().map(entry).collect::<Option<Vec<_>>>()?.join(", "))
        }
    })
}

/// What a recorded test checks at its end.
fn expectations(position: &Position) -> Result<Vec<String>> {
    let game = position.game()?;
    let name = |player: Option<_>| quote(player.map_or("none", |player| game.name(player)));
    let mut lines: Vec<String> = game
        .active()
        .map(|player| format!("expect hand {} {}", name(Some(player)), game.hand(player).len()))
        .collect();
    let perspective = position.perspective(None)?;
    let has_a_loser = perspective.catalog.format.outcome == Stakes::Loser;
    for zone in game.declared_zones() {
        let label = quote(&perspective.zone_label(zone));
        lines.push(format!("expect zone {label} {}", game.cards_in(zone).len()));
        if let Some(color) = game.cards_in(zone).last().and_then(|&top| perspective.color_named_for(top)) {
            lines.push(format!("expect color {} on {label}", quote(color)));
        }
    }
    for status in perspective.statuses() {
        let value = match value_json(game.status(status)) {
            serde_json::Value::Null => "none".to_owned(),
            serde_json::Value::String(text) => quote(&text),
            serde_json::Value::Array(_) => {
                quote(status_words(game.status(status), &str::to_owned).as_deref().unwrap_or("none"))
            }
            other => other.to_string(),
        };
        lines.push(format!("expect status {} {value}", quote(&perspective.status_label(status))));
    }
    for (index, &player) in game.places().iter().enumerate() {
        lines.push(format!("expect place {} {}", name(Some(player)), index + 1));
    }
    lines.push(match (game.awaited(), game.result()) {
        (Some(awaited), _) => format!("expect turn {}", name(Some(awaited))),
        (_, result) if let Some(word) = shared_result(result) => format!("expect together {word}"),
        (_, result) if result.loser().is_some() || result.winner().is_none() && has_a_loser => {
            format!("expect loser {}", name(result.loser()))
        }
        (_, result) => format!("expect winner {}", name(result.winner())),
    });
    Ok(lines)
}
