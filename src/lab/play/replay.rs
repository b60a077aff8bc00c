//! Measures a game that has been played already, as the simulator would have.

use std::ops::Range;
use std::rc::Rc;

use super::choices::has_two_plays;
use super::gauge::Gauge;
use super::{Experiment, Tally};
use crate::engine::{Game, Move, Phase, Plan, Referee};
use crate::session::Session;
use crate::text::Fallible;

/// The session's game, which holds only deals and moves, as a tally of one. Rounds count from 0.
pub fn tally_of(session: &Session, rounds: Range<usize>, experiment: &Experiment) -> Fallible<Tally> {
    let rules = session.rules()?;
    let mut tally = Tally::new(rules.catalog(), session.names().len());
    let Some(played) = session.game().filter(|_| !rounds.is_empty()) else { return Ok(tally) };
    let mut game = Game::new(rules.catalog(), Rc::clone(played.names()), played.seed());
    let mut gauge = Gauge::new(experiment, rules.catalog());
    let mut moves: Vec<Option<&Move>> = session.moments().map(|moment| moment.made()).collect();
    moves.reverse();
    for (round, moves) in moves.split(Option::is_none).skip(1).enumerate().take(rounds.end) {
        if round == rounds.start {
            gauge = Gauge::new(experiment, rules.catalog());
        }
        let referee = &mut Referee::new(&mut game, &*rules.host);
        referee.deal(&Plan::default())?;
        gauge.note_deal(referee);
        gauge.note_events(referee.game);
        for made in moves.iter().flatten() {
            referee.game.clear_events();
            measure_move(referee, made, &mut gauge)?;
        }
        game.clear_events();
        if game.phase() != Phase::Playing {
            gauge.end_round(&game, 0);
        }
    }
    gauge.end_game(&game, 0, &mut tally);
    Ok(tally)
}

fn measure_move(referee: &mut Referee<'_>, made: &Move, gauge: &mut Gauge<'_>) -> Fallible<()> {
    let mut legal = Vec::new();
    referee.moves_of(made.player, &mut legal)?;
    let (had_choice, turns) = (has_two_plays(referee, &legal)?, referee.game.turns());
    referee.apply(made)?;
    if referee.game.turns() != turns {
        gauge.note_turn(had_choice);
    }
    gauge.note_events(referee.game);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::BotSpec;
    use crate::cancel::Cancel;
    use crate::lab::{Simulator, Unit};

    #[test]
    fn a_replayed_match_has_the_figures_that_the_simulator_gave_it() {
        for deck in ["house+target=150", "president+target=4"] {
            let mut session = Session::new();
            session.run(&format!("deck {deck}")).unwrap();
            let rules = session.rules().unwrap();
            let experiment = Experiment {
                spec: rules.spec.clone(),
                bundle: rules.bundle.clone(),
                players: 4,
                seed: 5,
                unit: Unit::Matches,
                games: 1,
                bots: vec![BotSpec::Random],
                measures_skill: false,
                keeps_rows: false,
            };
            for line in [&format!("seed {}", experiment.seed_of(0)), "deal", "step match"] {
                session.run(line).unwrap();
            }
            let rounds = session.game().unwrap().round() as usize;
            let simulated = Simulator::new(&experiment, &Cancel::default()).unwrap().play([0]).unwrap();
            assert_eq!(tally_of(&session, 0..rounds, &experiment).unwrap(), simulated, "{deck}");
            let last = tally_of(&session, rounds - 1..rounds, &experiment).unwrap();
            assert_eq!(last.turns.count(), 1);
        }
    }
}
