//! The shell of every HTML page that is written. `maud` escapes all text that is not marked `PreEscaped`.

use maud::{Markup, PreEscaped, html};

/// How each page begins. Reports of earlier releases are recognised by it, so it must not change.
pub const HTML_OPENING: &str = "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">";

/// `style` is not escaped, so it must hold no user's text.
pub fn html_page(title: &str, generator: Option<&str>, style: &str, body: Markup) -> String {
    html_page_in("en", title, generator, style, body)
}

pub fn html_page_in(
    language: &str,
    title: &str,
    generator: Option<&str>,
    style: &str,
    body: Markup,
) -> String {
    let language = html_escape::encode_quoted_attribute(language);
    let page = html! {
        (PreEscaped(HTML_OPENING.replace("\"en\"", &format!("\"{language}\""))))
        meta name="viewport" content="width=device-width";
        @if let Some(generator) = generator { meta name="generator" content=(generator); }
        title { (title) }
        style { (PreEscaped(style)) }
        (PreEscaped("</head>"))
        body { (body) }
    };
    page.into_string() + "</html>\n"
}
