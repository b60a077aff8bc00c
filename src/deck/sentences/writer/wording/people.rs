//! Players, as the subject of a clause and after "to", "from" or "with".

use super::{Doer, Teller, gap};
use crate::deck::sentences::rule::{Number, Who};
use crate::language::{Message, msg, tr};

impl Teller<'_> {
    pub(super) fn subject(&self, who: &Who) -> String {
        self.say(match who {
            Who::Left(seats) => {
                let far = |seats: String| msg!("[who] the player {seats} seats to your left", seats);
                return self.seated(seats.as_ref(), msg!("[who] the player on your left"), far);
            }
            Who::Right(seats) => {
                let far = |seats: String| msg!("[who] the player {seats} seats to your right", seats);
                return self.seated(seats.as_ref(), msg!("[who] the player on your right"), far);
            }
            Who::Person(name) => return self.language.text(name),
            Who::You => msg!("[who] you"),
            Who::Next => msg!("[who] the next player"),
            Who::Previous => msg!("[who] the previous player"),
            Who::Everyone => msg!("[who] everyone"),
            Who::Others => msg!("[who] everyone else"),
            Who::Chosen if self.has_named_the_chosen.replace(true) => msg!("[who] that player"),
            Who::Chosen => msg!("[who] a player of your choice"),
            Who::Voted => msg!("[who] whoever gets the most votes"),
            Who::Random => msg!("[who] a random other player"),
            Who::Slowest => msg!("[who] the last player to slap the table"),
            Who::FewestCards => msg!("[who] whoever has the fewest cards"),
            Who::MostCards => msg!("[who] whoever has the most cards"),
            Who::HighestScore => msg!("[who] whoever leads on points"),
            Who::LowestScore => msg!("[who] whoever has the fewest points"),
            Who::Dealer => msg!("[who] the dealer"),
            Who::Winner => msg!("[who] the winner of the last round"),
            Who::Sender => msg!("[who] whoever sent it"),
        })
    }

    /// In a condition, one of several is enough.
    pub(super) fn anyone(&self, who: &Who) -> String {
        match who {
            Who::Everyone => tr!(self.language, "[who] anyone"),
            Who::Others => tr!(self.language, "[who] anyone else"),
            _ => self.subject(who),
        }
    }

    /// Neighbours are those of `origin`.
    pub(super) fn object(&self, who: &Who, origin: Doer) -> String {
        self.say(match who {
            Who::Left(seats) => {
                let near = origin
                    .pick(msg!("[whom] the player on your left"), msg!("[whom] the player on their left"));
                return self.seated(seats.as_ref(), near, |seats| {
                    let yours = msg!("[whom] the player {seats} seats to your left", seats);
                    origin.pick(yours, msg!("[whom] the player {seats} seats to their left", seats))
                });
            }
            Who::Right(seats) => {
                let near = origin
                    .pick(msg!("[whom] the player on your right"), msg!("[whom] the player on their right"));
                return self.seated(seats.as_ref(), near, |seats| {
                    let yours = msg!("[whom] the player {seats} seats to your right", seats);
                    origin.pick(yours, msg!("[whom] the player {seats} seats to their right", seats))
                });
            }
            Who::Person(name) => msg!("[whom] {name}", name = self.language.text(name)),
            Who::You => msg!("[whom] you"),
            Who::Next => origin.pick(msg!("[whom] the next player"), msg!("[whom] the player after them")),
            Who::Previous => {
                origin.pick(msg!("[whom] the previous player"), msg!("[whom] the player before them"))
            }
            Who::Everyone => msg!("[whom] everyone"),
            Who::Others => msg!("[whom] everyone else"),
            Who::Chosen if self.has_named_the_chosen.replace(true) => msg!("[whom] that player"),
            Who::Chosen => msg!("[whom] a player of your choice"),
            Who::Voted => msg!("[whom] whoever gets the most votes"),
            Who::Random => msg!("[whom] a random other player"),
            Who::Slowest => msg!("[whom] the last player to slap the table"),
            Who::FewestCards => msg!("[whom] whoever has the fewest cards"),
            Who::MostCards => msg!("[whom] whoever has the most cards"),
            Who::HighestScore => msg!("[whom] whoever leads on points"),
            Who::LowestScore => msg!("[whom] whoever has the fewest points"),
            Who::Dealer => msg!("[whom] the dealer"),
            Who::Winner => msg!("[whom] the winner of the last round"),
            Who::Sender => msg!("[whom] whoever sent it"),
        })
    }

    fn seated(&self, seats: Option<&Number>, near: Message, far: impl Fn(String) -> Message) -> String {
        let near = self.say(near);
        let Some(seats) = seats else { return near };
        format!("{{if {} is 1: {near} | {}}}", seats.0, self.say(far(gap(seats))))
    }
}
