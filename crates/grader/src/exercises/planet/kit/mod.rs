//! Strange Planet's handout and skeleton.

use fogbound_planet::{Classic, Level, Mode};

use super::{design, evidence};
use crate::exercises::Kit;

const BASIC: [(&str, &str); 5] = [
    ("StrangePlanet.py", include_str!("StrangePlanet.py")),
    ("Cell.py", include_str!("Cell.py")),
    ("GameCharacter.py", include_str!("GameCharacter.py")),
    ("Map.py", include_str!("Map.py")),
    ("Engine.py", include_str!("Engine.py")),
];
const EXTENSION: [(&str, &str); 3] = [
    ("Trap.py", include_str!("Trap.py")),
    ("Volcano.py", include_str!("Volcano.py")),
    ("NewEngine.py", include_str!("NewEngine.py")),
];
/// The maps of the skeleton and of the figures.
const BASIC_MAP: &str =
    "4 6 14 3 2\nP P S P M P\nP M P P P P\nP P P S M P\nP S P P P P\n0 0 R L\n1 2 R R L L\n";
const EXTENSION_MAP: &str = "4 6 14 3 2 2 1\nP P S P M P\nP M P P P P\nP P P S M P\nP S P P P P\n0 0 R L\n1 2 R R L L\n2 2\n3 4\n1 1 2\n";

pub(super) fn kit(mode: Mode) -> Kit {
    let has_extension = mode == Mode::Extension;
    let texts =
        Classic::TEXTS.iter().filter(|[_, when, _]| has_extension || !when.starts_with("In the extension"));
    let mut messages =
        "\"\"\"Every text that the game prints. Each character counts, so change none.\"\"\"\n".to_owned();
    let mut table = String::new();
    for [name, when, text] in texts {
        messages += &format!("\n# {when}.\n{name} = \"{}\"\n", text.replace('\x1b', "\\033"));
        if !name.ends_with("_COLOR") {
            table += &format!("| `{name}` | {when} | `{}` |\n", anstream::adapter::strip_str(text));
        }
    }

    let mut skeleton = vec![("messages.py", messages.as_str()), ("map-basic.txt", BASIC_MAP)];
    skeleton.extend(BASIC);
    let level = |map: &str| map.parse::<Level>().expect("it is a map");
    let moves = ["R", "R"].map(String::from);
    let mut figures = vec![
        ("start", evidence::picture("At the start", &level(BASIC_MAP), &[])),
        ("two-rounds", evidence::picture("After R and R", &level(BASIC_MAP), &moves)),
    ];
    if has_extension {
        skeleton.extend(EXTENSION.into_iter().chain([("map-extension.txt", EXTENSION_MAP)]));
        figures.push(("extension", evidence::picture("At the start", &level(EXTENSION_MAP), &[])));
    }
    let mut handout = for_mode(include_str!("handout.md"), mode);
    for (name, content) in [
        ("{{MESSAGES}}\n", table.as_str()),
        ("{{CLASSES}}\n", &classes(mode)),
        ("{{BASIC_MAP}}\n", BASIC_MAP),
        ("{{EXTENSION_MAP}}\n", EXTENSION_MAP),
        ("{{START}}", &figures[0].1.caption),
        ("{{TWO_ROUNDS}}", &figures[1].1.caption),
    ] {
        handout = handout.replace(name, content);
    }
    let skeleton = skeleton.into_iter().map(|(name, text)| (name.to_owned(), for_mode(text, mode))).collect();
    Kit { handout, skeleton, figures }
}

/// Lines between two that have the word `EXTENSION_ONLY` are left out of a basic kit.
fn for_mode(template: &str, mode: Mode) -> String {
    let (mut kept, mut is_inside) = (String::new(), false);
    for line in template.lines() {
        if line.contains("EXTENSION_ONLY") {
            is_inside = !is_inside;
        } else if !is_inside || mode == Mode::Extension {
            kept += &format!("{line}\n");
        }
    }
    kept
}

fn classes(mode: Mode) -> String {
    let code = |words: &str, start: &str| {
        let each = words.split_whitespace().map(|word| format!("`{start}{}`", word.replace(',', ", ")));
        each.collect::<Vec<_>>().join(", ").replace("*`", "`\\*")
    };
    let row = |class: &design::Class| {
        let [variables, properties, methods] =
            [code(class.variables, "_"), code(class.properties, ""), code(class.methods, "")];
        format!("| `{}` | {} | {variables} | {properties} | {methods} |\n", class.name, code(class.base, ""))
    };
    design::classes(mode).into_iter().map(row).collect()
}
