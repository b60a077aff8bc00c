//! `cargo bench`: `wildcraft sim` beside the hard-coded floor, and beside other engines if
//! `rlcard` and `open_spiel` are installed. Each figure is a ratio to a baseline of the same run.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const WILDCRAFT: &str = env!("CARGO_BIN_EXE_wildcraft");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The fastest of these is kept, since other work on the machine can only slow a run.
const REPEATS: usize = 5;

struct Run {
    figures: Value,
    seconds: f64,
}

impl Run {
    fn of(program: &Path, arguments: &str) -> Self {
        let start = Instant::now();
        let output = Command::new(program).args(arguments.split(' ')).output().expect("the program starts");
        let seconds = start.elapsed().as_secs_f64();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self { figures: serde_json::from_slice(&output.stdout).expect("JSON"), seconds }
    }

    fn number(&self, pointer: &str) -> f64 {
        self.figures.pointer(pointer).and_then(Value::as_f64).expect("a figure")
    }

    fn rounds_a_second(&self) -> f64 {
        self.number("/rounds") / self.seconds
    }

    fn turns_a_second(&self) -> f64 {
        self.rounds_a_second() * self.number("/turns/mean")
    }

    fn first_bots_share(&self) -> String {
        let [share, low, high] =
            ["share", "interval/0", "interval/1"].map(|key| 100.0 * self.number(&format!("/bots/0/{key}")));
        format!("{share:.1}% ({low:.1} to {high:.1})")
    }
}

fn sim(arguments: &str) -> Run {
    Run::of(Path::new(WILDCRAFT), &format!("sim {arguments} --seed 1 --json"))
}

/// Takes the runs by turns, so that a slow spell falls on all alike.
fn fastest<const N: usize>(runs: [&dyn Fn() -> Run; N]) -> [Run; N] {
    let mut best = runs.map(|run| run());
    for _ in 1..REPEATS {
        for (best, run) in best.iter_mut().zip(runs) {
            let next = run();
            if next.seconds < best.seconds {
                *best = next;
            }
        }
    }
    best
}

/// The most memory that a simulation holds, in MB, where `/proc` tells.
fn peak_memory(rounds: u64) -> Option<f64> {
    let arguments = ["sim", "--json", "--rounds", &rounds.to_string()];
    let mut child =
        Command::new(WILDCRAFT).args(arguments).stdout(std::process::Stdio::null()).spawn().ok()?;
    let mut peak = None;
    while child.try_wait().ok()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        peak = kilobytes.map(|kilobytes| kilobytes / 1024.0).or(peak);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    peak
}

/// Telling an edge of a few points takes thousands of slow rounds, so it runs only when asked for.
fn search_against_greedy() {
    let search = sim("minecraft --players 2 --bots search,greedy --rounds 2000 --threads 1");
    // It has half of the turns, and a turn is at least one move.
    let seconds_a_turn = 2.0 / search.turns_a_second();
    println!("search against greedy: {}, at {seconds_a_turn:.3} s a turn", search.first_bots_share());
}

fn main() {
    if std::env::args().any(|argument| argument == "search") {
        return search_against_greedy();
    }
    let floor = Path::new(env!("CARGO_TARGET_TMPDIR")).join("floor");
    let built = Command::new("rustc")
        .args(["-O", "--edition", "2024", "benches/floor.rs", "-o"])
        .arg(&floor)
        .current_dir(ROOT)
        .status();
    assert!(built.is_ok_and(|status| status.success()), "the floor builds");

    let [base, one, two, house] = fastest([
        &|| Run::of(&floor, "--deck minecraft --rounds 600000 --seed 1"),
        &|| sim("minecraft --rounds 60000 --threads 1"),
        &|| sim("minecraft --rounds 60000 --threads 2"),
        &|| sim("house --rounds 10000 --threads 1"),
    ]);
    println!("floor: {:.0} rounds a second; minecraft: {:.0}", base.rounds_a_second(), one.rounds_a_second());
    println!("minecraft against the floor: 1/{:.1}", base.rounds_a_second() / one.rounds_a_second());
    println!("two threads against one: {:.2}", two.rounds_a_second() / one.rounds_a_second());
    println!("house against minecraft, in turns: 1/{:.2}", one.turns_a_second() / house.turns_a_second());
    if let [Some(short), Some(long)] = [100_000, 1_000_000].map(peak_memory) {
        println!("peak memory: {short:.1} MB for 100,000 rounds, {long:.1} MB for 1,000,000");
    }

    println!(
        "greedy against random: {}",
        sim("minecraft --players 2 --bots greedy,random --rounds 100000").first_bots_share()
    );
    let peers =
        Command::new("python3").args(["benches/peers.py", "--floor"]).arg(&floor).current_dir(ROOT).output();
    match peers.ok().and_then(|output| serde_json::from_slice::<Value>(&output.stdout).ok()) {
        None => println!("peers: not measured; `pip install rlcard open_spiel` adds them"),
        Some(peers) => {
            for peer in ["rlcard", "open_spiel"] {
                let against_floor =
                    |rate: &str| 1.0 / peers[peer]["ratio_to_floor"][rate].as_f64().expect("a ratio");
                let (rounds, decisions) =
                    (against_floor("rounds_per_second"), against_floor("decisions_per_second"));
                println!("{peer} against the floor: 1/{rounds:.0} in rounds, 1/{decisions:.1} in decisions");
            }
        }
    }
}
