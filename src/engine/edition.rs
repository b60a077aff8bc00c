//! Which release's engine a game is played by.

/// A saved game is replayed, so the engine keeps each behaviour that it has since corrected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    First,
    #[default]
    Second,
}

impl Edition {
    /// In a mod, a parameter or a variable hides a constant, and a map's missing key is `()`.
    pub fn follows_rhais_book(self) -> bool {
        self != Self::First
    }

    /// The lab's seats are those of the players who were dealt in, as they sat at the deal.
    pub fn measures_seats_as_dealt(self) -> bool {
        self != Self::First
    }

    /// In the lab, a mod that only counts, tells or labels something has not acted.
    pub fn tells_bookkeeping_from_acting(self) -> bool {
        self != Self::First
    }

    /// A turn counts however it ends, and answering penalties cannot outlast `max_turns`.
    pub(super) fn counts_every_turn(self) -> bool {
        self != Self::First
    }

    /// A score, draw or penalty past its limit is an error, and is not cut down to the limit.
    pub(super) fn enforces_limits(self) -> bool {
        self != Self::First
    }

    /// A card that `forbid_open` forbids never opens, however many have been put back.
    pub(super) fn never_opens_on_a_forbidden_card(self) -> bool {
        self != Self::First
    }

    /// The skips of cards played together stop short of their own player.
    pub(super) fn spares_the_player_of_several(self) -> bool {
        self != Self::First
    }
}
