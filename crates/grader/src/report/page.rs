//! The frame of a page that stands alone.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A whole HTML file with our style, which can fetch nothing. It runs no script but `script`.
pub fn page(title: &str, body: &Markup, script: Option<&'static str>) -> String {
    let scripts = if script.is_some() { "; script-src 'unsafe-inline'" } else { "" };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={"default-src 'none'; style-src 'unsafe-inline'" (scripts)};
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                (body)
                @if let Some(script) = script { script type="module" { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string()
}
