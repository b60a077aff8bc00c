//! Every whole way to write each card of a deck. It is worked out once, and kept with the set-up.

use std::collections::BTreeMap;

use crate::engine::{Catalog, Face};
use crate::text::normalize;

pub struct Spellings {
    proper: BTreeMap<String, Vec<Face>>,
    informal: BTreeMap<String, Vec<Face>>,
}

impl Spellings {
    pub fn of(catalog: &Catalog) -> Self {
        let mut spellings = Self { proper: BTreeMap::new(), informal: BTreeMap::new() };
        for (face, info) in catalog.all_faces() {
            spellings.proper.entry(info.name.clone()).or_default().push(face);
            let color = info.color.map(|color| catalog.color_name(color));
            let ranks =
                std::iter::once(catalog.rank_name(info.rank)).chain(info.aliases.iter().map(String::as_str));
            let mut forms: Vec<String> = ranks.flat_map(|rank| informal_forms(color, rank)).collect();
            let spoken = normalize(catalog.spoken_name(face));
            if spoken != info.name {
                let color = info.color.map(|color| normalize(&catalog.spoken_color(color)));
                let rank = color.as_ref().and_then(|color| spoken.strip_prefix(color)?.strip_prefix('-'));
                // Initials are left out: they may be those of other colours in English.
                let whole = |rank: &str| informal_forms(None, rank);
                forms.extend(rank.map(whole).unwrap_or_default().into_iter().chain([spoken.clone()]));
            }
            for form in forms {
                let faces = spellings.informal.entry(form).or_default();
                if faces.last() != Some(&face) {
                    faces.push(face);
                }
            }
        }
        spellings
    }

    pub fn is_proper(&self, typed: &str) -> bool {
        self.proper.contains_key(typed)
    }

    /// A proper name wins over another card's informal one.
    pub fn faces(&self, typed: &str) -> Option<&Vec<Face>> {
        self.proper.get(typed).or_else(|| self.informal.get(typed))
    }
}

fn informal_forms(color: Option<&str>, rank: &str) -> Vec<String> {
    let mut forms = vec![rank.to_owned(), rank.replace('-', "")];
    let Some(color) = color else { return forms };
    let initial = &color[..color.ceil_char_boundary(1)];
    for color in [color, initial] {
        forms.extend([format!("{color}-{rank}"), format!("{color}{rank}")]);
    }
    forms.extend([format!("{rank}-{color}"), format!("{rank}-of-{color}")]);
    if rank.len() <= 2 {
        forms.push(format!("{rank}{initial}"));
    }
    forms
}
