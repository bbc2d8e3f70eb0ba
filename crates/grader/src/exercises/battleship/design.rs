//! The design rules of the two classes, as their source shows them.

use std::path::Path;
use std::{fs, io};

use fogbound_engine::text;
use tree_sitter::Node;

use super::build::{CLASS_NAMES, Sources};
use crate::exercises::design::{Breach, DesignRule};
use crate::{Language, syntax};

const PRIVATE_FIELDS: &str = "private-fields";
const OWN_MAIN: &str = "own-main";

pub(super) const RULES: &[DesignRule] = &[
    DesignRule {
        name: PRIVATE_FIELDS,
        rule: "Every field is `private`, unless it is a `static final` constant.",
    },
    DesignRule {
        name: OWN_MAIN,
        rule: "Each class has a `public static void main(String[] args)` that tests it.",
    },
];

pub(super) fn breaches(folder: &Path, Sources(files): &Sources) -> io::Result<Vec<Breach>> {
    let mut breaches = Vec::new();
    for (class, file) in CLASS_NAMES.iter().zip(files) {
        if let Some(file) = file {
            breaches.extend(of_class(class, &text::decode(&fs::read(folder.join(file))?)));
        }
    }
    breaches.sort_by(|one, other| one.rule.cmp(&other.rule));
    Ok(breaches)
}

fn of_class(class: &str, source: &str) -> Vec<Breach> {
    let words = |node: Option<Node>| node.map_or("", |node| &source[node.byte_range()]);
    let name = |node: Node| words(node.child_by_field_name("name"));
    let tree = syntax::parse(Language::Java, source).filter(|tree| !tree.root_node().has_error());
    let declaration =
        tree.iter().flat_map(|tree| children(tree.root_node())).find(|&node| name(node) == class);
    let Some(body) = declaration.and_then(|node| node.child_by_field_name("body")) else {
        return vec![Breach::doubtful(&format!("The design check could not read the class {class}."))];
    };
    let (mut breaches, mut has_main) = (Vec::new(), false);
    for member in children(body) {
        let modifiers = member.child(0).filter(|node| node.kind() == "modifiers").map(children);
        let is = |word: &str| modifiers.iter().flatten().any(|modifier| modifier.kind() == word);
        if member.kind() == "field_declaration" && !(is("private") || is("static") && is("final")) {
            let field = text::excerpt(member.child_by_field_name("declarator").map_or("", name), 40);
            let line = member.start_position().row + 1;
            let sentence = format!("The field {field}, on line {line} of {class}.java, is not private.");
            breaches.push(Breach { rule: PRIVATE_FIELDS.to_owned(), sentence });
        }
        if member.kind() == "method_declaration" && name(member) == "main" && is("static") {
            let body = member.child_by_field_name("body").into_iter().flat_map(children);
            let last = body.rev().find(|node| node.is_named() && !node.is_extra());
            has_main |= last.is_some() && !words(last).starts_with("throw new UnsupportedOperationException");
        }
    }
    if !has_main {
        let sentence = format!("{class} has no main method, or it is not filled in.");
        breaches.push(Breach { rule: OWN_MAIN.to_owned(), sentence });
    }
    breaches
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

#[test]
fn only_a_sure_breach_names_a_rule() {
    const MAIN: &str = "public static void main(String... words) { new Ship(); }";
    for (members, rules) in [
        (
            format!("private int a, b; public static final int HIT = 1; class Part {{ int c; }} {MAIN}"),
            &[][..],
        ),
        (
            format!("int a; protected final int b = 0; /* private */ static int c; {MAIN}"),
            &[PRIVATE_FIELDS; 3],
        ),
        ("static void main(String[] words) { /* later */ }".to_owned(), &[OWN_MAIN]),
        (format!("// {MAIN}\n void main(String[] words) {{ run(); }}"), &[OWN_MAIN]),
        (MAIN.replace('}', "throw new UnsupportedOperationException(); }"), &[OWN_MAIN]),
        ("int a = ;".to_owned(), &[""]),
    ] {
        let breaches = of_class("Ship", &format!("package proj2; public class Ship {{ {members} }}"));
        assert_eq!(breaches.iter().map(|breach| &*breach.rule).collect::<Vec<_>>(), rules, "{members}");
    }
}
