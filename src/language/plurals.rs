//! Which form of a word goes with a number, by the rules of Unicode's CLDR.

use intl_pluralrules::{PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// Every form that whole numbers of cards or points can need has come up by here.
const SAMPLED: u64 = 200;

pub struct Plurals {
    rules: PluralRules,
    /// The categories that whole numbers fall in, in CLDR's order, each with its least numbers.
    forms: Vec<(u8, Vec<u64>)>,
}

impl Plurals {
    /// `None` for a language that CLDR lacks.
    pub fn of(code: &str) -> Option<Self> {
        let whole: LanguageIdentifier = code.parse().ok()?;
        let bare = LanguageIdentifier::from_parts(whole.language, None, None, &[]);
        let create = |id| PluralRules::create(id, PluralRuleType::CARDINAL);
        let mut plurals = Self { rules: create(whole).or_else(|_| create(bare)).ok()?, forms: Vec::new() };
        for number in 0..=SAMPLED {
            let category = plurals.category(number);
            match plurals.forms.binary_search_by_key(&category, |(known, _)| *known) {
                Ok(at) if plurals.forms[at].1.len() < 4 => plurals.forms[at].1.push(number),
                Ok(_) => {}
                Err(at) => plurals.forms.insert(at, (category, vec![number])),
            }
        }
        Some(plurals)
    }

    fn category(&self, number: u64) -> u8 {
        self.rules.select(number).map_or(u8::MAX, |category| category as u8)
    }

    /// The place of the number's form among the language's.
    pub fn form_of(&self, number: u64) -> usize {
        let category = self.category(number);
        self.forms.partition_point(|(known, _)| *known < category)
    }

    /// For each form, some numbers that take it.
    pub fn examples(&self) -> impl Iterator<Item = &[u64]> {
        self.forms.iter().map(|(_, numbers)| numbers.as_slice())
    }
}
