//! The settings of a round that deck files, mods and commands can all give.

use std::rc::Rc;

use super::keys::{self, FORMAT_KEYS};
use crate::engine::Format;
use crate::script::Script;
use crate::text::{Given, Result, normalize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RoundSettings {
    pub hand_size: usize,
    pub format: Format,
}

impl Default for RoundSettings {
    fn default() -> Self {
        Self { hand_size: 7, format: Format::default() }
    }
}

impl RoundSettings {
    pub fn set(&mut self, key: &str, given: &Given) -> Result<()> {
        match key {
            "hand_size" if normalize(given.text()?) == keys::WHOLE_DECK => self.format.deals_all = true,
            "hand_size" => {
                let size = given.number(&keys::HAND_SIZES);
                self.hand_size = size.map_err(|problem| problem.help("`all` deals the whole deck"))? as usize;
                self.format.deals_all = false;
            }
            "opening_card" => self.format.opening_card = given.truth()?,
            "reshuffle" => self.format.reshuffles = given.truth()?,
            "places" => self.format.places = given.truth()?,
            _ => self.format.ordered_plays = given.truth()?,
        }
        Ok(())
    }

    /// Applies the mods' settings over the files', except for keys that the command set.
    pub fn with_mods(mut self, scripts: &[Rc<Script>], set_by_command: &[&str]) -> Result<Self> {
        let mut setters: Vec<(&str, &str)> = Vec::new();
        for script in scripts {
            for given in &script.declared.settings {
                let key = keys::key_of(given, FORMAT_KEYS, "`deck`")?;
                let mut changed = self;
                changed.set(key, given)?;
                if set_by_command.contains(&key) {
                    continue;
                }
                if let Some((_, earlier_mod)) = setters.iter().find(|(known, _)| *known == key)
                    && changed != self
                {
                    return Err(given
                        .problem(format!(
                            "`{}` and `{earlier_mod}` set `{key}` to different values",
                            script.name
                        ))
                        .help(format!("settle it with `+{key}=VALUE`")));
                }
                setters.push((key, &script.name));
                self = changed;
            }
        }
        Ok(self)
    }
}
