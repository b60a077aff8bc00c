//! What the pages are sent. `guest.rs` makes one guest's view, from the parts in the other files.

mod deck;
mod guest;
mod log;
mod offers;
mod publisher;
mod scores;
mod table;

pub use self::publisher::Publisher;
