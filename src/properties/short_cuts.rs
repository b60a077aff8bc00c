//! The short cuts change nothing: with `short_cuts=off` a game has the same events, legal moves and
//! refusals, and spends the same steps, whatever ran before it.

use std::rc::Rc;

use super::conceivable::simple_moves;
use super::{load, seated, soak, with_everything};
use crate::deck::{FileKind, Rulebook, bundled};
use crate::engine::{Referee, Rng};
use crate::lab::check::Exploration;
use crate::text::Problem;

/// What a hook about a card may ask. Each is true or false.
const LOOKS: [&str; 16] = [
    "it.card.rank == 7",
    "it.card.wild",
    "it.card.color == game.top.color",
    "it.card == game.top",
    "it.card.points > game.top.points",
    "it.card.back.is_number",
    "game.penalty_of(it.card) > 0",
    "game.penalty_of(game.top) > 1",
    "game.color == \"red\"",
    "it.player == \"P2\"",
    "game.hand_size(it.player) < 4",
    "game.hand(it.player).some(|card| card.rank == it.card.rank && card != it.card)",
    "game.memory.count % 2 == 0",
    "it.card.name in game.memory.seen",
    "RANKS.contains(it.card.rank)",
    "`${it}`.len() % 3 == 0",
];
/// What any hook may do first. The last three run into limits, some of the time.
const WORK: [&str; 8] = [
    "",
    "",
    "",
    "let sum = 0; for n in 0..20 { sum += n; }",
    "try { RANKS[it.card.points]; } catch {}",
    "if it.card.rank == 9 { for n in 0..130000 {} }",
    "if it.card.rank == 4 && game.top.rank == 4 { game.can_play(it.player, it.card); }",
    "if it.card.rank == 5 && game.top.rank == 2 { throw \"five on two\"; }",
];
const EFFECTS: [&str; 9] = [
    "game.say(`${it.card}`);",
    "game.draw(it.player, 1 + game.random(2), \"penalty\");",
    "game.memory.count += 1;",
    "game.memory.seen[it.card.name] = it.player;",
    "game.reveal(it.player, game.pick(game.hand(it.player) + [it.card]));",
    "game.ask(it.player, \"Which?\", [1, 2], \"forbid_play\");",
    "game.ask(it.player, \"Whose?\", game.opponents(it.player), \"answer\");",
    "game.skip();",
    "game.add_penalty(1);",
];
/// Each hook, with what it gives if its look is true. `None` stands for an effect.
const HOOKS: [(&str, Option<&str>); 9] = [
    ("forbid_play", Some("\"not now\"")),
    ("allow_out_of_turn", Some("true")),
    ("allow_response", Some("true")),
    ("allow_mismatch", Some("instead(\"answer\")")),
    ("is_bluff", Some("true")),
    ("penalty_of", Some("1")),
    ("on_score", Some("3")),
    ("on_play", None),
    ("on_draw", None),
];

fn generated_mod(rng: &mut Rng) -> String {
    let mut text = "const RANKS = [1, \"skip\"]; memory(\"count\", 0); memory(\"seen\", #{});\n".to_owned();
    text += "fn answer(game, it) { game.end_turn(); }\n";
    for (hook, gives) in HOOKS {
        if hook != "forbid_play" && rng.below(2) == 0 {
            continue;
        }
        let mut pick = |items: &[&'static str]| *rng.pick(items).unwrap();
        // Those that ask `penalty_of` would never end inside it.
        let looks: Vec<&str> =
            LOOKS.into_iter().filter(|look| hook != "penalty_of" || !look.contains("penalty_of")).collect();
        let (work, first, second) = (pick(&WORK), pick(&looks), pick(&looks));
        let result = gives.unwrap_or_else(|| pick(&EFFECTS));
        let guard = if hook == "on_draw" { "if it.reason != \"turn\" { return; }" } else { "" };
        text +=
            &format!("fn {hook}(game, it) {{ {guard} {work}\n if {first} && {second} {{ {result} }} }}\n");
    }
    text
}

/// All that can be told of a game, position by position, and the fault that ended it.
fn course(rules: &Rc<Rulebook>, players: usize, seed: u64) -> (Vec<String>, Option<Problem>) {
    let mut positions = Vec::new();
    let trail = Exploration { players, seed, rounds: 1, wildness: 20 }.run(&*rules.host, |judge, moves| {
        // Listed once more, since a long list is cut off by the steps that it has taken.
        judge.moves_of(judge.game.turn(), &mut Vec::new()).ok();
        let mut told = format!("{} {:?} {moves:?}", rules.host.fuel(), judge.game);
        // Judging every conceivable move is slow, so it is done at one position in eight.
        if positions.len() % 8 == 0 {
            for proposed in &simple_moves(judge) {
                told += &format!("{:?} {}", judge.check(proposed), rules.host.fuel());
            }
        }
        if let Some(first) = moves.first() {
            let made = Referee::new(&mut judge.game.clone(), judge.rules).apply(first);
            told += &format!("{made:?} {}", rules.host.fuel());
        }
        positions.push(told);
    });
    positions.push(trail.commands.join("\n"));
    (positions, trail.fault)
}

/// Returns the faults that both met. The quick rules are kept from game to game, so they remember.
fn assert_alike(spec: &str, first_seed: u64) -> Vec<Problem> {
    let [quick, plain] =
        ["on", "off"].map(|setting| load(&format!("{spec}+max_turns=60+short_cuts={setting}")).unwrap());
    let mut faults = Vec::new();
    for seed in first_seed..first_seed + 3 {
        let players = seated(&quick, 2 + seed as usize % 3);
        let (with, without) = (course(&quick, players, seed), course(&plain, players, seed));
        assert_eq!(with.1, without.1, "{spec}, seed {seed}");
        for (with, without) in with.0.iter().zip(&without.0) {
            assert_eq!(with, without, "{spec}, seed {seed}");
        }
        assert_eq!(with.0.len(), without.0.len(), "{spec}, seed {seed}");
        faults.extend(with.1);
    }
    faults
}

#[test]
fn bundled_mods_go_the_same_way_without_short_cuts() {
    for (seed, deck) in (0..).zip(bundled::names(FileKind::Deck).repeat(soak() as usize)) {
        assert_eq!(assert_alike(deck, 10 * seed), []);
    }
    assert_eq!(assert_alike("house+revenge+bomb+low-score+forced-play+multi-play+misplay+deflect", 1), []);
    assert_eq!(assert_alike(&with_everything("classic"), 1), []);
}

#[test]
fn generated_mods_go_the_same_way_without_short_cuts() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Rng::new(3, 0);
    let mut faults = String::new();
    for number in 0..u64::from(24 * soak()) {
        let mut spec = ["classic", "flip", "classic+stacking+multi-play"][number as usize % 3].to_owned();
        for name in ["first", "second"] {
            let path = folder.path().join(format!("{name}-{number}.rhai"));
            std::fs::write(&path, generated_mod(&mut rng)).unwrap();
            spec += &format!("+\"{}\"", path.display());
        }
        faults.extend(assert_alike(&spec, 10 * number).iter().map(Problem::message));
    }
    for limit in ["steps in one move", "hooks ask each other", "five on two"] {
        assert!(faults.contains(limit), "no game met `{limit}`");
    }
}
