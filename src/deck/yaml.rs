//! All use of `serde_yaml`, which is archived and so is kept in one place.
//!
//! Every scalar is read as the text that was written, so `no`, `null` and `"7"` mean whatever their
//! key needs, and every value can say which line it is on.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny};

use super::yaml_scan::{odd_space_in, prepared, too_deep};
use super::yaml_tree::{Locate, Tree, too_many};
use crate::text::{Given, Literal, Locator, Problem, Result, Source, normalize};

/// The key whose value is a map, or a list of maps, to take further keys from.
pub const MERGE_KEY: &str = "<<";

pub struct Document {
    source: Rc<Source>,
    /// What `serde_yaml` reads.
    text: Rc<str>,
    root: Tree,
}

/// A value in a document.
#[derive(Clone)]
pub struct YamlValue<'a> {
    document: &'a Document,
    tree: &'a Tree,
    path: Vec<usize>,
}

/// A key of a map, and its value.
pub struct KeyValue<'a> {
    /// The key, folded.
    pub name: String,
    pub key: YamlValue<'a>,
    pub value: YamlValue<'a>,
    /// It came by way of `<<`, and so yields to any earlier entry.
    pub is_merged: bool,
}

impl Document {
    pub fn parse(source: &Rc<Source>) -> Result<Self> {
        let text: Rc<str> = prepared(source)?.into();
        let parser = || serde_yaml::Deserializer::from_str(&text);
        let root = Tree::read(parser).map_err(|error| explain(source, &error))?;
        Ok(Self { source: Rc::clone(source), text, root })
    }

    pub fn root(&self) -> YamlValue<'_> {
        YamlValue { document: self, tree: &self.root, path: Vec::new() }
    }
}

impl<'a> YamlValue<'a> {
    pub fn locator(&self) -> Locator {
        let (source, text) = (Rc::clone(&self.document.source), Rc::clone(&self.document.text));
        let path = self.path.clone();
        Rc::new(move || {
            let error = Locate(&path).deserialize(serde_yaml::Deserializer::from_str(&text)).err();
            let at = error.and_then(|error| error.location());
            Some(at.map_or_else(|| source.location(1, 1), |at| source.location(at.line(), at.column())))
        })
    }

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::load(message).at((self.locator())())
    }

    fn child(&self, index: usize, tree: &'a Tree) -> Self {
        Self { document: self.document, tree, path: [&self.path[..], &[index]].concat() }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Tree::Scalar { text, .. } = self.tree { Some(text) } else { None }
    }

    /// Whether it is empty, `~` or `null`, without quotes.
    pub fn is_null(&self) -> bool {
        matches!(self.tree, Tree::Scalar { blank: true, .. })
    }

    pub fn is_map(&self) -> bool {
        matches!(self.tree, Tree::Map(_))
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

    /// A map's own entries, and then those that it merges in. `what` names the map in messages.
    pub fn entries(&self, what: &str) -> Result<Vec<KeyValue<'a>>> {
        let spelling = |name: &str| name.replace("colour", "color");
        let (mut entries, mut seen) = (self.written_entries(what)?, BTreeSet::new());
        if let Some(KeyValue { key, .. }) = entries.iter().find(|entry| !seen.insert(spelling(&entry.name))) {
            let written = key.text().unwrap_or_default();
            let cure =
                if written == MERGE_KEY { "write `<<: [*one, *other]`" } else { "keep one of the two" };
            return Err(key.problem(format!("`{written}` is given twice")).help(cure));
        }
        let Some(merge) = entries.iter().position(|entry| entry.name == MERGE_KEY) else {
            return Ok(entries);
        };
        for map in entries.remove(merge).value.items() {
            if !map.is_map() {
                return Err(map.problem("`<<` takes a map, or a list of maps").help("write `<<: *anchor`"));
            }
            let further = map.entries(what)?.into_iter().filter(|entry| seen.insert(spelling(&entry.name)));
            entries.extend(further.map(|entry| KeyValue { is_merged: true, ..entry }));
        }
        Ok(entries)
    }

    fn written_entries(&self, what: &str) -> Result<Vec<KeyValue<'a>>> {
        let pairs = match self.tree {
            Tree::Map(pairs) => pairs.as_chunks::<2>().0,
            Tree::Scalar { blank: true, .. } => &[],
            _ => {
                self.refuse_odd_space()?;
                return Err(self
                    .problem(format!("{what} must be made of `key: value` pairs"))
                    .help("put a space after each `:`"));
            }
        };
        let entry = |(index, [key, value]): (usize, &'a [Tree; 2])| {
            let (key, value) = (self.child(2 * index, key), self.child(2 * index + 1, value));
            let written = key.text().ok_or_else(|| key.problem("a key must be a plain word"))?;
            key.refuse_odd_space()?;
            Ok(KeyValue { name: normalize(written), key, value, is_merged: false })
        };
        pairs.iter().enumerate().map(entry).collect()
    }

    fn refuse_odd_space(&self) -> Result<()> {
        let problem = self.text().and_then(|text| odd_space_in(text.trim_start()));
        problem.map_or(Ok(()), |problem| Err(problem.at((self.locator())())))
    }

    /// [`Self::given`], for a key whose `~` or `null` is not a word but the lack of one.
    pub fn given_or_blank(&self, name: &str) -> Result<Given> {
        let mut given = self.given(name)?;
        if self.is_null() {
            given.value = Literal::One(String::new());
        }
        Ok(given)
    }

    /// A value or a list of values, under the name of its key.
    pub fn given(&self, name: &str) -> Result<Given> {
        let word = |node: &Self| {
            let text = node
                .text()
                .ok_or_else(|| node.problem(format!("`{name}` takes a plain value, or a list of them")))?;
            Ok(text.to_owned())
        };
        let value = match self.tree {
            Tree::List(_) => Literal::List(self.items().iter().map(word).collect::<Result<_>>()?),
            _ => Literal::One(word(self)?),
        };
        Ok(Given {
            name: name.to_owned(),
            value,
            locate: self.locator(),
            is_bundled: self.document.source.is_bundled(),
        })
    }
}

