//! Students' sources as trees of syntax.

use tree_sitter::{Parser, Tree};

use crate::Language;

/// A larger source is data, or a library.
pub(crate) const MAX_SOURCE_BYTES: usize = 200_000;

/// A tree is made even of a source with errors.
pub(crate) fn parse(language: Language, source: &str) -> Option<Tree> {
    if source.len() > MAX_SOURCE_BYTES {
        return None;
    }
    let grammar = match language {
        Language::Python => tree_sitter_python::LANGUAGE,
        Language::Java => tree_sitter_java::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).expect("the grammars fit the parser");
    parser.parse(source, None)
}
