//! The API for editors: as a Rhai definition file, and as JSON.

use serde_json::{Value, json};

use super::declare::DECLARATIONS;
use crate::engine::{Call, Hook};
use crate::script::api::{CARD_PROPERTIES, INSTEAD, Signature, UNFINISHED, members};

pub fn definitions() -> String {
    let mut text = "/// The wildcraft script API.\nmodule static;\n".to_owned();
    let mut define = |doc: &str, header: String| text.push_str(&format!("\n/// {doc}\nfn {header} -> ?;\n"));
    let declarations = DECLARATIONS.iter().map(|declaration| (declaration.signature, declaration.doc));
    for (signature, doc) in declarations.chain([INSTEAD, UNFINISHED]) {
        headers(signature, None).for_each(|header| define(doc, header));
    }
    for member in members() {
        headers(member.signature, Some("game: Game")).for_each(|header| define(member.doc, header));
    }
    for property in CARD_PROPERTIES {
        define(property.doc, format!("get {}(card: Card)", property.name));
    }
    for name in Call::all_fields() {
        let hooks = Hook::ALL.into_iter().map(Hook::info).filter(|hook| hook.fields.contains(&name));
        let hooks = hooks.map(|hook| hook.name);
        let handlers = Call::HANDLERS.iter().any(|call| call.fields.contains(&name)).then_some("handlers");
        define(
            &format!("Told to {}.", crate::text::listed(hooks.chain(handlers), "and")),
            format!("get {name}(event: Event)"),
        );
    }
    text
}

/// `InternedNames` in `web/playground/core/protocol.ts` says what is in it.
pub fn vocabulary() -> Value {
    let entry = |(signature, doc): (Signature, &str)| json!({ "name": signature.name(), "usage": signature.0, "help": doc });
    let hook = |hook: Hook| {
        let info = hook.info();
        json!({ "name": info.name, "parameter": info.parameter, "fields": info.fields })
    };
    json!({
        "declarations": DECLARATIONS.iter().map(|it| entry((it.signature, it.doc))).collect::<Value>(),
        "answers": [entry(INSTEAD), entry(UNFINISHED)],
        "game": members().map(|it| entry((it.signature, it.doc))).collect::<Value>(),
        "card": CARD_PROPERTIES.iter().map(|it| entry((Signature(it.name), it.doc))).collect::<Value>(),
        "hooks": Hook::ALL.into_iter().map(hook).collect::<Value>(),
        "handlerFields": Call::HANDLERS.iter().flat_map(|call| call.fields).copied().collect::<Value>(),
    })
}

/// One header for each number of arguments.
fn headers(signature: Signature, receiver: Option<&'static str>) -> impl Iterator<Item = String> {
    let most = *signature.arities().end();
    signature.arities().map(move |arity| {
        let given = signature.parameters().filter(|name| arity == most || !name.ends_with('?'));
        // `default` is a reserved word.
        let given = given
            .map(|name| format!("{}: ?", name.trim_end_matches('?').replace("default", "default_value")));
        let parameters: Vec<String> = receiver.map(str::to_owned).into_iter().chain(given).collect();
        let getter = if signature.is_property() { "get " } else { "" };
        format!("{getter}{}({})", signature.name(), parameters.join(", "))
    })
}
