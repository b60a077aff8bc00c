//! `wildcraft repl` and `wildcraft play`.

use std::io::IsTerminal;

use clap::Args;

use super::resume::{resume, saved_game_in};
use super::run::{input_lines, open_session, print_result};
use crate::cli::args::ReplArgs;
use crate::cli::terminal::{ExitStatus, Input, LineEditor, cancel_on_ctrl_c, say};
use crate::language::tr;
use crate::session::against_bots::{advice, is_pausing, let_bots_move};
use crate::session::hot_reload::reload_if_changed;
use crate::session::{AgainstBots, Reply, Session, USUAL_FORGETTING, is_blank};
use crate::text::{Result, one_line};
use crate::view::{DIM, Shown, paint};

/// Short enough to read out to a friend.
const SEEDS: u64 = 1_000_000;

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub repl: ReplArgs,
    /// Which player you are [default: the first]
    #[arg(long = "as", value_name = "PLAYER")]
    pub person: Option<String>,
    /// How often, in a hundred, a bot forgets its call, so that you can catch it [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    pub forget: Option<u8>,
}

struct Repl {
    session: Session,
    json: bool,
    failed: bool,
}

/// A game that was saved against bots goes on against them, since open hands would spoil it.
pub fn explore(args: &ReplArgs) -> Result<ExitStatus> {
    let advice = "Type a move (`play CARD`, `draw`), or `step` for a bot to make one. [Cards] can be played; `help` has more.";
    match Repl::open(args, false)? {
        (repl, Some(saved)) => repl.run_against_bots(Some(&saved.seat), saved.forget),
        (repl, None) => repl.run(|_| advice.to_owned()),
    }
}

pub fn play(args: &PlayArgs) -> Result<ExitStatus> {
    let (repl, saved) = Repl::open(&args.repl, true)?;
    let seat = args.person.as_ref().or(saved.as_ref().map(|saved| &saved.seat));
    let forget = args.forget.or(saved.as_ref().map(|saved| saved.forget)).unwrap_or(USUAL_FORGETTING);
    repl.run_against_bots(seat.map(String::as_str), forget)
}

fn styled_table(session: &Session) -> Result<String> {
    Ok(Shown::table(session.table()?).styled())
}

impl Repl {
    /// With the seating that a saved game had.
    fn open(args: &ReplArgs, hides_cards: bool) -> Result<(Self, Option<AgainstBots>)> {
        let (session, seating) = match saved_game_in(&args.deck) {
            Some(saved) => resume(&saved?, &args.table, hides_cards)?,
            None => {
                let seed = args.table.seed.unwrap_or_else(|| rand::random_range(0..SEEDS));
                (open_session(Some(&args.deck), &args.table, seed)?, None)
            }
        };
        Ok((Self { session, json: args.table.json, failed: false }, seating))
    }

    fn run_against_bots(mut self, seat: Option<&str>, forget: u8) -> Result<ExitStatus> {
        self.session.seat_person(seat, forget)?;
        self.run(advice)
    }

    /// The advice is for the position after the deal.
    fn run(mut self, advice: impl Fn(&Session) -> String) -> Result<ExitStatus> {
        if !self.json {
            say(self.session.title()?.styled());
        }
        if self.session.is_dealt() {
            // The bots wait, as they did when the game was saved.
            if self.json { self.show(&Ok(Reply::default())) } else { self.show_table() }
        } else {
            self.handle("deal");
        }
        if !self.json {
            say(paint(DIM, advice(&self.session)));
        }
        if std::io::stdin().is_terminal() && !self.json {
            return self.interact().map(|()| ExitStatus::Success);
        }
        for line in input_lines() {
            if !self.handle(&line?) {
                break;
            }
        }
        Ok(ExitStatus::of(!self.failed))
    }

    fn interact(&mut self) -> Result<()> {
        let mut editor = LineEditor::start()?;
        cancel_on_ctrl_c(self.session.bots.cancel_token());
        loop {
            editor.prompt(self.prompt());
            let line = loop {
                match editor.wait() {
                    Input::Line(line) => break line,
                    Input::End => return Ok(()),
                    Input::Complete(text, reply) => drop(reply.send(self.session.complete(&text))),
                    Input::Idle => {
                        if let Some(news) = self.reloaded() {
                            editor.interject(&news);
                        }
                    }
                }
            };
            self.session.bots.cancel_token().reset();
            let goes_on = if line.contains('\n') { self.handle_pasted(&line) } else { self.handle(&line) };
            if !goes_on {
                return Ok(());
            }
        }
    }

    fn prompt(&self) -> String {
        format!("{}> ", self.session.mover_name().unwrap_or("wildcraft"))
    }

    /// Runs each line as if it had been typed, until Ctrl-C. Returns whether to go on.
    fn handle_pasted(&mut self, text: &str) -> bool {
        for line in text.lines() {
            if self.session.bots.cancel_token().is_cancelled() {
                break;
            }
            // The lines were shown together, so each is shown again above its answer.
            if !is_blank(line) && std::io::stdout().is_terminal() {
                say(paint(DIM, format!("{}{}", self.prompt(), one_line(line))));
            }
            if !self.handle(line) {
                return false;
            }
        }
        true
    }

    /// What to say, if a loaded file has changed.
    fn reloaded(&mut self) -> Option<String> {
        Some(match reload_if_changed(&mut self.session)? {
            Ok(reply) => format!("{}\n\n{}", reply.styled(), styled_table(&self.session).unwrap_or_default()),
            Err(problem) => problem.styled(),
        })
    }

    /// Runs a line, and then the bots. Returns whether to go on.
    fn handle(&mut self, line: &str) -> bool {
        if !self.json
            && let Some(news) = self.reloaded()
        {
            say(news);
        }
        let is_blank = is_blank(line);
        let result = self.session.run(line);
        let moved = result.as_ref().is_ok_and(|reply| reply.chronicle.records().next().is_some());
        let changed = result.as_ref().is_ok_and(|reply| reply.changed);
        let quits = result.as_ref().is_ok_and(|reply| reply.quits);
        if !is_blank {
            self.show(&result);
        }
        let bots =
            if moved || is_blank { let_bots_move(&mut self.session, is_blank) } else { Ok(Reply::default()) };
        if bots.as_ref().map_or(true, |reply| reply.changed) {
            self.show(&bots);
        }
        if !self.json && (changed || bots.is_ok_and(|reply| reply.changed)) {
            self.show_table();
        }
        !quits
    }

    fn show_table(&mut self) {
        say(format!("\n{}", styled_table(&self.session).unwrap_or_else(|problem| problem.styled())));
        if is_pausing(&self.session) {
            let advice =
                self.session.rules().map(|rules| tr!(rules.language(), "Press Enter to let the bots go on."));
            say(paint(DIM, advice.unwrap_or_default()));
        }
    }

    fn show(&mut self, result: &Result<Reply>) {
        self.failed |= result.is_err();
        print_result(&self.session, result, self.json);
    }
}
