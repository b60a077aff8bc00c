//! All use of `serde_yaml`, which is archived and so is kept in one place.
//!
//! Every scalar is read as the text that was written, so `no`, `null` and `"7"` mean whatever their
//! key needs, and every value can say which line it is on.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use super::limits::{MAX_DECK_BYTES, MAX_YAML_DEPTH, MAX_YAML_VALUES};
use crate::script::{Given, Locator, Setting};
use crate::text::{Fallible, Problem, Source, fold};

#[derive(Clone)]
enum Tree {
    /// `blank` is an empty value, `~` or `null`.
    Scalar {
        text: String,
        blank: bool,
    },
    List(Vec<Tree>),
    /// Keys and values by turns.
    Map(Vec<Tree>),
}

pub struct Document {
    source: Rc<Source>,
    root: Tree,
}

/// A value in a document.
#[derive(Clone)]
pub struct Node<'a> {
    source: &'a Rc<Source>,
    tree: &'a Tree,
    path: Vec<usize>,
}

impl Document {
    pub fn parse(source: &Rc<Source>) -> Fallible<Self> {
        refuse_deep_brackets(source, MAX_YAML_DEPTH)?;
        let parser = || serde_yaml::Deserializer::from_str(&source.text);
        let budget =
            Budget { values: Cell::new(MAX_YAML_VALUES), bytes: Cell::new(4 * MAX_DECK_BYTES as usize) };
        let mut root = Shape { budget: &budget, depth: 0 }
            .deserialize(parser())
            .map_err(|error| explain(source, &error))?;
        if !matches!(root, Tree::Scalar { .. }) {
            Texts(&mut root).deserialize(parser()).map_err(|error| explain(source, &error))?;
        }
        Ok(Self { source: Rc::clone(source), root })
    }

    pub fn root(&self) -> Node<'_> {
        Node { source: &self.source, tree: &self.root, path: Vec::new() }
    }
}

impl<'a> Node<'a> {
    pub fn locator(&self) -> Locator {
        let (source, path) = (Rc::clone(self.source), self.path.clone());
        Rc::new(move || {
            let error = Find(&path).deserialize(serde_yaml::Deserializer::from_str(&source.text)).err();
            let at = error.and_then(|error| error.location());
            Some(at.map_or_else(|| source.place(1, 1), |at| source.place(at.line(), at.column())))
        })
    }

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::load(message).at((self.locator())())
    }

    fn child(&self, index: usize, tree: &'a Tree) -> Self {
        Self { source: self.source, tree, path: [&self.path[..], &[index]].concat() }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Tree::Scalar { text, .. } = self.tree { Some(text) } else { None }
    }

    /// The items of a list. A single value is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match self.tree {
            Tree::List(items) => {
                items.iter().enumerate().map(|(index, item)| self.child(index, item)).collect()
            }
            Tree::Scalar { blank: true, .. } => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    /// The keys, folded, each with its own node and its value's. `what` names the map in messages.
    pub fn entries(&self, what: &str) -> Fallible<Vec<(String, Self, Self)>> {
        let pairs = match self.tree {
            Tree::Map(pairs) => pairs.as_chunks::<2>().0,
            Tree::Scalar { blank: true, .. } => &[],
            _ => {
                return Err(self
                    .problem(format!("{what} must be made of `key: value` pairs"))
                    .help("put a space after each `:`"));
            }
        };
        let mut seen = BTreeSet::new();
        let entry = |(index, [key, value]): (usize, &'a [Tree; 2])| {
            let (key, value) = (self.child(2 * index, key), self.child(2 * index + 1, value));
            let written = key.text().ok_or_else(|| key.problem("a key must be a plain word"))?;
            let name = fold(written).replace("colour", "color");
            if !seen.insert(name.clone()) {
                return Err(key.problem(format!("`{written}` is given twice")).help("keep one of the two"));
            }
            Ok((fold(written), key, value))
        };
        pairs.iter().enumerate().map(entry).collect()
    }

    /// A value or a list of values, under the name of its key.
    pub fn given(&self, name: &str) -> Fallible<Given> {
        let word = |node: &Self| {
            let text = node
                .text()
                .ok_or_else(|| node.problem(format!("`{name}` takes a plain value, or a list of them")))?;
            Ok(text.to_owned())
        };
        let value = match self.tree {
            Tree::List(_) => Setting::List(self.items().iter().map(word).collect::<Fallible<_>>()?),
            _ => Setting::One(word(self)?),
        };
        Ok(Given { name: name.to_owned(), value, locate: self.locator() })
    }
}

/// Reads a file that the program wrote itself.
pub fn from_text<T: DeserializeOwned>(source: &Source) -> Fallible<T> {
    // It can hold scripts, whose brackets count here too.
    refuse_deep_brackets(source, 32 * MAX_YAML_DEPTH)?;
    serde_yaml::from_str(&source.text).map_err(|error| explain(source, &error))
}

pub fn to_text(value: &impl Serialize) -> Fallible<String> {
    serde_yaml::to_string(value).map_err(|error| Problem::load(error.to_string()))
}

