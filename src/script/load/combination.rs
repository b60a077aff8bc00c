//! A mod's `combination`, as it is declared and as it applies to one deck's cards.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::declare::{map, no_setting, text, truth};
use super::words::items;
use crate::engine::limits::{MAX_CARDS, MAX_POINTS};
use crate::engine::{CardGroup, Catalog, Combination, FaceInfo, GroupPattern, Membership, ModId, Value};
use crate::language::tr;
use crate::script::api::values::{as_range, expected, to_value};
use crate::script::api::{property_names, property_values};
use crate::script::limits::{MAX_COMBINATIONS_DECLARED, MAX_GROUPS};
use crate::text::{Locator, Problem, Result, listed, normalize, title_case};

const KINDS: [&str; 5] = ["set", "run", "flush", "sum", "any"];
const SETTINGS: [&str; 14] = [
    "set", "run", "flush", "sum", "any", "cards", "each", "by", "same", "wraps", "wilds", "except", "only",
    "times",
];
/// The property that orders cards, if a deck has it and a group names no other.
const HEIGHT: &str = "height";
/// What one card is called, unless a mod names it.
const SINGLE: &str = "single";

#[derive(Clone)]
pub struct DeclaredCombination {
    pub(super) name: String,
    groups: Vec<DeclaredGroup>,
    goes_out_of_turn: bool,
    locate: Locator,
}

#[derive(Clone)]
struct DeclaredGroup {
    pattern: GroupPattern,
    /// Of its cards, or of a run's steps.
    sizes: RangeInclusive<usize>,
    by: Option<String>,
    same: Vec<String>,
    takes_wilds: bool,
    except: Vec<String>,
    only: Vec<String>,
    /// How many such groups there are.
    times: usize,
}

impl DeclaredCombination {
    pub(super) fn read(name: String, shape: &Dynamic, settings: &Map, locate: &Locator) -> Result<Self> {
        let groups = shape.read_lock::<Array>().map_or_else(|| vec![shape.clone()], |list| list.clone());
        let groups: Vec<_> =
            groups.iter().map(|group| DeclaredGroup::read(&map(group)?)).collect::<Result<_>>()?;
        if name.is_empty() || !(1..=MAX_GROUPS).contains(&groups.iter().map(|group| group.times).sum()) {
            return Err(Problem::load(format!(
                "a combination has a name, and 1 to {MAX_GROUPS} groups of cards"
            )));
        }
        if let Some(unknown) = settings.keys().find(|key| *key != "out_of_turn") {
            return Err(no_setting("a combination, after its shape,", unknown, &["out_of_turn"]));
        }
        let goes_out_of_turn = settings.values().next().map_or(Ok(false), truth)?;
        Ok(Self { name, groups, goes_out_of_turn, locate: Rc::clone(locate) })
    }
}

/// A number, or a range that may be open at its end.
fn numbers(value: &Dynamic, allowed: RangeInclusive<i64>) -> Result<RangeInclusive<i64>> {
    let range = value.as_int().ok().map(|number| number..=number).or_else(|| as_range(&to_value(value)));
    let range = range.map(|range| *range.start()..=*range.end().min(allowed.end()));
    let wanted =
        || expected(&format!("a number from {}, or a range such as `3..=5`", allowed.start()), value);
    range.filter(|range| !range.is_empty() && allowed.contains(range.start())).ok_or_else(wanted)
}

fn sizes(value: &Dynamic) -> Result<RangeInclusive<usize>> {
    numbers(value, 1..=MAX_CARDS as i64).map(|range| *range.start() as usize..=*range.end() as usize)
}

fn one_size(value: &Dynamic) -> Result<usize> {
    let size = sizes(value).ok().filter(|sizes| sizes.start() == sizes.end());
    size.map(|sizes| *sizes.start()).ok_or_else(|| expected("a number from 1", value))
}

