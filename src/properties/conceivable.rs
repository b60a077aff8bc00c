//! Moves that could be typed, legal or not, worked out with no help from the engine's list.

use crate::engine::{Card, Choice, Game, Judge, Move, MoveKind, Player, Target, Zone};

/// Every move of one card, every plain answer and every action.
pub fn simple_moves(judge: &Judge<'_>) -> Vec<Move> {
    let game = judge.game;
    let mut moves = Vec::new();
    let choices: Vec<Choice> = game
        .players()
        .map(Choice::Player)
        .chain(judge.catalog.color_choices[0].iter().cloned())
        .chain(open_options(game))
        .collect();
    for player in game.players() {
        let cards = game.hand(player).iter().chain(game.pile().last());
        let in_zones = game.declared_zones().flat_map(|zone| ends_of(game, zone));
        let plays = cards.copied().chain(in_zones).map(MoveKind::Play);
        let arguments = || choices.iter().cloned().map(Some).chain([None]);
        let actions = judge
            .catalog
            .all_actions()
            .flat_map(|(action, _)| arguments().map(move |argument| MoveKind::Act(action, argument)));
        let kinds = plays
            .chain(tries(game, player))
            .chain([MoveKind::Draw, MoveKind::Pass])
            .chain(choices.iter().cloned().map(MoveKind::Choose))
            .chain(actions);
        moves.extend(kinds.map(|kind| Move { player, kind }));
    }
    moves
}

/// Plays of several cards and onto every target, and answers that pick several. There are too many to
/// name all, so they are the short ones and the neighbours of those that are `listed`.
pub fn compound_moves(judge: &Judge<'_>, listed: &[Move]) -> Vec<Move> {
    let game = judge.game;
    let mut moves = Vec::new();
    for player in game.question().map(|question| question.asked()).unwrap_or_default() {
        moves.extend(lists_of_options(game).into_iter().map(|kind| Move { player, kind }));
    }
    if !judge.catalog.has_whole_plays() {
        return moves;
    }
    let player = game.turn();
    let cards = within_reach(game, player);
    let mut add = |cards: &[Card], target| moves.push(Move { player, kind: MoveKind::play(cards, target) });
    for target in targets(game) {
        for &first in &cards {
            add(&[first], target);
            cards.iter().for_each(|&second| add(&[first, second], target));
        }
    }
    for legal in listed.iter().filter(|legal| legal.kind.cards().len() > 1) {
        let (played, target) = (legal.kind.cards(), legal.kind.target());
        add(&played.iter().rev().copied().collect::<Vec<_>>(), target);
        cards.iter().for_each(|&next| add(&[played, &[next]].concat(), target));
    }
    moves
}

/// The options of all who are asked.
fn open_options(game: &Game) -> Vec<Choice> {
    let Some(question) = game.question() else { return Vec::new() };
    let mut options = Vec::new();
    for option in game.players().filter_map(|player| question.options_for(player)).flat_map(|own| own.iter())
    {
        if !options.contains(option) {
            options.push(option.clone());
        }
    }
    options
}

fn lists_of_options(game: &Game) -> Vec<MoveKind> {
    let options = open_options(game);
    let mut lists = vec![Vec::new(), options.clone()];
    for first in options.iter().take(6) {
        lists.push(vec![first.clone()]);
        lists.extend(options.iter().map(|second| vec![first.clone(), second.clone()]));
    }
    lists.into_iter().map(|list| MoveKind::Choose(Choice::Several(list.into()))).collect()
}

/// The bottom card and the top three, since a heap can be large.
fn ends_of(game: &Game, zone: Zone) -> Vec<Card> {
    match game.cards_in(zone) {
        &[bottom, .., third, second, top] => vec![bottom, third, second, top],
        few => few.to_vec(),
    }
}

fn within_reach(game: &Game, player: Player) -> Vec<Card> {
    let zones = game.declared_zones().filter(|zone| zone.owner().is_none_or(|owner| owner == player));
    game.hand(player).iter().copied().chain(zones.flat_map(|zone| ends_of(game, zone))).collect()
}

/// The first and the last place of each zone, and the one beyond.
fn tries(game: &Game, player: Player) -> impl Iterator<Item = MoveKind> {
    let hands = [player, game.after(player)].map(Zone::Hand);
    game.declared_zones().chain(hands).chain([Zone::Pile]).flat_map(|zone| {
        let size = game.cards_in(zone).len();
        [0, size.saturating_sub(1), size].map(|place| MoveKind::Try(zone, place))
    })
}

fn targets(game: &Game) -> Vec<Option<Target>> {
    let cards = game.declared_zones().flat_map(|zone| ends_of(game, zone)).chain(game.top());
    let targets = cards.map(Target::Card).chain(game.declared_zones().map(Target::Zone));
    targets.map(Some).chain([None]).collect()
}
