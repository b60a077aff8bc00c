//! Puts a module's functions in the order of their names. The copies of a generic function then lie
//! together, and compress better than in the order of size that `wasm-bindgen` gives them.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

type Reencoded<T> = Result<T, reencode::Error>;

struct ByName {
    /// The old places among the module's own functions, in the new order.
    order: Vec<usize>,
    /// By old index. Imported functions keep theirs.
    new_indexes: BTreeMap<u32, u32>,
}

/// The names are left out of the result.
pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imported, mut own, mut names) = (0, 0, BTreeMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported =
                    imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::FunctionSection(functions) => own = functions.count() as usize,
            Payload::CustomSection(section) => names.extend(function_names(&section)),
            _ => {}
        }
    }
    let index = |place: usize| (imported + place) as u32;
    let mut order: Vec<usize> = (0..own).collect();
    order.sort_by_key(|&place| names.get(&index(place)));
    let new_indexes = order.iter().enumerate().map(|(new, &old)| (index(old), index(new))).collect();
    let mut module = Module::new();
    ByName { order, new_indexes }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Without the hash at the end, which would shuffle the copies.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(u32, &'a str)> {
    let KnownCustom::Name(names) = section.as_known() else { return Vec::new() };
    let functions =
        names.flatten().filter_map(|it| if let Name::Function(map) = it { Some(map) } else { None });
    let bare = |name: &'a str| name.rsplit_once("::h").map_or(name, |(path, _)| path);
    functions.flatten().flatten().map(|it| (it.index, bare(it.name))).collect()
}

impl Reencode for ByName {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.new_indexes.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Reencoded<()> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = out.function(types[old]));
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, section: CodeSectionReader<'_>) -> Reencoded<()> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|old| self.parse_function_body(out, bodies[old].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Reencoded<()> {
        Ok(())
    }
}
