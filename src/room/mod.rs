//! A table for several people: who sits where, what each is shown, and when the bots move.
//!
//! A [`Room`] is a state machine. A shell tells it what guests say and what time it is, and gets
//! back what to store and what to send. It reads and writes the JSON of `web/table/protocol.js`.

mod alone;
mod deck;
mod feed;
mod intent;
mod journal;
mod journal_1;
mod json;
mod keeping;
mod names;
mod offers;
mod opening;
mod output;
mod pacing;
mod places;
mod play;
mod races;
mod reloading;
mod request;
mod roster;
mod scores;
mod seating;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use self::deck::Deck;
use self::feed::Feed;
use self::json::{Json, json_text};
use self::keeping::Kept;
pub use self::output::{File, MessageKind, OutboundMessage, Output};
use self::pacing::Pacing;
use self::races::Races;
use self::request::{Answer, Refused, Request};
use self::roster::Roster;
use self::view::{Notice, NoticeKind};
use crate::deck::Rulebook;
use crate::session::{SaveWriter, Session};
use crate::text::{Problem, Result};

/// A time, by any clock that does not go back while the room is open.
pub type Millis = u64;

pub const USUAL_PACE: Millis = 900;

/// A person, however many times they connect. The shell gives out the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Guest(pub u64);

impl Guest {
    pub const HOST: Self = Self(0);
}

pub struct Settings {
    /// Where the shell puts the files.
    pub folder: PathBuf,
    /// What their names begin with.
    pub name: String,
    /// Gives each match its seed.
    pub seeds: Box<dyn FnMut() -> u64>,
    /// How long a bot takes over an ordinary move.
    pub pace: Millis,
    /// How often, in a hundred, a bot overlooks its call.
    pub forgetfulness: u8,
}

pub struct Room {
    session: Session,
    settings: Settings,
    state: State,
    /// The saved game that waits for the first deal.
    opening: Option<Session>,
    kept: Kept,
    last_match: Option<(Session, Kept)>,
    /// It is the playground's, where one person sees all and an edit replays the game.
    is_alone: bool,
    deck: Deck,
    feed: Feed,
    races: Races,
    pacing: Pacing,
    /// Those who are connected.
    present: BTreeMap<Guest, Sent>,
    /// Those who are waiting for the next deal.
    ready: BTreeSet<Guest>,
    notice: Option<Notice>,
    /// The last that the host was told of a failure, so that it is not told again and again.
    last_failure: String,
    now: Millis,
    journal: SaveWriter,
    /// Something has changed since the journal was last given out.
    has_unstored: bool,
    output: Output,
}

/// All that is stored, but for the game.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    #[serde(skip_deserializing, default = "journal_format")]
    format: u64,
    name: String,
    /// The deck, as the host named it.
    deck: String,
    /// Counts the entries of the log, all of which everyone sees.
    at: u64,
    /// Counts the saved games.
    game: u32,
    roster: Roster,
    turn_seconds: Option<u32>,
    /// The journal's game is not on the table yet.
    #[serde(default)]
    has_opening: bool,
}

fn journal_format() -> u64 {
    journal::FORMAT
}

impl State {
    /// For a table with nobody seated, whose seats go by the names in the session's game if it has one.
    fn around(session: &Session, settings: &Settings) -> Result<Self> {
        let (rules, names) = (session.rules()?, session.names());
        rules.catalog().check_table(names.len())?;
        Ok(Self {
            format: journal::FORMAT,
            name: settings.name.clone(),
            deck: rules.spec.to_string(),
            at: 0,
            game: session.is_dealt().into(),
            roster: Roster::new(names.len(), if session.is_dealt() { names } else { &[] }),
            turn_seconds: None,
            has_opening: false,
        })
    }
}

/// What a guest was last sent.
#[derive(Default)]
struct Sent {
    deck: String,
    view: Json,
}

impl Room {
    /// A lobby for the session's deck and bots, with a seat for each of its players. If the session has
    /// a game, the first deal goes on with that.
    pub fn open(mut session: Session, settings: Settings) -> Result<Self> {
        let state = State { game: 0, ..State::around(&session, &settings)? };
        session.serve();
        let opening = session.is_dealt().then(|| session.take_game());
        Ok(Self { opening, ..Self::new(session, settings, state)? })
    }

