//! JSON that is put together from parts, so that what several views share is written once.

use serde::Serialize;

/// Nothing that a room writes has a part that JSON cannot hold.
pub fn json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Json(Vec<u8>);

impl Json {
    /// With room for a little more than `last` holds.
    pub fn like(last: &Self) -> Self {
        Self(Vec::with_capacity(last.0.len() + 512))
    }

    pub fn text(&mut self, json: &str) -> &mut Self {
        self.0.extend_from_slice(json.as_bytes());
        self
    }

    pub fn value(&mut self, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.0, value).ok();
        self
    }

    /// Leaves out the closing brace, so that more fields can follow.
    pub fn open_object(&mut self, fields: &impl Serialize) -> &mut Self {
        self.value(fields).0.pop();
        self
    }

    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.text("[");
        for (index, item) in items.into_iter().enumerate() {
            write(self.text(if index > 0 { "," } else { "" }), item);
        }
        self.text("]");
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.0).unwrap_or_default()
    }
}
