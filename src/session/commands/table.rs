//! The built-in commands: one table for running them, for `help`, for completion and for the book.

use super::command::{Command, Kind};
use super::{
    arranging, expect, help, hint, looking, modding, offers, position, record, reload, rules, saving,
    setting_up, stepping, travel, why,
};
use crate::deck::{DeckSpec, Library, Rulebook};
use crate::session::parse::releases::{FIRST, Release};
use crate::session::parse::tokens::Tokens;
use crate::session::parse::vocabulary::Vocabulary;
use crate::text::{Fallible, Problem, fold};

/// A row is `RELEASE NAME USAGE KIND, SUMMARY [EXAMPLES]`, and then perhaps `if` and a test for Tab.
macro_rules! commands {
    (@offered) => { None };
    (@offered $test:path) => { Some($test) };
    ($($group:literal {
        $($since:literal $name:literal $usage:literal $kind:expr, $summary:literal [$($example:literal),*] $(if $test:path)?;)*
    })*) => {
        const COMMANDS: &[Command] = &[$($(Command {
            since: $since,
            name: $name,
            group: $group,
            usage: $usage,
            summary: $summary,
            examples: &[$($example),*],
            kind: { use Kind::*; $kind },
            is_offered: commands!(@offered $($test)?),
        },)*)*];
    };
}

