//! Names in a script that only a whole deck can vouch for: zones, statuses and cards' own properties.

use rhai::{AST, Expr, Position};

use super::Script;
use super::lint::{chain, property, visit};
use super::outline::Outline;
use crate::engine::{Catalog, Zone};
use crate::script::api::property_names;
use crate::script::sandbox::errors::location;
use crate::text::{Problem, ProblemKind, Result};

#[derive(Clone, Copy)]
enum Kind {
    Property,
    Zone,
    Status,
}

pub(super) struct DeckName {
    kind: Kind,
    name: String,
    position: Position,
}

/// In the order of the file.
pub(super) fn find(ast: &AST, outline: &Outline) -> Vec<DeckName> {
    let mut names = Vec::new();
    visit(ast, outline, |within, node| {
        let Some((variable, first, second)) = chain(node) else { return };
        let (is_game, is_event) = (Some(variable) == within.game, Some(variable) == within.event);
        let found = match (property(Some(first)), first) {
            (Some(("top", _)), _) if is_game => property(second).map(|found| (Kind::Property, found)),
            (Some(("card" | "first", _)), _) if is_event => {
                property(second).map(|found| (Kind::Property, found))
            }
            (_, Expr::MethodCall(call, _)) if is_game && !outline.names().any(|own| own == call.name) => {
                named_argument(&call.name, &call.args)
            }
            _ => None,
        };
        names.extend(found.map(|(kind, (name, position))| DeckName {
            kind,
            name: name.to_owned(),
            position,
        }));
    });
    names.sort_by_key(|found| (found.position.line(), found.position.position()));
    names
}

fn named_argument<'a>(method: &str, arguments: &'a [Expr]) -> Option<(Kind, (&'a str, Position))> {
    let (kind, index) = match method {
        "zone" => (Kind::Zone, 0),
        "put" | "deal_to" => (Kind::Zone, 1),
        "status" | "set_status" => (Kind::Status, 0),
        _ => return None,
    };
    let Expr::StringConstant(name, position) = arguments.get(index)? else { return None };
    Some((kind, (name, *position)))
}

impl Script {
    pub(super) fn check_against(&self, catalog: &Catalog) -> Result<()> {
        for DeckName { kind, name, position } in &self.deck_names {
            let checked = match kind {
                Kind::Property => check_property(name, catalog),
                Kind::Zone if Zone::BUILT_IN.contains(&name.as_str()) => Ok(()),
                Kind::Zone => catalog.zone_named(name).map(|_| ()),
                Kind::Status => catalog.status_named(name).map(|_| ()),
            };
            checked.map_err(|problem| {
                problem.at(location(&self.source, *position)).into_kind(ProblemKind::Load)
            })?;
        }
        Ok(())
    }
}

fn check_property(name: &str, catalog: &Catalog) -> Result<()> {
    let names = property_names(catalog);
    if names.clone().any(|known| known == name) {
        return Ok(());
    }
    Err(Problem::load(format!("a card has no `{name}`")).suggest(name, names))
}