impl DeclaredGroup {
    fn read(keys: &Map) -> Result<Self> {
        if let Some(unknown) = keys.keys().find(|key| !SETTINGS.contains(&key.as_str())) {
            return Err(no_setting("a combination", unknown, &SETTINGS));
        }
        let [kind] = KINDS.into_iter().filter(|kind| keys.contains_key(*kind)).collect::<Vec<_>>()[..] else {
            return Err(Problem::load(format!(
                "each group of a combination is one of {}",
                listed(KINDS, "or")
            ))
            .help("a run in one colour is `#{ run: 5, same: \"color\" }`, and a list joins groups"));
        };
        for (key, only_for) in [("each", "run"), ("wraps", "run"), ("cards", "sum")] {
            if keys.contains_key(key) && kind != only_for {
                return Err(Problem::load(format!(
                    "`{key}` is a setting of a `{only_for}`, not of a `{kind}`"
                )));
            }
        }
        let flag = |key: &str| keys.get(key).map_or(Ok(false), truth);
        let list = |key: &str| keys.get(key).map_or(Ok(Vec::new()), items);
        let (value, by) = (&keys[kind], keys.get("by").map(text).transpose()?);
        let pattern = match kind {
            "set" => GroupPattern::Set,
            "run" => {
                GroupPattern::Run { each: keys.get("each").map_or(Ok(1), one_size)?, wraps: flag("wraps")? }
            }
            "sum" if text(value).is_ok_and(|word| word == "target") => GroupPattern::Sum(None),
            "sum" => GroupPattern::Sum(Some(numbers(value, -MAX_POINTS..=MAX_POINTS)?)),
            _ => GroupPattern::Any,
        };
        if kind == "sum" && flag("wilds")? {
            return Err(Problem::load("a wild cannot stand for a number in a `sum`"));
        }
        let mut same = list("same")?;
        match kind {
            "set" => same.insert(0, by.clone().unwrap_or_else(|| "rank".to_owned())),
            "flush" => same.insert(0, "color".to_owned()),
            _ => {}
        }
        Ok(Self {
            sizes: if kind == "sum" {
                keys.get("cards").map_or(Ok(2..=MAX_CARDS), sizes)?
            } else {
                sizes(value)?
            },
            same: same.iter().map(|name| name.replace("colour", "color")).collect(),
            takes_wilds: flag("wilds")?,
            except: list("except")?.iter().map(|rank| normalize(rank)).collect(),
            only: list("only")?.iter().map(|rank| normalize(rank)).collect(),
            times: keys.get("times").map_or(Ok(1), one_size)?,
            pattern,
            by,
        })
    }

    fn for_deck(&self, cards: &CardFacts<'_>) -> Result<CardGroup> {
        let catalog = cards.catalog;
        let same: Vec<usize> = self.same.iter().map(|name| cards.property(name)).collect::<Result<_>>()?;
        if let Some(unknown) = self.except.iter().chain(&self.only).find(|rank| !catalog.ranks.contains(rank))
        {
            return Err(
                Problem::load(format!("the deck has no rank `{unknown}`")).suggest(unknown, &catalog.ranks)
            );
        }
        let heights = cards.heights(self.by.as_deref(), matches!(self.pattern, GroupPattern::Sum(_)))?;
        let needs_height = matches!(self.pattern, GroupPattern::Run { .. } | GroupPattern::Sum(_));
        let mut classes: BTreeMap<String, u16> = BTreeMap::new();
        let member = |(face, info): (usize, &FaceInfo)| {
            let values: Vec<&Value> = same.iter().map(|&property| &cards.values[face][property]).collect();
            let is_among = |ranks: &[String]| ranks.iter().any(|rank| rank == catalog.rank_name(info.rank));
            if is_among(&self.except) {
                Membership::Barred
            } else if info.wild && self.takes_wilds {
                Membership::Wild(heights[face])
            } else if !self.only.is_empty() && !is_among(&self.only)
                || values.contains(&&Value::Nothing)
                || needs_height && heights[face].is_none()
            {
                Membership::Barred
            } else {
                let class = *classes.entry(format!("{values:?}")).or_insert(face as u16);
                Membership::Natural { class, height: heights[face] }
            }
        };
        let members: Vec<Membership> = catalog.faces.iter().enumerate().map(member).collect();
        let is_natural = |face: &usize| matches!(members[*face], Membership::Natural { .. });
        let mut in_order: Vec<(i64, usize)> =
            (0..members.len()).filter(is_natural).filter_map(|face| Some((heights[face]?, face))).collect();
        in_order.sort_unstable();
        if !(0..members.len()).any(|face| is_natural(&face)) {
            return Err(Problem::load("no card of this deck could be in that combination")
                .help("a run or a sum needs numbers, or a property that `by` names; a flush needs colours"));
        }
        let each = if let GroupPattern::Run { each, .. } = self.pattern { each } else { 1 };
        let natural = in_order.first().map_or(0, |it| it.0)..=in_order.last().map_or(0, |it| it.0);
        let is_open_ended = matches!(self.pattern, GroupPattern::Run { wraps: false, .. });
        let wild_at = |height: i64| {
            let face = members.iter().position(|member| *member == Membership::Wild(Some(height)));
            face.filter(|_| is_open_ended).map(|face| (height, face))
        };
        in_order.extend((natural.end() + 1..).map_while(wild_at));
        in_order.extend((i64::MIN..*natural.start()).rev().map_while(wild_at));
        in_order.sort_unstable();
        let reach = in_order.first().map_or(0, |it| it.0)..=in_order.last().map_or(0, |it| it.0);
        Ok(CardGroup {
            pattern: self.pattern.clone(),
            sizes: self.sizes.start() * each..=self.sizes.end() * each,
            words: self.in_words(catalog, &in_order, &natural),
            heights: natural,
            reach,
            repeats_the_last: false,
            members,
        })
    }

