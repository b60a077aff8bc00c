//! The options that answer a question or follow an action, as they are typed.

use super::moves::MoveReader;
use super::tokens::Tokens;
use crate::engine::{ActionId, Argument, Card, Choice, Color, Face, Player};
use crate::session::timeline::nothing_dealt;
use crate::text::{Problem, Result, listed, normalize};
use crate::view::{Perspective, known_options};

/// The most tokens that one option is read from.
const MAX_OPTION_LENGTH: usize = 12;

impl MoveReader<'_> {
    /// The option that the next tokens name in full, as a card, or by a unique prefix.
    fn read_choice(&self, tokens: &mut Tokens<'_>, options: &[Choice]) -> Result<Option<Choice>> {
        let names = self.normalized_names(options)?;
        let spoken = self.spoken_names(options)?;
        if let Some((index, length)) = whole_option(tokens, &names).or_else(|| whole_option(tokens, &spoken))
        {
            tokens.skip(length);
            return Ok(Some(options[index].clone()));
        }
        if let Some(card) = self.read_card_option(tokens, options)? {
            return Ok(Some(card));
        }
        let Some(start) = &tokens.peek().map(|token| normalize(&token.text)) else { return Ok(None) };
        // `1` is not a prefix of `10`, and a word that names another move is never a prefix.
        if start.is_empty() || start.ends_with(char::is_numeric) || self.names_move(start) {
            return Ok(None);
        }
        let is_begun = |(option, name): &(&Choice, &String)| {
            !matches!(option, Choice::Card(_)) && name.starts_with(start)
        };
        let begun: Vec<_> = options.iter().zip(&names).filter(is_begun).collect();
        let [(only, _)] = begun[..] else { return Ok(None) };
        tokens.skip(1);
        Ok(Some(only.clone()))
    }

    fn normalized_names(&self, options: &[Choice]) -> Result<Vec<String>> {
        let Perspective { game, catalog, .. } = self.perspective()?;
        Ok(options.iter().map(|option| normalize(&game.choice_name(catalog, option))).collect())
    }

    /// As the table shows them.
    fn spoken_names(&self, options: &[Choice]) -> Result<Vec<String>> {
        let Perspective { game, catalog, .. } = self.perspective()?;
        Ok(options.iter().map(|option| normalize(&game.spoken_choice(catalog, option))).collect())
    }

    fn read_card_option(&self, tokens: &mut Tokens<'_>, options: &[Choice]) -> Result<Option<Choice>> {
        let Perspective { game, catalog, .. } = self.perspective()?;
        let face =
            |option: &Choice| if let Choice::Card(card) = option { Some(game.face(*card)) } else { None };
        let faces: Vec<Face> = options.iter().filter_map(face).collect();
        if faces.is_empty() {
            return Ok(None);
        }
        let mut attempt = tokens.clone();
        let Ok(wanted) = self.read_card(&mut attempt, &[faces]) else { return Ok(None) };
        // In `play wild blue` the colour is no short name for a blue card.
        let is_bare_color = attempt.rest().len() + 1 == tokens.rest().len()
            && tokens.peek().is_some_and(|token| catalog.color_named(&normalize(&token.text)).is_some());
        match options.iter().find(|option| face(option) == Some(wanted.face)) {
            Some(option) if !is_bare_color => {
                *tokens = attempt;
                Ok(Some(option.clone()))
            }
            _ => Ok(None),
        }
    }

    /// Whether the next tokens name an action, or in full an answer to the open question. Options that
    /// the viewer does not know do not count: trying commands would reveal them.
    pub fn is_users_move(&self, tokens: &Tokens<'_>) -> bool {
        // `load` and the like must not load the default deck only to look at its actions.
        let setup = &self.position.setup;
        if setup.loaded().is_some() && setup.action_named(tokens).is_some() {
            return true;
        }
        let Some(question) = self.position.question() else { return false };
        let mut known =
            question.asked().into_iter().filter_map(|player| known_options(question, player, self.viewer));
        known.any(|options| {
            let spellings = [self.normalized_names(options), self.spoken_names(options)];
            spellings.iter().flatten().any(|names| whole_option(tokens, names).is_some())
        })
    }

    /// `is_explicit` if it comes after `choose`.
    pub(super) fn read_answer(
        &self,
        tokens: &mut Tokens<'_>,
        player: Player,
        is_explicit: bool,
    ) -> Result<Choice> {
        tokens.focus_next();
        if let Some(question) = self.position.question()
            && let Some(options) =
                question.options_for(player).map(|own| &**own).or(self.visible_options(player))
            && (is_explicit || !self.commands.names_command(tokens))
        {
            let choice = match &question.picks {
                Some(picks) => self.read_list(tokens, player, options, picks.contains(&0))?,
                None => self.read_choice(tokens, options)?,
            };
            if let Some(choice) = choice {
                return Ok(choice);
            }
        }
        let Some(typed) = tokens.peek().map(|token| token.text.clone()) else {
            return Err(Problem::syntax("an option is missing").help("write `choose OPTION`"));
        };
        let options = self.option_names(player)?;
        if is_explicit || self.names_move(&typed) {
            return Err(self.wrong_answer(&typed, player, &options));
        }
        Err(self.unknown_word(tokens, &typed, &options)?)
    }

    /// Options, with or without commas, or `none`. A bare `choose` is none too, for when an option has that name.
    fn read_list(
        &self,
        tokens: &mut Tokens<'_>,
        player: Player,
        options: &[Choice],
        may_be_empty: bool,
    ) -> Result<Option<Choice>> {
        let Perspective { game, catalog, .. } = self.perspective()?;
        let is_option = |option: &Choice| normalize(&game.choice_name(catalog, option)) == "none";
        if tokens.is_done() && may_be_empty || !options.iter().any(is_option) && tokens.take("none") {
            return Ok(Some(Choice::Several([].into())));
        }
        let (mut left, mut picked) = (options.to_vec(), Vec::new());
        while let Some(choice) = self.read_choice(tokens, &left)? {
            if let Some(place) = left.iter().position(|option| *option == choice) {
                picked.push(left.remove(place));
            }
            tokens.take(",");
        }
        if picked.is_empty() {
            return Ok(None);
        }
        let is_next_move =
            self.commands.may_name_command(tokens) || self.position.setup.action_named(tokens).is_some();
        let next = if is_next_move { None } else { tokens.peek() };
        let Some(typed) = next.map(|token| token.text.clone()) else {
            return Ok(Some(Choice::Several(picked.into())));
        };
        tokens.focus_next();
        if self.read_choice(tokens, options)?.is_some() {
            return Err(Problem::illegal(format!("there is no other `{typed}` to pick")));
        }
        Err(self.wrong_answer(&typed, player, &self.option_names(player)?))
    }

    /// The options that the viewer knows for the player's answer. Outside a poll there is one list, whoever answers.
    fn visible_options(&self, player: Player) -> Option<&[Choice]> {
        let question = self.position.question()?;
        known_options(question, if question.poll.is_some() { player } else { question.player }, self.viewer)
    }

    fn option_names(&self, player: Player) -> Result<Vec<String>> {
        let catalog = self.position.setup.catalog()?;
        let (Some(options), Some(game)) = (self.visible_options(player), &self.position.game) else {
            return Ok(Vec::new());
        };
        Ok(options.iter().map(|option| game.choice_name(catalog, option)).collect())
    }

    /// What is wrong with a word that is meant as an answer.
    fn wrong_answer(&self, typed: &str, player: Player, options: &[String]) -> Problem {
        let Some(game) = &self.position.game else { return nothing_dealt() };
        let Some(question) = game.question() else {
            return Problem::illegal(format!("no question is open for `{typed}` to answer"));
        };
        if question.options_for(player).is_none() && self.visible_options(player).is_none() {
            let asked = listed(question.asked().into_iter().map(|asked| game.name(asked)), "and");
            return Problem::illegal(format!("the question is for {asked}, not for {}", game.name(player)));
        }
        let problem = Problem::illegal(format!("`{typed}` is not an answer to: {}", question.prompt));
        let problem = with_options(problem.suggest(typed, options), options);
        if question.is_window() { problem.help("`pass` lets it go") } else { problem }
    }

    /// What is wrong with a word that is no move and no option.
    fn unknown_word(&self, tokens: &mut Tokens<'_>, typed: &str, options: &[String]) -> Result<Problem> {
        if self.commands.may_name_command(tokens) {
            return Ok(Problem::syntax(format!("`{typed}` is not a move, so it needs a line of its own")));
        }
        let problem = Problem::syntax(match self.position.question() {
            Some(question) => format!("`{typed}` is no command, and no answer to: {}", question.prompt),
            None => format!("there is no command `{typed}`"),
        });
        let setup = &self.position.setup;
        if setup.spellings()?.faces(&normalize(typed)).is_some() {
            return Ok(problem.help(format!("did you mean `play {}`?", tokens.raw_rest())));
        }
        let mut known: Vec<&str> = options.iter().map(String::as_str).collect();
        known.extend(self.commands.names());
        known.extend(setup.catalog()?.actions.iter().map(|action| action.name.as_str()));
        let problem = problem.suggest(typed, known);
        if problem.hints().is_empty() {
            return Ok(with_options(problem, options).help("`help` lists the commands"));
        }
        Ok(problem)
    }

    /// What follows the name of an action. An offer fills in its own argument.
    pub(super) fn read_argument(
        &self,
        tokens: &mut Tokens<'_>,
        player: Player,
        id: ActionId,
    ) -> Result<Option<Choice>> {
        let Perspective { game, catalog, .. } = self.perspective()?;
        let action = catalog.action(id);
        if action.takes == Argument::Nothing {
            return Ok(None);
        }
        let offers = game.offers().iter().filter(|offer| offer.to == player && offer.action == id);
        let offered: Vec<Choice> = offers.filter_map(|offer| offer.argument.clone()).collect();
        if let [only] = &offered[..]
            && tokens.is_done()
        {
            return Ok(Some(only.clone()));
        }
        if let Some(choice) = self.read_choice(tokens, &offered)? {
            return Ok(Some(choice));
        }
        let options: Vec<Choice> = match &action.takes {
            Argument::Nothing | Argument::Player | Argument::Opponent => {
                return Ok(Some(Choice::Player(self.position.setup.read_player(tokens)?)));
            }
            Argument::Card => return Ok(Some(Choice::Card(self.read_own_card(tokens, player)?))),
            Argument::Color => (0..catalog.colors.len()).map(Color::new).map(Choice::Color).collect(),
            Argument::OneOf(options) => options.clone(),
        };
        self.read_choice(tokens, &options)?.map(Some).ok_or_else(|| {
            let names = listed(options.iter().map(|option| game.choice_name(catalog, option)), "or");
            Problem::syntax(format!("`{}` takes {names}", action.name))
        })
    }

    fn read_own_card(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Card> {
        let mut likely = self.likely_cards(player)?;
        // It need not match the top card.
        likely.truncate(1);
        let wanted = self.read_card(tokens, &likely)?;
        let game = self.position.game()?;
        match game.hand(player).iter().find(|&&card| game.face(card) == wanted.face) {
            Some(&first) => Ok(first),
            None => self.held(player, wanted, &[]),
        }
    }
}

/// The index of the longest name that the next tokens spell out, and how many tokens it takes.
fn whole_option(tokens: &Tokens<'_>, names: &[String]) -> Option<(usize, usize)> {
    let typed: Vec<String> =
        tokens.rest().iter().take(MAX_OPTION_LENGTH).map(|token| normalize(&token.text)).collect();
    (1..=typed.len()).rev().find_map(|length| {
        let spelled = typed[..length].join("-");
        Some((names.iter().position(|name| *name == spelled)?, length))
    })
}

fn with_options(problem: Problem, options: &[String]) -> Problem {
    if options.is_empty() {
        problem
    } else {
        problem.help(format!("the options: {}", listed(options, "and")))
    }
}
