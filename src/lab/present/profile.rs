//! Where a simulation's time went, as text and JSON. The shell takes the times.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::TextTable;
use super::json::to_json;
use crate::text::{count, listed, one_line, wrap};

/// A hook with less of the time than this is not worth rewriting.
const MIN_ADVISED_SHARE: f64 = 0.05;

/// All the calls of one function of a mod.
#[derive(Default)]
pub struct HookCost {
    pub owner: String,
    pub name: String,
    pub calls: u64,
    pub seconds: f64,
    /// The calls that Rhai's interpreter ran.
    pub interpreted: u64,
    pub file: String,
    /// Those that only the interpreter can run.
    pub lines: BTreeSet<usize>,
}

#[derive(Default)]
struct ModCost<'a> {
    name: &'a str,
    calls: u64,
    seconds: f64,
    hooks: Vec<&'a HookCost>,
}

pub struct Profile {
    rounds: u64,
    /// With the bots'.
    engine_seconds: f64,
    seconds: f64,
    /// The costliest first.
    hooks: Vec<HookCost>,
}

#[derive(Serialize)]
struct ProfileJson<'a> {
    rounds: u64,
    engine: f64,
    mods: Vec<CostJson<'a>>,
    hooks: Vec<HookCostJson<'a>>,
}

#[derive(Serialize)]
struct CostJson<'a> {
    name: &'a str,
    calls: f64,
    share: f64,
}

#[derive(Serialize)]
struct HookCostJson<'a> {
    r#mod: &'a str,
    #[serde(flatten)]
    cost: CostJson<'a>,
    interpreted: f64,
    lines: &'a BTreeSet<usize>,
}

impl Profile {
    pub fn new(rounds: u64, engine_seconds: f64, mut hooks: Vec<HookCost>) -> Self {
        hooks.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
        let seconds = engine_seconds + hooks.iter().map(|hook| hook.seconds).sum::<f64>();
        Self { rounds, engine_seconds, seconds, hooks }
    }

    pub fn text(&self) -> String {
        let engine =
            ["engine and bots".to_owned(), String::new(), String::new(), self.percent(self.engine_seconds)];
        let mut rows = vec![engine.to_vec()];
        for cost in self.mods() {
            if let [hook] = cost.hooks[..] {
                rows.push(self.row(cost.name, &hook.name, hook.calls, hook.seconds));
                continue;
            }
            rows.push(self.row(cost.name, "(all)", cost.calls, cost.seconds));
            rows.extend(cost.hooks.iter().map(|hook| self.row("", &hook.name, hook.calls, hook.seconds)));
        }
        let table = TextTable::new(&["Where the time goes", "Hook", "Calls a round", "Time"], rows);
        let advice = self.hooks.iter().filter_map(|hook| self.advice(hook));
        let sentences: Vec<String> =
            [self.verdict()].into_iter().chain(advice).map(|text| wrap(&text, 0)).collect();
        format!("{}\n\n{}", table.text(), sentences.join("\n"))
    }

    pub fn json(&self) -> Value {
        let cost = |name, calls, seconds| CostJson {
            name,
            calls: self.in_a_round(calls),
            share: self.share(seconds),
        };
        let hooks = self.hooks.iter().map(|hook| HookCostJson {
            r#mod: &hook.owner,
            cost: cost(&hook.name, hook.calls, hook.seconds),
            interpreted: hook.interpreted as f64 / hook.calls as f64,
            lines: &hook.lines,
        });
        to_json(ProfileJson {
            rounds: self.rounds,
            engine: self.share(self.engine_seconds),
            mods: self.mods().into_iter().map(|it| cost(it.name, it.calls, it.seconds)).collect(),
            hooks: hooks.collect(),
        })
    }