/// Reads a file that the program wrote itself.
pub fn from_text<T: DeserializeOwned>(source: &Source) -> Result<T> {
    let text = prepared(source)?;
    serde_yaml::from_str(&text).map_err(|error| match serde_yaml::from_str::<IgnoredAny>(&text) {
        Ok(_) => Problem::load(cause_of(&error).replace("unknown field", "unknown key"))
            .at(error.location().map(|at| source.location(at.line(), at.column()))),
        Err(error) => explain(source, &error),
    })
}

fn cause_of(error: &serde_yaml::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

fn explain(source: &Source, error: &serde_yaml::Error) -> Problem {
    let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
    let message = cause_of(error);
    let limits = [(too_deep(), "recursion limit"), (too_many(), "repetition limit")];
    if let Some((limit, _)) =
        limits.iter().find(|(ours, theirs)| message.ends_with(ours) || message.contains(theirs))
    {
        return Problem::load(limit).at(source.location(line, column));
    }
    if message.contains("found a tab character") {
        return Problem::load("YAML does not allow a tab as indentation")
            .at(source.location(line, column))
            .help("indent with spaces");
    }
    if message.contains("more than one document") {
        let marker =
            source.text.lines().enumerate().skip(1).filter(|(_, text)| text.starts_with("---")).last();
        return Problem::load("a file holds one document, and `---` starts another")
            .at(source.location(marker.map_or(1, |(index, _)| index + 1), 1));
    }
    let problem = Problem::load(format!("this is not valid YAML: {message}"));
    if message.contains("could not find expected ':'") {
        let (line, column) = start_of_key(error).unwrap_or((line, column));
        return problem.at(source.location(line, column)).help("a key needs a `:` and then a space");
    }
    let problem = problem.at(source.location(line, column));
    if message.contains("mapping values are not allowed") {
        return problem.help("line the keys up, and put quotes around text that has a `:` in it");
    }
    problem
}

/// A missing `:` is noticed at the next token, and only the message says where the key was.
fn start_of_key(error: &serde_yaml::Error) -> Option<(usize, usize)> {
    let message = error.to_string();
    let (line, column) = message.rsplit_once(" at line ")?.1.split_once(" column ")?;
    Some((line.parse().ok()?, column.parse().ok()?))
}