    /// `in_order` has the height and the face of each card that has one, from the lowest. Those whose
    /// heights are not `natural` are wild.
    fn in_words(
        &self,
        catalog: &Catalog,
        in_order: &[(i64, usize)],
        natural: &RangeInclusive<i64>,
    ) -> String {
        let language = &catalog.language;
        let count = match self.sizes.clone().into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, MAX_CARDS) => tr!(language, "{least} or more", least),
            (least, most) => tr!(language, "{least} to {most}", least, most),
        };
        let title = |rank: &str| language.name(&title_case(rank));
        let rank = |card: Option<&(i64, usize)>| {
            card.map_or_else(String::new, |&(_, face)| title(catalog.rank_name(catalog.faces[face].rank)))
        };
        let mut cards = language.cards(&count);
        cards = match &self.pattern {
            GroupPattern::Any | GroupPattern::Set => cards,
            &GroupPattern::Run { each, wraps } => {
                let cards = if each == 1 {
                    cards
                } else {
                    tr!(language, "{count} {count: set | sets} of {each}", count, each)
                };
                let (low, high) = (rank(in_order.first()), rank(in_order.last()));
                match wraps {
                    true => tr!(language, "{cards} in a row (where {low} follows {high})", cards, low, high),
                    false => tr!(
                        language,
                        "{cards} in a row ({low} is lowest and {high} highest)",
                        cards,
                        low,
                        high
                    ),
                }
            }
            GroupPattern::Sum(None) => tr!(language, "{cards} adding up to the card under them", cards),
            GroupPattern::Sum(Some(total)) => match total.clone().into_inner() {
                (least, most) if least == most => tr!(language, "{cards} adding up to {least}", cards, least),
                (least, MAX_POINTS) => tr!(language, "{cards} adding up to {least} or more", cards, least),
                (least, most) => {
                    tr!(language, "{cards} adding up to between {least} and {most}", cards, least, most)
                }
            },
        };
        if !self.same.is_empty() && *self.sizes.end() > 1 {
            let mark = |name: &String| match name.as_str() {
                "color" => catalog.spoken_color_word(),
                "rank" => tr!(language, "rank"),
                other => language.name(&other.replace('_', " ")),
            };
            cards = tr!(
                language,
                "{cards} of one {marks}",
                cards,
                marks = language.and(self.same.iter().map(mark))
            );
        }
        let has_no_gap = in_order.windows(2).all(|pair| pair[1].0 - pair[0].0 <= 1);
        let is_told_by_its_ends = matches!(self.pattern, GroupPattern::Run { .. }) && has_no_gap;
        let any_of = |ranks: &[String]| language.or(ranks.iter().map(|rank| title(rank)));
        if !self.except.is_empty() && !is_told_by_its_ends {
            cards = tr!(language, "{cards} (no {ranks})", cards, ranks = any_of(&self.except));
        }
        if !self.only.is_empty() {
            cards = tr!(language, "{cards} (only {ranks})", cards, ranks = any_of(&self.only));
        }
        if !self.takes_wilds || !catalog.faces.iter().any(|face| face.wild) {
            return cards;
        }
        let last_natural = |end: Option<&(i64, usize)>, height: i64| {
            end.filter(|end| end.0 != height).map(|_| rank(in_order.iter().find(|card| card.0 == height)))
        };
        let mut wilds = vec![tr!(language, "a wild stands for any card")];
        wilds.extend(
            last_natural(in_order.last(), *natural.end())
                .map(|rank| tr!(language, "but above {rank} for none higher than itself", rank)),
        );
        wilds.extend(
            last_natural(in_order.first(), *natural.start())
                .map(|rank| tr!(language, "but below {rank} for none lower than itself", rank)),
        );
        format!("{cards} ({})", wilds.join(", "))
    }
}

