//! Plays as they are typed: their cards, where those come from, and what they go on.

use super::moves::MoveReader;
use super::tokens::{Token, Tokens};
use crate::engine::{Card, Face, Hook, MoveKind, Player, Wanted, Zone};
use crate::language::Language;
use crate::text::{Problem, Result, count, normalize};

impl MoveReader<'_> {
    /// What follows `play`.
    pub(super) fn read_play(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<MoveKind> {
        let pile = self.read_whole_pile(tokens, player)?;
        let named = if pile.is_some() { Vec::new() } else { self.read_cards_of_play(tokens, player)? };
        self.check_no_comma_is_missing(tokens)?;
        let mut from = self.read_source(tokens, player)?;
        let names_target = self.take_preposition(tokens, "on");
        let target = if names_target { self.read_target(tokens, player)? } else { None };
        if from.is_none() {
            from = self.read_source(tokens, player)?;
        }
        let sources = match from {
            Some(zone) => vec![zone],
            None => self.perspective()?.sources(player),
        };
        let cards = pile.map_or_else(|| self.find_together(player, &named, &sources), Ok)?;
        if names_target || self.position.setup.catalog()?.format.plays_on_discards {
            return Ok(MoveKind::play(&cards, target));
        }
        self.only_place_for(player, &cards)
    }

    /// The name of a pile that is played whole stands for its cards.
    fn read_whole_pile(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Option<Vec<Card>>> {
        let (game, mut after) = (self.perspective()?.game, tokens.clone());
        let zone = self.position.setup.read_zone(&mut after, Some(player)).ok();
        let Some(zone) = zone.filter(|&zone| game.is_played_whole(zone)) else { return Ok(None) };
        if game.cards_in(zone).is_empty() {
            return Err(Problem::illegal(format!("`{}` has no cards", game.zone_name(zone))));
        }
        *tokens = after;
        Ok(Some(game.cards_in(zone).to_vec()))
    }

    fn read_cards_of_play(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Vec<Wanted>> {
        let mut likely = self.likely_cards(player)?;
        let mut named = Vec::new();
        loop {
            match self.read_whole_set(tokens, likely.first()) {
                Some(set) => named.extend(set),
                None => named.push(self.read_card(tokens, &likely)?),
            }
            // Only the first card has to match the top one.
            likely.truncate(1);
            // `play wild, blue` and `play red-5, uno` go on with another move, not another card.
            let is_other_move = |word: &Token| {
                self.names_move(&word.text)
                    && !tokens.rest().get(2).is_some_and(|next| !next.is(",") && !self.names_move(&next.text))
            };
            if tokens.rest().get(1).is_none_or(is_other_move) || !tokens.take(",") {
                return Ok(named);
            }
        }
    }

    /// Otherwise the cards before the gap would be played alone, which a limited view may not take back.
    fn check_no_comma_is_missing(&self, tokens: &mut Tokens<'_>) -> Result<()> {
        let setup = &self.position.setup;
        let Some(next) = tokens.peek().map(|token| token.text.clone()) else { return Ok(()) };
        let is_one_card = setup.spellings()?.faces(&normalize(&next)).is_some_and(|faces| faces.len() == 1);
        let catalog = setup.catalog()?;
        let has_combinations = catalog.uses(Hook::AllowWholePlay) || !catalog.combinations.is_empty();
        if !is_one_card || self.names_move(&next) || !has_combinations {
            return Ok(());
        }
        tokens.focus_next();
        Err(Problem::syntax(format!("a comma is missing before `{next}`"))
            .help(format!("commas go between the cards of a play; as an answer, write `choose {next}`")))
    }

    /// `6, 6`, from a player who holds just two different 6s.
    fn read_whole_set(&self, tokens: &mut Tokens<'_>, held: Option<&Vec<Face>>) -> Option<Vec<Wanted>> {
        let (setup, word) = (&self.position.setup, normalize(&tokens.peek()?.text));
        let mut fitting = setup.spellings().ok()?.faces(&word)?.clone();
        fitting.retain(|face| held.is_some_and(|held| held.contains(face)));
        let typed = tokens.rest().split(|token| token.is(","));
        let is_the_word = |part: &&[Token]| match part {
            [only] => normalize(&only.text) == word,
            [first, next, ..] => normalize(&first.text) == word && (next.is("on") || next.is("from")),
            [] => false,
        };
        let repeats = typed.take_while(is_the_word).count();
        if repeats < 2 || repeats != fitting.len() || !setup.catalog().ok()?.has_whole_plays() {
            return None;
        }
        tokens.skip(2 * repeats - 1);
        Some(fitting.into_iter().map(|face| Wanted::new(face, None)).collect())
    }

    /// `on` and `from` are words of a play only in a game with zones, and never at the end of a
    /// line, so an option or an action may have such a name.
    fn take_preposition(&self, tokens: &mut Tokens<'_>, word: &str) -> bool {
        let has_zones = self.position.setup.catalog().is_ok_and(|catalog| !catalog.zones.is_empty());
        let has_object = tokens.rest().get(1).is_some_and(|next| !next.is(","));
        has_zones && (has_object || !self.names_move(word)) && tokens.take(word)
    }

    fn read_source(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Option<Zone>> {
        if !self.take_preposition(tokens, "from") {
            return Ok(None);
        }
        self.read_own_zone(tokens, player).map(Some)
    }

    /// A zone that the player could play from.
    fn read_own_zone(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Zone> {
        if tokens.take("hand") {
            return Ok(Zone::Hand(player));
        }
        let zone = self.position.setup.read_zone(tokens, Some(player))?;
        let perspective = self.perspective()?;
        if perspective.sources(player).contains(&zone) {
            return Ok(zone);
        }
        let (name, zone) = (perspective.game.name(player), perspective.zone_label(zone));
        Err(Problem::illegal(format!("{name} cannot play from `{zone}`")))
    }

    /// The backs of cards in zones lie face down, so only the view of all hands goes by them.
    pub(super) fn find_among(&self, cards: &[Card], wanted: Wanted, taken: &[Card]) -> Option<Card> {
        let game = self.position.game.as_ref()?;
        let back_fits = |card: Card| {
            self.viewer.is_some() || wanted.back.is_none_or(|back| game.face(card.turned_over()) == back)
        };
        cards
            .iter()
            .copied()
            .find(|&card| !taken.contains(&card) && game.face(card) == wanted.face && back_fits(card))
    }

    /// The cards, from the first of the sources that has them all.
    fn find_together(&self, player: Player, named: &[Wanted], sources: &[Zone]) -> Result<Vec<Card>> {
        let (game, mut refusals, mut covered) = (self.perspective()?.game, Vec::new(), None);
        for &source in sources {
            let is_free = |card: &Card| {
                game.cards_in(source)
                    .iter()
                    .position(|it| it == card)
                    .is_some_and(|it| game.is_within_reach(source, it))
            };
            match self.find_in(player, named, source) {
                Ok(cards) if cards.iter().all(is_free) => return Ok(cards),
                Ok(cards) => covered = covered.or(Some(cards)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        if let Some(cards) = covered {
            return Ok(cards);
        }
        let source_of =
            |wanted: &Wanted| sources.iter().find(|&&zone| self.find_in(player, &[*wanted], zone).is_ok());
        let found: Vec<Option<&Zone>> = named.iter().map(source_of).collect();
        if found.iter().all(Option::is_some) && found.iter().any(|source| *source != found[0]) {
            return Err(Problem::illegal("the cards of one play must all come from the same place"));
        }
        Err(refusals.swap_remove(0))
    }

    fn find_in(&self, player: Player, named: &[Wanted], source: Zone) -> Result<Vec<Card>> {
        let perspective = self.perspective()?;
        let (game, mut in_sight) = (perspective.game, perspective.in_sight(player, source));
        let index_of = |card: &Card| game.cards_in(source).iter().position(|other| other == card);
        in_sight.sort_by_cached_key(|card| index_of(card).is_none_or(|it| !game.is_within_reach(source, it)));
        let mut cards = Vec::new();
        for &wanted in named {
            cards.push(match source {
                Zone::Hand(_) => self.held(player, wanted, &cards)?,
                _ => self.find_among(&in_sight, wanted, &cards).ok_or_else(|| {
                    let card = &perspective.catalog.face(wanted.face).name;
                    let zone = perspective.zone_label(source);
                    Problem::illegal(format!("no {card} is to be seen in `{zone}`"))
                })?,
            });
        }
        Ok(cards)
    }

    /// What follows `try`.
    pub(super) fn read_try(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<MoveKind> {
        let perspective = self.perspective()?;
        let name = perspective.game.name(player);
        let is_number = |token: &Token| token.text.parse::<i128>().is_ok();
        let zone = if tokens.peek().is_none_or(is_number) {
            let nothing = || Problem::illegal(format!("{name} has no face-down card to try"));
            perspective.blind_source(player).ok_or_else(nothing)?
        } else {
            self.read_own_zone(tokens, player).map_err(|problem| problem.help("write `try [ZONE] N`"))?
        };
        let number = tokens.number("the card's place", 1, usize::MAX)?;
        let places = perspective.places_as_shown(zone);
        let place = places.get(number - 1).ok_or_else(|| {
            let zone = perspective
                .game
                .zone_info(zone)
                .map_or("hand".to_owned(), |it| it.noun(&Language::default()));
            let cards = count(places.len(), "card");
            Problem::illegal(format!("there is no card {number} to try: {name} has {cards} in their {zone}"))
        })?;
        Ok(MoveKind::Try(zone, *place))
    }
}
