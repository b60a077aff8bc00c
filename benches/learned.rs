//! How well `learned` plays, and what it costs.

use std::path::Path;

use crate::run::{ROOT, Run, fastest, sim};

const REPEATS: usize = 3;
const ROUNDS: usize = 20_000;
/// For the games with whole plays, which are far slower.
const FEWER_ROUNDS: usize = 4_000;
const SLOW_DECKS: [&str; 4] = ["dos", "palace", "president", "switch"];
/// These seat no fewer than four.
const LARGE_DECKS: [&str; 2] = ["party", "president"];

fn names_in(folder: &str, ending: &str) -> Vec<String> {
    let files =
        Path::new(ROOT).join(folder).read_dir().expect("a folder").map(|file| file.expect("a file").path());
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name()?.to_str()?.strip_suffix(ending)?.to_owned())).collect();
    names.sort();
    names
}

fn print_costs(deck: &str, players: usize) {
    let run =
        |bot: &str, rounds: usize| sim(&format!("{deck} -p {players} -b {bot} -r {rounds} --threads 1"));
    let [random, greedy, training, both] = fastest(
        REPEATS,
        [&|| run("random", 50_000), &|| run("greedy", 50_000), &|| run("learned", 1), &|| {
            run("learned", 50_000)
        }],
    );
    let turns_a_second = both.turns_a_second() * both.seconds / (both.seconds - training.seconds);
    println!(
        "{deck}, {players} players: training takes as long as {:.0} rounds of random, and a turn {:.1} times greedy's",
        training.seconds * random.rounds_a_second(),
        greedy.turns_a_second() / turns_a_second
    );
}

fn against_greedy(deck: &str, players: usize) -> Run {
    let rounds = if SLOW_DECKS.contains(&deck) { FEWER_ROUNDS } else { ROUNDS };
    sim(&format!("{deck} -p {players} -r {rounds} -b learned{}", ",greedy".repeat(players - 1)))
}

pub fn print_all() {
    for (deck, players) in [("minecraft", 2), ("minecraft", 4), ("nether", 2), ("nether", 4)] {
        print_costs(deck, players);
    }
    for deck in names_in("decks", ".yaml") {
        for &players in if LARGE_DECKS.contains(&deck.as_str()) { &[4][..] } else { &[2, 4] } {
            println!(
                "{deck}, {players} players, among greedy: {}",
                against_greedy(&deck, players).first_bots_share()
            );
        }
    }
    for name in names_in("tests/lab/planted", ".rhai") {
        for players in [2, 4] {
            let run =
                sim(&format!("minecraft+tests/lab/planted/{name}.rhai -p {players} -r 2000 -b learned"));
            let (good, poor) = (run.tally("good"), run.tally("poor"));
            if good + poor > 0.0 {
                println!(
                    "{name}, {players} players: the best choice {:.1}% of the time",
                    100.0 * good / (good + poor)
                );
            }
        }
    }
}
