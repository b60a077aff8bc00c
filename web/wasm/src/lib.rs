//! The core as WebAssembly, for the playground's workers.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Workshop(wildcraft::Workshop);

#[wasm_bindgen]
impl Workshop {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// From the JSON of a request to that of its answer.
    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }
}
