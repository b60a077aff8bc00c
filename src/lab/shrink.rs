//! Makes a failing game short: its last position is arranged, and then whatever the failure can do
//! without is left out.

use crate::deck::Rulebook;
use crate::session::Session;
use crate::text::Problem;

/// How many moves before the failure the arranged position may start, in the order of trying.
const LEADS: [usize; 6] = [0, 1, 2, 4, 12, 40];
/// Commands that may be run in trying shorter forms.
const PATIENCE: usize = 10_000;

pub struct Shrinker<'a> {
    pub rules: &'a std::rc::Rc<Rulebook>,
    pub players: usize,
    pub seed: u64,
}

impl Shrinker<'_> {
    /// Runs commands up to the first that fails, and gives its place and its fault.
    pub fn run(&self, commands: &[String]) -> (Session, Option<(usize, Problem)>) {
        let mut session = Session::at_table(self.rules, self.players, self.seed);
        let failure = commands
            .iter()
            .enumerate()
            .find_map(|(index, command)| Some((index, session.run(command).err()?)));
        (session, failure)
    }

    /// Commands whose last one fails as `commands` do.
    pub fn shrink(&self, commands: &[String]) -> Vec<String> {
        let (session, Some((failing, fault))) = self.run(commands) else { return commands.to_vec() };
        let awaited = session.state()["turn"].take();
        let fails_alike = |commands: &[String]| {
            let (shorter, Some((index, found))) = self.run(commands) else { return false };
            let is_same_fault = match fault.place() {
                Some(place) => found.place() == Some(place),
                None => found.message() == fault.message() && shorter.state()["turn"] == awaited,
            };
            is_same_fault && index + 1 == commands.len()
        };
        let arranged = LEADS.iter().filter_map(|&lead| {
            Some([session.as_position(lead).ok()?.0, vec![commands[failing].clone()]].concat())
        });
        let Some(mut best) = arranged.into_iter().find(|commands| fails_alike(commands)) else {
            return commands[..=failing].to_vec();
        };
        let (mut tries, most_tries) = (0, PATIENCE / best.len());
        for line in (0..best.len() - 1).rev() {
            while let Some(shorter) = shorter_forms(&best[line])
                .into_iter()
                .take(most_tries.saturating_sub(tries))
                .find_map(|form| {
                    tries += 1;
                    let mut candidate = best.clone();
                    candidate[line] = form;
                    fails_alike(&candidate).then_some(candidate)
                })
            {
                best = shorter;
            }
        }
        best.retain(|command| !command.is_empty());
        best
    }
}

/// A command left out, or with fewer cards.
fn shorter_forms(command: &str) -> Vec<String> {
    let words: Vec<&str> = command.split(' ').collect();
    let mut forms = Vec::from_iter((!command.is_empty()).then(String::new));
    match words[..] {
        ["pile", "only", ref cards @ ..] => forms.extend(
            [1, 2, 4, 8, 16]
                .iter()
                .filter_map(|&kept| Some(format!("pile {}", cards.get(..kept)?.join(" ")))),
        ),
        ["hand", _, _, _, ..] => forms.extend(
            (2..words.len()).map(|dropped| [&words[..dropped], &words[dropped + 1..]].concat().join(" ")),
        ),
        _ => {}
    }
    forms
}
