//! The argument of `--case`: a case's name, and after a dot the whole case, so that no secret seed is needed.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

/// A larger case is no use on a command line.
const MAX_BYTES: usize = 4000;

#[derive(Debug, PartialEq)]
pub(crate) struct OneCase {
    pub(super) name: String,
    /// The map and the moves, or the calls. It is empty for the suite's own case of that name.
    pub(super) lines: Vec<String>,
}

impl OneCase {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), lines: Vec::new() }
    }

    pub(super) fn read(word: &str) -> Option<Self> {
        let Some((name, code)) = word.split_once('.') else { return Some(Self::named(word)) };
        let (packed, mut text) = (URL_SAFE_NO_PAD.decode(code).ok()?, String::new());
        ZlibDecoder::new(packed.as_slice()).take(MAX_BYTES as u64 + 1).read_to_string(&mut text).ok()?;
        let lines = text.strip_suffix('\0')?.split('\0').map(String::from).collect();
        Some(Self { name: name.to_owned(), lines })
    }

    pub(super) fn to_word(&self) -> Option<String> {
        let text: String = self.lines.iter().map(|line| format!("{line}\0")).collect();
        if text.is_empty() {
            return Some(self.name.clone());
        }
        if text.len() > MAX_BYTES {
            return None;
        }
        let mut packed = Vec::new();
        ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed).ok()?;
        Some(format!("{}.{}", self.name, URL_SAFE_NO_PAD.encode(packed)))
    }
}

#[test]
fn a_case_is_read_whole_or_not_at_all() {
    let case = OneCase { name: "ours".into(), lines: vec!["1 2 9 3 0\nP P \n".into(), "R now".into()] };
    let word = case.to_word().unwrap();
    assert_eq!(OneCase::read(&word).as_ref(), Some(&case));
    for end in "ours.".len()..word.len() {
        assert!(OneCase::read(&word[..end]).is_none_or(|read| read == case), "{}", &word[..end]);
    }
}
