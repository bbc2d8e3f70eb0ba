//! The classes that the exercise prescribes. The handout's table and the check of a program are both made from them.

use std::io;
use std::path::Path;

use fogbound_engine::text;
use fogbound_planet::Mode;
use serde::Serialize;

use crate::exercises::design::{Breach, DesignRule};
use crate::run::{Program, Submission};

pub(super) const RULES: &[DesignRule] = &[
    DesignRule {
        name: "prescribed-classes",
        rule: "The program has the prescribed classes and their base classes. Only `Player` and `Goblin` inherit from `GameCharacter`.",
    },
    DesignRule {
        name: "signatures",
        rule: "Each class has its prescribed methods, which take the prescribed arguments and are filled in.",
    },
    DesignRule {
        name: "properties",
        rule: "A class shows its variables through properties, and not as public variables or with get and set methods.",
    },
    DesignRule { name: "private-variables", rule: "No code uses a `_private` variable of another class." },
    DesignRule { name: "no-type", rule: "The program never calls `type()`." },
];

#[derive(Serialize)]
pub(super) struct Class {
    pub(super) name: &'static str,
    pub(super) base: &'static str,
    /// The words of these three have a space between them. A property with a setter ends in `*`.
    pub(super) variables: &'static str,
    pub(super) properties: &'static str,
    pub(super) methods: &'static str,
}

const fn class(name: &'static str, base: &'static str, members: [&'static str; 3]) -> Class {
    Class { name, base, variables: members[0], properties: members[1], methods: members[2] }
}

const ENGINE: [&str; 3] =
    ["map player actors", "", "__init__(data_file) run() clean_up() state() print_info() print_result()"];

#[rustfmt::skip]
const BASIC: &[Class] = &[
    class("Cell", "", ["row col hours occupant color", "occupant hours",
        "__init__(row,col) set_occupant(obj) remove_occupant() display()"]),
    class("Plain", "Cell", ["", "", "__init__(row,col)"]),
    class("Swamp", "Cell", ["", "", "__init__(row,col)"]),
    class("Mountain", "Cell", ["", "", "__init__(row,col) set_occupant(obj)"]),
    class("GameCharacter", "", ["row col occupying name active character color", "name row col active* occupying*",
        "__init__(row,col) act(map) interact_with(comer) cmd_to_pos(char) display()"]),
    class("Player", "GameCharacter", ["hp oxygen valid_actions", "hp* oxygen*",
        "__init__(row,col,h,o) act(map) interact_with(comer)"]),
    class("Goblin", "GameCharacter", ["actions cur_act damage", "damage",
        "__init__(row,col,actions) act(map) interact_with(comer)"]),
    class("Map", "", ["rows cols cells", "rows cols",
        "__init__(height,width) get_cell(row,col) build_cell(row,col,cell) get_neighbours(row,col) display()"]),
    class("Engine", "", ENGINE),
];

#[rustfmt::skip]
const EXTENSION: &[Class] = &[
    class("Trap", "", ["row col name occupying", "name occupying*", "__init__(row,col) interact_with(comer) display()"]),
    class("Volcano", "Mountain", ["frequency countdown active", "active", "__init__(row,col,freq) act(map) display()"]),
    class("NewEngine", "", ENGINE),
];

pub(super) fn classes(mode: Mode) -> Vec<&'static Class> {
    let further = if mode == Mode::Extension { EXTENSION } else { &[] };
    BASIC.iter().chain(further).collect()
}

/// Reads the Python program that starts at `script`, without running it.
pub(super) fn breaches(
    submission: &Submission,
    program: &Program,
    script: &Path,
    mode: Mode,
) -> io::Result<Vec<Breach>> {
    let python = submission.grader.python_tool().required()?;
    let (table, script) = (serde_json::to_string(&classes(mode))?, program.subfolder.join(script));
    let arguments =
        ["-I", "-S", "-X", "utf8", "-c", include_str!("design.py"), &table, &script.to_string_lossy()];
    let run = submission.build(&python, &arguments, program.files.root())?;
    let breach = |line: &str| {
        let (rule, sentence) = line.split_once(' ')?;
        Some(Breach { rule: rule.to_owned(), sentence: text::excerpt(sentence, 400) })
    };
    Ok(run.text().lines().filter_map(breach).collect())
}
