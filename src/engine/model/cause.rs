//! What made a change to a game.

use super::FunctionId;

/// The default is a player's move or a rule of the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// The function plus one, the script and the line. Packed so, a cause travels in two registers.
    origin: u64,
    /// The number of the earlier event that set this off, or 0.
    pub trigger: u32,
}

impl Cause {
    pub fn new(function: Option<FunctionId>, script: u16, line: u16, trigger: u32) -> Self {
        let function = function.map_or(0, |function| u64::from(function.0) + 1);
        Self { origin: function << 32 | u64::from(script) << 16 | u64::from(line), trigger }
    }

    /// What the engine does because of the event with this number.
    pub fn after(trigger: u32) -> Self {
        Self { origin: 0, trigger }
    }

    pub fn with_function(self, function: FunctionId) -> Self {
        Self::new(Some(function), self.script(), self.line(), self.trigger)
    }

    /// The mod's function that did it, if any did.
    pub fn function(self) -> Option<FunctionId> {
        ((self.origin >> 32) as u32).checked_sub(1).map(FunctionId)
    }

    /// Which script holds the line, as the rules number them; a function can call into an import.
    pub fn script(self) -> u16 {
        (self.origin >> 16) as u16
    }

    /// 0 if the function as a whole is meant.
    pub fn line(self) -> u16 {
        self.origin as u16
    }
}

impl From<FunctionId> for Cause {
    fn from(function: FunctionId) -> Self {
        Self::default().with_function(function)
    }
}
