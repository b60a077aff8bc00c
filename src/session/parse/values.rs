//! Players, colours and directions, as they are typed.

use super::tokens::Tokens;
use crate::engine::{Action, ActionId, Catalog, Color, Direction, Player};
use crate::session::timeline::Setup;
use crate::text::{Problem, Result, listed, normalize};

impl Setup {
    pub fn read_player(&self, tokens: &mut Tokens<'_>) -> Result<Player> {
        let typed = tokens.need("a player")?;
        self.player_named(&typed).ok_or_else(|| {
            let problem = Problem::syntax(format!("there is no player `{typed}`"));
            let problem = if typed.len() > 3 { problem.suggest(&typed, self.names.iter()) } else { problem };
            problem.help(format!("the players: {}", listed(self.names.iter(), "and")))
        })
    }

    /// The mod's action that the next token names.
    pub fn action_named(&self, tokens: &Tokens<'_>) -> Option<(ActionId, &Action)> {
        let name = normalize(&tokens.peek().filter(|token| !token.quoted)?.text);
        self.catalog().ok()?.all_actions().find(|(_, action)| action.name == name)
    }
}

pub fn read_color(tokens: &mut Tokens<'_>, catalog: &Catalog) -> Result<Color> {
    let typed = tokens.need("a colour")?;
    let mut colors = (0..catalog.colors.len()).map(Color::new);
    let translated = || colors.find(|&color| normalize(&catalog.spoken_color(color)) == normalize(&typed));
    catalog.color_named(&normalize(&typed)).or_else(translated).ok_or_else(|| {
        Problem::syntax(format!("there is no colour `{typed}`"))
            .suggest(&typed, &catalog.colors)
            .help(format!("the colours: {}", listed(&catalog.colors, "and")))
    })
}

pub fn read_direction(tokens: &mut Tokens<'_>) -> Result<Direction> {
    Ok([Direction::Left, Direction::Right][tokens.one_of("the direction", &["left", "right"])?])
}
