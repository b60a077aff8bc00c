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
enum DeckNameKind {
    Property,
    Zone,
    Status,
}

pub(super) struct DeckName {
    kind: DeckNameKind,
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
            (Some(("top", _)), _) if is_game => property(second).map(|found| (DeckNameKind::Property, found)),
            (Some(("card" | "first", _)), _) if is_event => {
                property(second).map(|found| (DeckNameKind::Property, found))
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

fn named_argument<'a>(method: &str, arguments: &'a [Expr]) -> Option<(DeckNameKind, (&'a str, Position))> {
    let (kind, index) = match method {
        "zone" => (DeckNameKind::Zone, 0),
        "put" | "deal_to" => (DeckNameKind::Zone, 1),
        "status" | "set_status" => (DeckNameKind::Status, 0),
        _ => return None,
    };
    let Expr::StringConstant(name, position) = arguments.get(index)? else { return None };
    Some((kind, (name, *position)))
}

impl Script {
    pub(super) fn check_against(&self, catalog: &Catalog) -> Result<()> {
        for DeckName { kind, name, position } in &self.deck_names {
            let checked = match kind {
                DeckNameKind::Property => check_property(name, catalog),
                DeckNameKind::Zone if Zone::BUILT_IN.contains(&name.as_str()) => Ok(()),
                DeckNameKind::Zone => catalog.zone_named(name).map(|_| ()),
                DeckNameKind::Status => catalog.status_named(name).map(|_| ()),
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