commands! {
    "Moves" {
        1 "play" "play CARD" Move, "Plays a card. Further words are further moves by the same player."
            ["play red-5", "play r5 uno", "play wild blue", "P3: play red-5", "play red-5, blue-5",
                "play red-3, red-4 on red-7", "play red-3 on P2.stack", "play red-3 from reserve"];
        2 "try" "try [ZONE] N" Move, "Turns up a card that you cannot see, and plays it if it fits." ["try 1", "try blind 3"];
        1 "draw" "draw" Move, "Draws a card, or takes the penalty that you face." ["draw"];
        1 "pass" "pass" Move, "Keeps a card that you have just drawn, or lets a turn or a chance go." ["pass"];
        1 "choose" "choose OPTION" Move, "Answers the open question. The option alone does too."
            ["choose blue", "challenge", "choose red-1, red-2", "choose none", "P2: choose P3"];
    }
    "Looking" {
        1 "state" "state" Safe(looking::show_state), "Shows the table." ["state"];
        1 "moves" "moves" Safe(looking::show_moves), "Lists the legal moves." ["moves"];
        1 "log" "log [N]" Safe(looking::show_log), "Tells what has happened, or the last N moves of it." ["log", "log 5"];
        1 "view" "view P|all" PeeksWithValue(looking::view), "Sets whose eyes all output is for." ["view P2", "view all"];
        1 "hint" "hint [BOT]" Safe(hint::hint), "Shows each legal move with its chance to win the round." ["hint", "hint greedy"] if offers::in_a_round;
        1 "rules" "rules [CARD]" Safe(rules::show_rules), "Shows the rules sheet, or what one card or house rule does."
            ["rules", "rules wild-draw-four"];
    }
    "Stepping" {
        1 "step" "step [N|round|match] [BOT]" Safe(stepping::step), "Lets bots make the next moves."
            ["step", "step 10", "step round greedy"] if offers::step_can_run;
        1 "until" "until EVENT" Safe(stepping::until), "Lets bots play until an event has all these words, or a mod fires."
            ["until drew creeper", "until P2 skipped", "until mod creeper"] if offers::match_goes_on;
        1 "bots" "bots BOT…" Safe(stepping::set_bots), "Picks one bot for all players, or one for each."
            ["bots greedy", "bots search, random, random, ./mine.rhai"] if offers::always;
    }
    "Time travel" {
        1 "undo" "undo [N]" Peeks(travel::undo), "Takes back commands. The line of play is kept as a branch." ["undo", "undo 3"];
        1 "redo" "redo [N]" Peeks(travel::redo), "Makes undone commands again." ["redo"];
        1 "goto" "goto N|MARK|start|end" Peeks(travel::goto), "Goes to a numbered move of the `log`, or to a mark."
            ["goto 12", "goto before-blast"];
        1 "mark" "mark [NAME]" Safe(travel::mark), "Names this moment, or lists the marks." ["mark before-blast", "mark"];
        1 "branch" "branch [N]" PeeksWithValue(travel::branch), "Lists the lines of play, or goes to the end of one." ["branch", "branch 2"];
        1 "diff" "diff A [B]" Safe(travel::diff), "Compares two branches or marks, or one with this moment."
            ["diff 1 2", "diff before-blast"];
    }
    "Set-up" {
        1 "deck" "deck [DECK]" Safe(setting_up::set_deck), "Changes the deck, which ends the game."
            ["deck classic", "deck minecraft+stacking+creeper.extra=2", "deck ./mine.yaml"] if offers::always;
        1 "players" "players [N|NAME…]" Safe(setting_up::set_players), "Changes the players, which ends the game."
            ["players 3", "players Alex Steve"];
        1 "seed" "seed [N]" Safe(setting_up::set_seed), "Changes the seed, which ends the game." ["seed 7"];
        1 "deal" "deal" Replayed(setting_up::deal, setting_up::deal_again), "Starts the match, or its next round." ["deal"];
    }
    "Arranging" {
        1 "hand" "hand P [CARD…]" Arranges(&arranging::HAND), "Sets a player's whole hand." ["hand P1 red-5 wild", "hand P1 none", "hand P1"];
        1 "give" "give P CARD…" Arranges(&arranging::GIVE), "Adds cards to a hand." ["give P2 creeper"];
        1 "top" "top [CARD [COLOR]]" Arranges(&arranging::TOP), "Sets the top card, with no effect." ["top red-5", "top wild blue"] if offers::colour_may_follow;
        1 "flip" "flip [CARD…]" Arranges(&arranging::FLIP), "Before a deal: sets the opening card, with its effect." ["flip red-skip"];
        1 "pile" "pile [only] [CARD…]" Arranges(&arranging::PILE), "Sets the next cards to be drawn, or the whole pile."
            ["pile creeper red-1", "pile only"];
        2 "zone" "zone [ZONE [CARD…]]" Arranges(&arranging::ZONE), "Sets all the cards of a zone, the top one first."
            ["zone row red-7 blue-2", "zone P1.blind red-1", "zone discard none", "zone"];
        1 "dealer" "dealer [P]" Arranges(&arranging::DEALER), "Sets the dealer." ["dealer P1"];
        1 "turn" "turn [P]" Arranges(&arranging::TURN), "Sets whose turn it is." ["turn P3"];
        1 "direction" "direction [left|right]" Arranges(&arranging::DIRECTION), "Sets the direction of play." ["direction right"];
        1 "score" "score [P [N]]" Arranges(&arranging::SCORE), "Sets a score." ["score P1 490"];
        2 "position" "position [JSON]" PeeksAndIsReplayed(position::position, position::place), "Shows or sets the whole position, as a saved game has it." ["position"];
    }
    "Modding" {
        1 "why" "why [N|not MOVE]" Safe(why::why), "Gives the causes of the last events, or the rule against a move."
            ["why", "why 12", "why not play red-5"];
        1 "trace" "trace on|off" Safe(modding::trace), "Shows each hook as it runs, with `print` and `debug`." ["trace on"];
        1 "hooks" "hooks" Safe(modding::show_hooks), "Lists the loaded hooks in running order." ["hooks"];
        1 "eval" "eval RHAI" Replayed(modding::eval, modding::eval_again), "Runs a line of Rhai with `game`. It can be undone."
            ["eval game.hand_points(\"P1\")", "eval game.draw(\"P2\", 3)"] if offers::eval_can_run;
        1 "reload" "reload" Safe(reload::reload), "Loads the files again. With all hands open, it replays the game under them." ["reload"] if offers::always;
        1 "expect" "expect [not] WHAT" Peeks(expect::expect), "Fails unless something holds."
            ["expect turn P2", "expect hand P1 5", "expect event P2 drew creeper", "expect refused play red-5"];
        1 "record" "record [--position] [--force] FILE" Peeks(record::record), "Writes the game so far, or this position, as a test."
            ["record tests/blast.wc", "record --position tests/endgame.wc"] if offers::when_dealt;
    }
    "Files and the rest" {
        1 "save" "save FILE" Safe(saving::save), "Saves the game, with its deck and mods." ["save evening.game"] if offers::always;
        1 "load" "load FILE" Peeks(saving::load), "Opens a saved game." ["load evening.game"] if offers::always;
        1 "help" "help [COMMAND|CARD]" Safe(help::help), "Lists the commands, or explains a command or a card."
            ["help", "help expect", "help skip"];
        1 "quit" "quit" Safe(help::quit), "Leaves. So does Ctrl-D." ["quit"];
    }
}

