//! How far a round and its match have come.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Inside a deal only: no player ever sees it.
    #[default]
    Dealing,
    Playing,
    RoundOver,
    MatchOver,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dealing => "dealing",
            Self::Playing => "playing",
            Self::RoundOver => "round-over",
            Self::MatchOver => "match-over",
        }
    }
}
