//! The shade and the shape of each colour: the deck's `shades` and `shapes`, or else the usual ones.

use std::collections::BTreeMap;

use super::keys::SHAPES;
use super::shade::Shade;
use crate::deck::yaml::YamlValue;
use crate::language::Language;
use crate::text::{Given, Locator, Problem, Result, listed, normalize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorShape {
    Heart,
    Star,
    Triangle,
    Square,
    Flower,
    Drop,
    Hexagon,
    Moon,
    Circle,
    Diamond,
    Cross,
    Bolt,
    Shield,
    Crown,
    Club,
    Spade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorLook {
    pub shade: Shade,
    pub shape: ColorShape,
    /// How many earlier colours have the same shape.
    pub repeat: usize,
    /// It is named after a shape, as `hearts` is, and so is printed on white.
    pub is_suit: bool,
}

#[derive(Default)]
pub struct Palette {
    shades: BTreeMap<String, Shade>,
    shapes: BTreeMap<String, ColorShape>,
    /// The colours that the present file has named, and where.
    named: Vec<(String, Locator)>,
}

impl Palette {
    pub fn read_shades(&mut self, node: &YamlValue<'_>) -> Result<()> {
        let shade = |given: &Given| match given.text()? {
            "" => Err(given
                .problem("the shade is missing")
                .help("a `#` starts a comment, so put it in quotes: \"#ff8800\"")),
            written => Shade::read(written).map_err(|problem| problem.at((given.locate)())),
        };
        let shades = self.by_color(node, "shades", shade)?;
        self.shades.extend(shades);
        Ok(())
    }

    pub fn add_shades(&mut self, shades: BTreeMap<String, Shade>) {
        self.shades.extend(shades);
    }

    pub fn read_shapes(&mut self, node: &YamlValue<'_>) -> Result<()> {
        let shapes = self.by_color(node, "shapes", |given| SHAPES.read(given))?;
        self.shapes.extend(shapes);
        Ok(())
    }

    fn by_color<T>(
        &mut self,
        node: &YamlValue<'_>,
        key: &str,
        read: impl Fn(&Given) -> Result<T>,
    ) -> Result<Vec<(String, T)>> {
        let entries = node.entries(&format!("`{key}`"))?;
        self.named.extend(entries.iter().map(|entry| (entry.name.clone(), entry.key.locator())));
        entries.into_iter().map(|entry| Ok((entry.name, read(&entry.value.given_or_blank(key)?)?))).collect()
    }

    /// Called after each file, since a deck that extends it may drop a colour.
    pub fn check_names(&mut self, colors: &[&String]) -> Result<()> {
        match self.named.drain(..).find(|(name, _)| !colors.contains(&name)) {
            None => Ok(()),
            Some((name, locate)) => Err(Problem::load(format!("the deck has no colour `{name}`"))
                .at(locate())
                .suggest(&name, colors)
                .help(format!("its colours: {}", listed(colors, "and")))),
        }
    }

    fn shade_of(&self, name: &str, language: &Language) -> Option<Shade> {
        let usual = || Shade::named(name).or_else(|| suit_named(name).and_then(shade_of_suit));
        let is_so_translated = |english: &&str| normalize(&language.name(english)) == name;
        let translated = || Shade::english_names().find(is_so_translated).and_then(Shade::named);
        self.shades.get(name).copied().or_else(usual).or_else(translated)
    }

    /// A colour whose name tells no ink gets a spare one, which may be any.
    pub fn question(&self, colors: &[String], language: &Language) -> Option<Problem> {
        let is_unknown =
            |name: &&String| self.shade_of(name, language).is_none() && suit_named(name).is_none();
        let first = colors.iter().find(is_unknown)?;
        let names = listed(colors.iter().filter(is_unknown).map(|name| format!("`{name}`")), "and");
        Some(Problem::load(format!(
            "which ink for {names}? A spare one is used until the deck says, as in `shades: {{ {first}: red }}`"
        )))
    }

    pub fn looks(&self, colors: &[String], language: &Language) -> Vec<ColorLook> {
        let shades =
            filled(colors.iter().map(|name| self.shade_of(name, language)).collect(), Shade::all_named());
        let mut shapes: Vec<_> =
            colors.iter().map(|name| self.shapes.get(name).copied().or_else(|| suit_named(name))).collect();
        // So that red has the same shape in every deck, wherever it stands in the list.
        for (index, shade) in shades.iter().enumerate() {
            let usual = Shade::all_named().zip(SHAPES.meanings()).find(|(named, _)| named == shade);
            let free = usual.map(|(_, shape)| shape).filter(|shape| !shapes.contains(&Some(*shape)));
            shapes[index] = shapes[index].or(free);
        }
        let shapes = filled(shapes, SHAPES.meanings().into_iter());
        let look = |(index, name): (usize, &String)| ColorLook {
            shade: shades[index],
            shape: shapes[index],
            repeat: shapes[..index].iter().filter(|&&earlier| earlier == shapes[index]).count(),
            is_suit: suit_named(name).is_some(),
        };
        colors.iter().enumerate().map(look).collect()
    }
}

/// Fills each `None` with the next unused choice, and cycles once all are used.
fn filled<T: Copy + PartialEq>(chosen: Vec<Option<T>>, choices: impl Iterator<Item = T> + Clone) -> Vec<T> {
    let free = choices.clone().filter(|choice| !chosen.contains(&Some(*choice)));
    let mut spare = free.chain(choices.cycle());
    chosen.iter().filter_map(|own| own.or_else(|| spare.next())).collect()
}

fn suit_named(name: &str) -> Option<ColorShape> {
    let spellings = [Some(name), name.strip_suffix('s'), name.strip_suffix("es")];
    spellings.into_iter().flatten().find_map(|word| SHAPES.meaning_of(word))
}

fn shade_of_suit(suit: ColorShape) -> Option<Shade> {
    match suit {
        ColorShape::Heart | ColorShape::Diamond => Some(Shade(0xd61f33)),
        ColorShape::Club | ColorShape::Spade => Some(Shade::INK),
        ColorShape::Star => Some(Shade(0xe06c00)),
        ColorShape::Cross => Shade::named("purple"),
        ColorShape::Triangle => Shade::named("green"),
        ColorShape::Square => Shade::named("blue"),
        _ => None,
    }
}