/// Each with the release that brought it, and the command that it stands for.
pub(crate) const ALIASES: &[(Release, &str, &str)] = &[
    (1, "exit", "quit"),
    (1, "?", "help"),
    (1, "branches", "branch"),
    (1, "marks", "mark"),
    #[cfg(test)]
    (2, "board", "state"),
];

pub fn all_commands() -> impl Iterator<Item = &'static Command> {
    let all = COMMANDS.iter();
    #[cfg(test)]
    let all = all.chain([&super::release_tests::LATER_COMMAND]);
    all
}

/// The command that a name or an alias stands for, and the release that brought that word.
fn look_up(word: &str) -> Option<(&'static Command, Release)> {
    let named = |name: &str| all_commands().find(|command| command.name.eq_ignore_ascii_case(name));
    match ALIASES.iter().find(|(_, alias, _)| alias.eq_ignore_ascii_case(word)) {
        Some(&(since, _, name)) => named(name).map(|command| (command, since)),
        None => named(word).map(|command| (command, command.since)),
    }
}

/// A command of any release, with or without its `/`.
pub fn find_command(word: &str) -> Option<&'static Command> {
    look_up(word.strip_prefix('/').unwrap_or(word)).map(|(command, _)| command)
}

/// A command whose name no action and no player may have.
pub fn find_reserved(word: &str) -> Option<&'static Command> {
    look_up(word).filter(|&(_, since)| since == FIRST).map(|(command, _)| command)
}

/// The command that the next token names, unless a user's own name has taken the word.
pub fn possible_command(tokens: &Tokens<'_>) -> Option<&'static Command> {
    find_command(tokens.command_word()?)
}

/// The command that the next token names under any deck: a reserved name, or any after a `/`.
pub fn certain_command(tokens: &Tokens<'_>) -> Option<&'static Command> {
    let word = tokens.command_word()?;
    if word.starts_with('/') { find_command(word) } else { find_reserved(word) }
}

/// The table, as the parser sees it.
pub struct BuiltIn;

impl Vocabulary for BuiltIn {
    fn names_command(&self, tokens: &Tokens<'_>) -> bool {
        certain_command(tokens).is_some()
    }

    fn may_name_command(&self, tokens: &Tokens<'_>) -> bool {
        possible_command(tokens).is_some()
    }

    fn names(&self) -> Vec<&'static str> {
        all_commands().map(|command| command.name).collect()
    }
}

/// Loads a deck, and refuses one with an action that could not be typed.
pub fn load_rules(spec: &DeckSpec, library: &mut dyn Library, coverage: bool) -> Fallible<Rulebook> {
    let rules = Rulebook::load(spec, library, coverage)?;
    let mut actions = rules.mods().iter().flat_map(|script| &script.declared.actions);
    match actions.find(|action| find_reserved(&fold(&action.name)).is_some()) {
        None => Ok(rules),
        Some(action) => {
            Err(Problem::load(format!("`{}` is a command, so it cannot name an action", action.name))
                .at((action.locate)())
                .help("pick another name"))
        }
    }
}