    fn new(session: Session, settings: Settings, state: State) -> Result<Self> {
        Ok(Self {
            deck: Deck::of(session.rules()?),
            races: Races::from(state.at, session.game()),
            kept: Kept::new(&state, &settings, None),
            journal: SaveWriter::new(&settings.folder),
            session,
            settings,
            state,
            opening: None,
            last_match: None,
            is_alone: false,
            feed: Feed::default(),
            pacing: Pacing::default(),
            present: BTreeMap::new(),
            ready: BTreeSet::new(),
            notice: None,
            last_failure: String::new(),
            now: 0,
            has_unstored: true,
            output: Output::default(),
        })
    }

    fn rules(&self) -> &Rc<Rulebook> {
        self.deck.rules()
    }

    /// The SVG for a key of the deck's message.
    pub fn picture(&self, key: &str) -> Option<String> {
        self.deck.picture(key)
    }

    /// For each new connection, even of a guest who has another.
    pub fn connect(&mut self, guest: Guest, now: Millis) -> Output {
        self.now = now;
        if self.present.is_empty() {
            self.pacing.wake_up(now);
        }
        self.present.insert(guest, Sent::default());
        self.publish()
    }

    /// For a guest whose last connection has gone.
    pub fn disconnect(&mut self, guest: Guest, now: Millis) -> Output {
        self.now = now;
        self.present.remove(&guest);
        self.deal_if_ready();
        self.publish()
    }

    pub fn receive(&mut self, guest: Guest, text: &str, now: Millis) -> Output {
        self.now = now;
        let done = Request::read(text).and_then(|request| self.grant(guest, request));
        let answer = done.unwrap_or_else(|refused| Some(Answer::Refused(refused.for_guest(guest))));
        let Some(answer) = answer else { return self.publish() };
        // Only a mod's failure gives anyone else something new to see.
        let mut output = if self.output.notices.is_empty() { Output::default() } else { self.publish() };
        output.messages.push(OutboundMessage {
            to: guest,
            kind: MessageKind::Answer,
            text: json_text(&answer),
        });
        output
    }

    /// Gives the saved game so far. The room can be restored all the same.
    pub fn close(&mut self, now: Millis) -> Output {
        self.now = now;
        self.keep_game();
        self.publish()
    }

    fn grant(&mut self, guest: Guest, request: Request) -> Result<Option<Answer>, Refused> {
        if request.is_for_host() && guest != Guest::HOST {
            return Err(Refused::illegal("Only the host can do that."));
        }
        match request {
            Request::Check { id, intent } => {
                let reason = self.judge(guest, &intent).err().map(|refused| refused.reason);
                return Ok(Some(Answer::Verdict { id, reason }));
            }
            Request::Move { at, intent } => self.take_move(guest, at, &intent)?,
            Request::Sit { name, seat } => self.sit(guest, &name, seat)?,
            Request::Stand => self.free(self.seat_of(guest)?.index())?,
            Request::Free { seat } => self.free(seat)?,
            Request::Bot { seat, on } => self.hand_over(guest, seat, on)?,
            Request::Seats { count } => self.set_seats(count)?,
            Request::Peek { on } => self.peek(on)?,
            Request::Ready => self.get_ready(guest)?,
            Request::Deal { at } => self.deal_for_host(at)?,
            Request::Lobby => self.leave_match(),
            Request::Undo { at } => self.undo(at)?,
            Request::Timer { seconds } => self.set_timer(seconds)?,
            Request::Resume => self.resume(),
            Request::Rate { rating } => self.rate(guest, rating)?,
            Request::Flag { note, at } => self.flag(guest, &note, at)?,
        }
        self.has_unstored = true;
        Ok(None)
    }

    /// Adds a word from the room to everyone's log.
    fn announce(&mut self, text: String) {
        self.state.at += 1;
        self.feed.add_note(self.state.at, text);
        self.has_unstored = true;
    }

    fn tell_host(&mut self, kind: NoticeKind, text: String, cause: Option<&Problem>) {
        self.output.notices.push(text.clone());
        self.notice = Some(Notice { kind, text, cause: cause.cloned() });
    }

    fn tell_failure(&mut self, kind: NoticeKind, problem: &Problem) {
        let text = problem.to_string();
        if self.last_failure != text {
            self.last_failure.clone_from(&text);
            self.tell_host(kind, text, Some(problem));
        }
    }

    /// A mod's own words about its failure could tell of any card, so only the host gets them.
    fn fault(&mut self, problem: &Problem) -> Refused {
        self.tell_failure(NoticeKind::Fault, problem);
        Refused::fault()
    }

    fn publish(&mut self) -> Output {
        self.output.journal = self.journal();
        self.send_views();
        std::mem::take(&mut self.output)
    }
}
