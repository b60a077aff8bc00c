//! Which functions answer which hook.

use super::Hook;
use crate::engine::model::{Face, FunctionId};

/// The functions that answer one hook, in running order.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    /// For a call that is about no card.
    pub general: Vec<FunctionId>,
    /// By face: the card's own mods, then the deck's. Empty if no card has this hook of its own.
    pub by_face: Vec<Vec<FunctionId>>,
}

#[derive(Clone, Debug)]
pub struct Hooks {
    /// In the order of [`Hook::ALL`].
    bindings: [Bindings; Hook::ALL.len()],
    /// A bit for each hook that any mod has.
    used: u64,
    /// The same for the hooks that every card has, and by face for the others.
    of_all_faces: u64,
    of_faces: Vec<u64>,
}

const _: () = assert!(Hook::ALL.len() <= u64::BITS as usize);

impl Default for Hooks {
    fn default() -> Self {
        Self {
            bindings: std::array::from_fn(|_| Bindings::default()),
            used: 0,
            of_all_faces: 0,
            of_faces: Vec::new(),
        }
    }
}

impl Hooks {
    pub fn bind(&mut self, hook: Hook, bindings: Bindings) {
        let is_used = !bindings.general.is_empty() || !bindings.by_face.is_empty();
        self.used |= u64::from(is_used) << hook as u32;
        self.of_all_faces |= u64::from(is_used && bindings.by_face.is_empty()) << hook as u32;
        self.of_faces.resize(self.of_faces.len().max(bindings.by_face.len()), 0);
        for (hooks, functions) in self.of_faces.iter_mut().zip(&bindings.by_face) {
            *hooks |= u64::from(!functions.is_empty()) << hook as u32;
        }
        self.bindings[hook as usize] = bindings;
    }

    pub fn is_used(&self, hook: Hook) -> bool {
        self.used >> hook as u32 & 1 == 1
    }

    /// Whether any mod has this hook for this face.
    #[inline(always)]
    pub fn is_used_for(&self, hook: Hook, face: Face) -> bool {
        let own = self.of_faces.get(usize::from(face.0)).unwrap_or(&0);
        (self.of_all_faces | own) >> hook as u32 & 1 == 1
    }

    pub fn bound(&self, hook: Hook, face: Option<Face>) -> &[FunctionId] {
        let bindings = &self.bindings[hook as usize];
        face.and_then(|face| bindings.by_face.get(usize::from(face.0))).unwrap_or(&bindings.general)
    }
}