/// Every property of every face.
struct CardFacts<'a> {
    catalog: &'a Catalog,
    values: Vec<Vec<Value>>,
}

impl CardFacts<'_> {
    fn property(&self, name: &str) -> Result<usize> {
        let names = property_names(self.catalog);
        let unknown = || Problem::load(format!("a card has no `{name}`")).suggest(name, names.clone());
        names.clone().position(|known| known == name).ok_or_else(unknown)
    }

    /// By face.
    fn heights(&self, by: Option<&str>, is_for_a_sum: bool) -> Result<Vec<Option<i64>>> {
        let faces = &self.catalog.faces;
        // A mod's `property` may name it in a deck where no card has one.
        let is_given = |height: usize| self.values.iter().any(|values| values[height] != Value::Nothing);
        if let Some(name) =
            by.or((!is_for_a_sum && self.property(HEIGHT).is_ok_and(is_given)).then_some(HEIGHT))
        {
            let (property, limits) = (self.property(name)?, -MAX_POINTS..=MAX_POINTS);
            let number = |values: &Vec<Value>| match values[property] {
                Value::Number(number) if limits.contains(&number) => Some(number),
                _ => None,
            };
            return Ok(self.values.iter().map(number).collect());
        }
        Ok(if is_for_a_sum {
            faces.iter().map(|face| face.number).collect()
        } else {
            self.catalog.usual_heights()
        })
    }
}

/// The combinations of all mods, in order and after the single card. Those of one name have one tier.
pub(super) fn for_deck<'a>(
    catalog: &Catalog,
    declared: impl Iterator<Item = (ModId, &'a DeclaredCombination)>,
) -> Result<Vec<Combination>> {
    let mut declared = declared.peekable();
    if declared.peek().is_none() {
        return Ok(Vec::new());
    }
    let colors: Vec<Value> = catalog.colors.iter().map(|name| name.as_str().into()).collect();
    let cards = CardFacts { catalog, values: property_values(catalog, &colors) };
    let one_card = DeclaredGroup::read(&Map::from([("any".into(), Dynamic::from(1_i64))]))?;
    let mut all = vec![Combination {
        name: SINGLE.into(),
        owner: None,
        tier: 0,
        goes_out_of_turn: false,
        groups: vec![one_card.for_deck(&cards)?],
    }];
    for (owner, DeclaredCombination { name, groups, goes_out_of_turn, locate }) in declared {
        if all.len() > MAX_COMBINATIONS_DECLARED {
            let message = format!("a game has at most {MAX_COMBINATIONS_DECLARED} combinations");
            return Err(Problem::load(message).at(locate()));
        }
        let repeated = groups.iter().flat_map(|group| std::iter::repeat_n(group, group.times));
        let groups = repeated.map(|group| group.for_deck(&cards)).collect::<Result<Vec<_>>>();
        let next = all.iter().map(|known| known.tier + 1).max().unwrap_or(0);
        let tier = all.iter().find(|known| *known.name == **name).map_or(next, |known| known.tier);
        let mut groups = groups.map_err(|problem| problem.at(locate()))?;
        for index in 1..groups.len() {
            let (last, group) = (&groups[index - 1], &groups[index]);
            groups[index].repeats_the_last =
                (&last.pattern, &last.sizes, &last.members) == (&group.pattern, &group.sizes, &group.members);
        }
        all.push(Combination {
            name: name.as_str().into(),
            owner: Some(owner),
            tier,
            goes_out_of_turn: *goes_out_of_turn,
            groups,
        });
    }
    all.sort_by_key(|combination| combination.tier);
    Ok(all)
}
