//! The name of everything in one game, in both directions.

use std::collections::BTreeMap;

use crate::engine::{
    ActionId, Card, Catalog, Color, Face, FunctionId, Game, ModId, Player, Side, Status, Zone,
};
use crate::text::{Problem, Result};

pub struct Names {
    pub(super) players: Table<Player>,
    pub(super) cards: Table<Card>,
    pub(super) faces: Table<Face>,
    pub(super) colors: Table<Color>,
    pub(super) zones: Table<Zone>,
    pub(super) statuses: Table<Status>,
    pub(super) actions: Table<ActionId>,
    pub(super) mods: Table<ModId>,
    pub(super) functions: Table<FunctionId>,
    /// By their slots.
    pub(super) memory: Table<usize>,
    /// After an edit, the line that a stored cause names may have moved.
    pub(super) knows_lines: bool,
}

pub(super) struct Table<T> {
    noun: &'static str,
    names: BTreeMap<T, String>,
    items: BTreeMap<String, T>,
}

impl<T: Copy + Ord> Table<T> {
    /// The second of a name is `NAME#2`, and so on.
    fn new(noun: &'static str, named: impl IntoIterator<Item = (T, String)>) -> Self {
        let mut table = Self { noun, names: BTreeMap::new(), items: BTreeMap::new() };
        let mut copies: BTreeMap<String, usize> = BTreeMap::new();
        for (item, plain) in named {
            let mut name = plain.clone();
            let copy = copies.entry(plain.clone()).or_insert(1);
            while table.items.contains_key(&name) {
                *copy += 1;
                name = format!("{plain}#{copy}");
            }
            table.items.insert(name.clone(), item);
            table.names.insert(item, name);
        }
        table
    }

    pub fn name(&self, item: T) -> &str {
        self.names.get(&item).map_or("", String::as_str)
    }

    pub fn find(&self, name: &str) -> Result<T> {
        let unknown = || Problem::load(format!("there is no {} `{name}`", self.noun));
        self.items.get(name).copied().ok_or_else(unknown)
    }

    pub fn all(&self) -> impl Iterator<Item = (T, &str)> {
        self.names.iter().map(|(item, name)| (*item, name.as_str()))
    }
}

/// A face's name is only unique on its own side.
fn on_side(side: Side, name: &str) -> String {
    if side == Side::Back { format!("back:{name}") } else { name.to_owned() }
}

impl Names {
    pub fn of(game: &Game, catalog: &Catalog) -> Self {
        let owned = |owner: Option<Player>, name: &str| match owner {
            Some(owner) => format!("{}.{name}", game.name(owner)),
            None => name.to_owned(),
        };
        let cards = [Side::Front, Side::Back].into_iter().flat_map(|side| {
            let cards = (0..game.card_count()).map(move |piece| Card::new(piece, side));
            cards.map(move |card| (card, on_side(side, &catalog.face(game.face(card)).name)))
        });
        let mods = || (0..).map(ModId).zip(catalog.mods.iter().cloned());
        let zones = (game.players().map(Zone::Hand))
            .chain([Zone::Pile, Zone::Discard, Zone::Store(ModId::NOBODY)])
            .chain(game.declared_zones())
            .map(|zone| (zone, owned(zone.owner(), game.zone_name(zone))))
            .chain(mods().map(|(id, name)| (Zone::Store(id), format!("store:{name}"))));
        let statuses = game.statuses_in(catalog).map(|(status, info)| (status, owned(status.1, &info.name)));
        let memory =
            catalog.memory.iter().map(|slot| format!("{}.{}", catalog.mod_name(slot.owner), slot.name));
        Self {
            players: Table::new("player", game.players().zip(game.names.iter().cloned())),
            cards: Table::new("card", cards),
            faces: Table::new(
                "card",
                catalog.all_faces().map(|(face, it)| (face, on_side(it.side, &it.name))),
            ),
            colors: Table::new("colour", (0..=u8::MAX).map(Color).zip(catalog.colors.iter().cloned())),
            zones: Table::new("zone", zones),
            statuses: Table::new("status", statuses),
            actions: Table::new("action", catalog.all_actions().map(|(id, it)| (id, it.name.clone()))),
            mods: Table::new("mod", mods()),
            functions: functions(catalog),
            memory: Table::new("memory", memory.enumerate()),
            knows_lines: true,
        }
    }
}

/// A mod is loaded once for each set of options that cards give it. The name says how often, so that
/// after an edit of those options no question is answered by the wrong copy.
fn functions(catalog: &Catalog) -> Table<FunctionId> {
    let names: Vec<String> =
        catalog.functions.iter().map(|it| format!("{}.{}", catalog.mod_name(it.owner), it.name)).collect();
    let mut copies: BTreeMap<&str, usize> = BTreeMap::new();
    names.iter().for_each(|name| *copies.entry(name).or_default() += 1);
    let counted = names.iter().map(|name| match copies[name.as_str()] {
        1 => name.clone(),
        copies => format!("{name}/{copies}"),
    });
    Table::new("function", (0..).map(FunctionId).zip(counted))
}
