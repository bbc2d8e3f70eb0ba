//! A program as overlapping runs of syntax nodes, which new names, comments and spacing do not change.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::Source;
use crate::{Language, syntax};

const RUN_LENGTH: usize = 15;

pub(super) struct Run {
    pub(super) hash: u64,
    /// Among the program's sources.
    file: usize,
    /// Counted from 0.
    lines: RangeInclusive<usize>,
}

/// Some lines of one of a program's sources.
pub(super) struct Passage {
    pub(super) file: usize,
    pub(super) lines: RangeInclusive<usize>,
}

pub(super) fn runs(sources: &[Source], language: Language) -> Vec<Run> {
    let mut runs = Vec::new();
    for (file, source) in sources.iter().enumerate() {
        for window in nodes(&source.text, language).windows(RUN_LENGTH) {
            let mut hasher = DefaultHasher::new();
            window.iter().for_each(|(kind, _)| kind.hash(&mut hasher));
            runs.push(Run { hash: hasher.finish(), file, lines: window[0].1..=window[RUN_LENGTH - 1].1 });
        }
    }
    runs
}

/// The kind and the line of each node, in the order of the source.
fn nodes(source: &str, language: Language) -> Vec<(u16, usize)> {
    let mut nodes = Vec::new();
    let Some(tree) = syntax::parse(language, source) else { return nodes };
    let mut cursor = tree.walk();
    loop {
        let node = cursor.node();
        let is_remark = is_remark(node) || matches!(cursor.field_name(), Some("return_type"));
        let is_operator = matches!(cursor.field_name(), Some("operator" | "operators"));
        if !is_remark && (node.is_named() || is_operator) && !is_wrapping(node) {
            nodes.push((node.kind_id(), node.start_position().row));
        }
        if !is_remark && !node.kind().starts_with("string") && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes;
            }
        }
    }
}

/// What can be added or dropped with no change to the program: a comment, a docstring, a hint or an import.
fn is_remark(node: Node) -> bool {
    let is_docstring =
        node.kind() == "expression_statement" && node.child(0).is_some_and(|own| own.kind() == "string");
    is_docstring
        || node.kind().ends_with("comment")
        || node.kind() == "type"
        || node.kind().contains("import_")
}

/// What is inside it still counts.
fn is_wrapping(node: Node) -> bool {
    matches!(node.kind(), "parenthesized_expression" | "typed_parameter")
}

/// The passages of `telling` runs that two programs share, with the longest first.
pub(super) fn shared_passages(one: &[Run], other: &[Run], telling: &HashSet<u64>) -> Vec<[Passage; 2]> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for (place, run) in other.iter().enumerate().filter(|(_, run)| telling.contains(&run.hash)) {
        places.entry(run.hash).or_default().push(place);
    }
    let (mut found, mut start) = (Vec::new(), 0);
    while start < one.len() {
        let length_at = |place: usize| {
            let files = (one[start].file, other[place].file);
            let goes_on = |(left, right): &(&Run, &Run)| {
                left.hash == right.hash && telling.contains(&left.hash) && (left.file, right.file) == files
            };
            one[start..].iter().zip(&other[place..]).take_while(goes_on).count()
        };
        // A few places are enough to choose from, and keep a repetitive program from taking long.
        let candidates = places.get(&one[start].hash).into_iter().flatten().take(8);
        let Some((length, place)) = candidates.map(|&place| (length_at(place), place)).max() else {
            start += 1;
            continue;
        };
        found.push([&one[start..start + length], &other[place..place + length]]);
        start += length;
    }
    found.sort_by_key(|[runs, _]| Reverse(runs.len()));
    let passage = |runs: &[Run]| Passage {
        file: runs[0].file,
        lines: *runs[0].lines.start()..=*runs[runs.len() - 1].lines.end(),
    };
    found.into_iter().map(|sides| sides.map(passage)).collect()
}