    /// The costliest first.
    fn mods(&self) -> Vec<ModCost<'_>> {
        let mut by_name = BTreeMap::new();
        for hook in &self.hooks {
            let name = hook.owner.as_str();
            let cost = by_name.entry(name).or_insert_with(|| ModCost { name, ..ModCost::default() });
            cost.calls += hook.calls;
            cost.seconds += hook.seconds;
            cost.hooks.push(hook);
        }
        let mut mods: Vec<ModCost<'_>> = by_name.into_values().collect();
        mods.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
        mods
    }

    fn verdict(&self) -> String {
        let rounds = count(self.rounds, "round");
        match self.hooks.first() {
            None => format!("In {rounds}, no hook was called."),
            Some(hook) => format!(
                "In {rounds}, the dearest hook was {}, with {} of the time.",
                hook.label(),
                self.percent(hook.seconds)
            ),
        }
    }

    /// For a costly hook that mostly runs in the interpreter.
    fn advice(&self, hook: &HookCost) -> Option<String> {
        if self.share(hook.seconds) < MIN_ADVISED_SHARE || 2 * hook.interpreted <= hook.calls {
            return None;
        }
        let cause = if hook.lines.is_empty() {
            "The cause may be in a helper function that it calls.".to_owned()
        } else {
            let places = hook.lines.iter().map(|line| format!("{}:{line}", one_line(&hook.file)));
            format!("Only the interpreter can run {}.", listed(places, "and"))
        };
        Some(format!(
            "{} mostly runs in Rhai's interpreter, which is much slower than a compiled hook. {cause}",
            hook.label()
        ))
    }

    fn row(&self, owner: &str, hook: &str, calls: u64, seconds: f64) -> Vec<String> {
        vec![one_line(owner), one_line(hook), format!("{:.2}", self.in_a_round(calls)), self.percent(seconds)]
    }

    fn in_a_round(&self, calls: u64) -> f64 {
        calls as f64 / self.rounds as f64
    }

    fn share(&self, seconds: f64) -> f64 {
        if self.seconds > 0.0 { seconds / self.seconds } else { 0.0 }
    }

    fn percent(&self, seconds: f64) -> String {
        format!("{:.1}%", 100.0 * self.share(seconds))
    }
}

impl HookCost {
    fn label(&self) -> String {
        format!("`{}.{}`", one_line(&self.owner), one_line(&self.name))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn hook(owner: &str, name: &str, seconds: f64, interpreted: u64) -> HookCost {
        let (owner, name) = (owner.to_owned(), name.to_owned());
        let file = format!("{owner}.rhai");
        HookCost { owner, name, calls: 40, seconds, interpreted, file, lines: BTreeSet::new() }
    }

    /// Ten rounds in 100 seconds.
    fn profile() -> Profile {
        let hooks = vec![
            hook("pair", "on_draw", 20.0, 20),
            hook("tiny", "on_pass", 4.0, 40),
            HookCost { lines: [7].into(), ..hook("lone", "on_play", 30.0, 21) },
            hook("pair", "on_play", 16.0, 40),
        ];
        Profile::new(10, 30.0, hooks)
    }

    fn words(profile: &Profile) -> String {
        profile.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn mods_and_hooks_come_dearest_first() {
        let text = words(&profile());
        let table = "engine and bots 30.0% pair (all) 8.00 36.0% on_draw 4.00 20.0% on_play 4.00 16.0% \
                     lone on_play 4.00 30.0% tiny on_pass 4.00 4.0%";
        assert!(text.contains(table), "{text}");
        assert!(text.contains("In 10 rounds, the dearest hook was `lone.on_play`, with 30.0% of the time."));
        let figures = profile().json();
        assert_eq!(figures["mods"][0], json!({ "name": "pair", "calls": 8.0, "share": 0.36 }));
        assert_eq!(
            figures["hooks"][0],
            json!({ "mod": "lone", "name": "on_play", "calls": 4.0, "share": 0.3, "interpreted": 0.525, "lines": [7] })
        );
    }

    #[test]
    fn only_a_dear_hook_that_is_mostly_interpreted_gets_advice() {
        let text = words(&profile());
        assert_eq!(text.matches("mostly runs").count(), 2, "{text}");
        assert!(text.contains("`lone.on_play` mostly runs") && text.contains("can run lone.rhai:7."));
        assert!(text.contains("`pair.on_play` mostly runs") && text.ends_with("that it calls."));
    }

    #[test]
    fn a_deck_may_have_no_hooks() {
        assert!(words(&Profile::new(1, 0.5, Vec::new())).ends_with("100.0% In 1 round, no hook was called."));
    }
}