/// The YAML scanner takes time in the square of the depth, so depth is refused before it starts.
fn refuse_deep_brackets(source: &Source, most: usize) -> Fallible<()> {
    let mut depth = 0_usize;
    for (index, line) in source.text.lines().enumerate() {
        let (mut quote, mut previous) = (None, ' ');
        for (column, letter) in line.chars().enumerate() {
            match (quote, letter) {
                (Some(open), _) => quote = Some(open).filter(|_| letter != open || previous == '\\'),
                (None, '"' | '\'') if " [{,:".contains(previous) => quote = Some(letter),
                (None, '#') if previous == ' ' => break,
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > most {
                return Err(Problem::load(too_deep(most)).at(source.place(index + 1, column + 1)));
            }
            previous = letter;
        }
    }
    Ok(())
}

fn too_deep(most: usize) -> String {
    format!("lists and maps are nested more than {most} deep")
}

fn too_many() -> String {
    format!("with its aliases written out it passes the limit of {MAX_YAML_VALUES} values or 4 MB")
}

fn explain(source: &Source, error: &serde_yaml::Error) -> Problem {
    let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    let limits = [(too_deep(MAX_YAML_DEPTH), "recursion limit"), (too_many(), "repetition limit")];
    if let Some((limit, _)) =
        limits.iter().find(|(ours, theirs)| message.ends_with(ours) || message.contains(theirs))
    {
        return Problem::load(limit).at(source.place(line, column));
    }
    let is_tabbed = |text: &str| !text.trim().is_empty() && text.trim_start_matches(' ').starts_with('\t');
    let tabbed = source.text.lines().take(line + 1).position(is_tabbed);
    if let Some(index) = tabbed.filter(|index| index + 2 >= line) {
        return Problem::load("YAML does not allow a tab as indentation")
            .at(source.place(index + 1, 1))
            .help("indent with spaces");
    }
    if message.contains("more than one document") {
        let marker =
            source.text.lines().enumerate().skip(1).filter(|(_, text)| text.starts_with("---")).last();
        return Problem::load("a file holds one document, and `---` starts another")
            .at(source.place(marker.map_or(1, |(index, _)| index + 1), 1));
    }
    let problem = Problem::load(format!("this is not valid YAML: {message}")).at(source.place(line, column));
    if message.contains("could not find expected ':'") {
        return problem.help("a key needs a `:` and then a plain space; see the line above too");
    }
    if message.contains("mapping values are not allowed") {
        return problem.help("line the keys up, and put quotes around text that has a `:` in it");
    }
    problem
}

struct Budget {
    values: Cell<usize>,
    bytes: Cell<usize>,
}

/// The first pass, which finds the lists and maps.
#[derive(Clone, Copy)]
struct Shape<'a> {
    budget: &'a Budget,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Shape<'_> {
    type Value = Tree;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Tree, D::Error> {
        parser.deserialize_any(self)
    }
}

impl Shape<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> Result<Self, E> {
        let Budget { values, bytes: room } = self.budget;
        let left = values.get().checked_sub(1).zip(room.get().checked_sub(bytes));
        let (values_left, bytes_left) = left.ok_or_else(|| E::custom(too_many()))?;
        values.set(values_left);
        room.set(bytes_left);
        if self.depth > MAX_YAML_DEPTH {
            Err(E::custom(too_deep(MAX_YAML_DEPTH)))
        } else {
            Ok(Self { depth: self.depth + 1, ..self })
        }
    }

    fn scalar<E: de::Error>(self, bytes: usize, blank: bool) -> Result<Tree, E> {
        self.spend(bytes).map(|_| Tree::Scalar { text: String::new(), blank })
    }
}

macro_rules! scalars {
    ($($method:ident $kind:ty),*) => {
        $(fn $method<E: de::Error>(self, _: $kind) -> Result<Tree, E> { self.scalar(0, false) })*
    };
}

impl<'de> Visitor<'de> for Shape<'_> {
    type Value = Tree;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value with no `!` tag")
    }

    scalars!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Tree, E> {
        self.scalar(text.len(), false)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Tree, E> {
        self.scalar(0, true)
    }

    fn visit_none<E: de::Error>(self) -> Result<Tree, E> {
        self.scalar(0, true)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tree, A::Error> {
        let (inner, mut items) = (self.spend(0)?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Tree::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tree, A::Error> {
        let (inner, mut pairs) = (self.spend(0)?, Vec::new());
        while let Some((key, value)) = map.next_entry_seed(inner, inner)? {
            pairs.extend([key, value]);
        }
        Ok(Tree::Map(pairs))
    }
}

/// The second pass, which knows where the scalars are and so can ask for each as text.
struct Texts<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for Texts<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        match self.0 {
            Tree::Scalar { text, .. } => de::Deserialize::deserialize(parser).map(|written| *text = written),
            _ => parser.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Texts<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Tree::List(items) = self.0 else { return Ok(()) };
        items.iter_mut().try_for_each(|item| list.next_element_seed(Texts(item)).map(|_| ()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Tree::Map(pairs) = self.0 else { return Ok(()) };
        let mut pairs = pairs.as_chunks_mut::<2>().0.iter_mut();
        pairs.try_for_each(|[key, value]| map.next_entry_seed(Texts(key), Texts(value)).map(|_| ()))
    }
}

/// Walks to a value and fails there, since only an error of `serde_yaml`'s carries a position.
struct Find<'a>(&'a [usize]);

impl<'de> DeserializeSeed<'de> for Find<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Find<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("to find a position")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (&index, rest) = self.0.split_first().ok_or_else(|| de::Error::custom("found"))?;
        (0..index).try_for_each(|_| list.next_element::<IgnoredAny>().map(|_| ()))?;
        list.next_element_seed(Find(rest)).map(|_| ())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (&index, rest) = self.0.split_first().ok_or_else(|| de::Error::custom("found"))?;
        (0..index / 2).try_for_each(|_| map.next_entry::<IgnoredAny, IgnoredAny>().map(|_| ()))?;
        if index % 2 == 0 {
            return map.next_key_seed(Find(rest)).map(|_| ());
        }
        map.next_key::<IgnoredAny>()?;
        map.next_value_seed(Find(rest))
    }
}
