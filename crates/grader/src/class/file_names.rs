//! What the name of a file or folder in a class's download says about whose work it is.
//!
//! | From       | Name                                                                    |
//! |------------|-------------------------------------------------------------------------|
//! | Blackboard | `Assignment_user_attempt_2022-03-01-10-00-00_code.zip`, and `...00.txt` |
//! | Moodle     | `Full Name_id_assignsubmission_file_/`, or `..._file_code.zip`          |
//! | Canvas     | `lastfirst_[LATE_]userid_fileid_code-1.zip`                             |
//! | plain      | `ann/`, `ann.zip`, `ann.py`                                             |

use std::path::Path;

/// Where a name comes from, with whatever only that source says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Plain,
    Moodle,
    /// A later upload has a higher ID.
    Canvas {
        file_id: u64,
        is_late: bool,
    },
    /// The time sorts as text.
    Blackboard {
        time: String,
        is_receipt: bool,
    },
}

#[derive(Debug)]
pub(super) struct ParsedName {
    pub(super) origin: Origin,
    /// For Blackboard it still starts with the assignment, whose end one name alone does not show.
    pub(super) student: String,
    pub(super) id: Option<String>,
    /// What the student called the file.
    pub(super) original: String,
}

impl ParsedName {
    pub(super) fn new(name: &str, is_folder: bool) -> Self {
        blackboard(name)
            .or_else(|| moodle(name))
            .or_else(|| if is_folder { None } else { canvas(name) })
            .unwrap_or_else(|| Self::plain(name, is_folder))
    }

    fn plain(name: &str, is_folder: bool) -> Self {
        let student = if is_folder { name } else { stem(name) };
        Self { origin: Origin::Plain, student: student.into(), id: None, original: name.into() }
    }
}

fn blackboard(name: &str) -> Option<ParsedName> {
    name.match_indices("_attempt_").find_map(|(start, marker)| {
        let (time, rest) = name[start + marker.len()..].split_at_checked("2022-03-01-10-00-00".len())?;
        time.split('-').all(is_number).then(|| ParsedName {
            origin: Origin::Blackboard { time: time.into(), is_receipt: rest == ".txt" },
            student: name[..start].into(),
            id: None,
            original: rest.strip_prefix('_').unwrap_or(name).into(),
        })
    })
}

fn moodle(name: &str) -> Option<ParsedName> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    // Moodle's default group has no ID.
    let (student, id) = match owner.rsplit_once('_') {
        Some((student, id)) if is_number(id) => (student, Some(id.into())),
        _ => (owner, None),
    };
    let original = rest.split_once('_').map_or(rest, |(_plugin, original)| original);
    Some(ParsedName { origin: Origin::Moodle, student: student.into(), id, original: original.into() })
}

fn canvas(name: &str) -> Option<ParsedName> {
    let words: Vec<_> = name.split('_').collect();
    (1..words.len()).find_map(|place| {
        let (before, id, after) = (&words[..place], words[place], &words[place + 1..]);
        let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
        let (file_id, original) = match after {
            _ if !is_number(id) && !is_anonymous => return None,
            [page @ ("text.html" | "link.html")] => (0, (*page).to_owned()),
            [file_id, original @ ..] if !original.is_empty() => (file_id.parse().ok()?, original.join("_")),
            _ => return None,
        };
        let student: Vec<_> = before.iter().copied().filter(|&word| word != "LATE").collect();
        Some(ParsedName {
            origin: Origin::Canvas { file_id, is_late: student.len() < before.len() },
            student: student.join("_"),
            id: Some(id.into()),
            original: without_resubmission_suffix(&original),
        })
    })
}

/// Canvas renames a second `a.py` to `a-1.py`, and a second `a.tar.gz` to `a-1.tar.gz` or `a.tar-1.gz`.
fn without_resubmission_suffix(name: &str) -> String {
    let Some((start, rest)) = name.rsplit_once('-') else { return name.into() };
    let (number, extension) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    // A longer number is a year or a student's ID.
    if is_number(number) && number.len() <= 2 { format!("{start}{extension}") } else { name.into() }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `name` without its extension, where `.tar.gz` counts as one.
pub(super) fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem = match stem.rsplit_once('.') {
        Some((start, end)) if end.eq_ignore_ascii_case("tar") => start,
        _ => stem,
    };
    if stem.trim_matches('.').is_empty() { name } else { stem }
}

/// The last extension in lower case, or "" if there is none.
pub(super) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Formats that cannot be unpacked are included, so that the student is told why.
pub(super) fn has_archive_extension(name: &str) -> bool {
    matches!(&*extension(name), "zip" | "tar" | "tgz" | "gz" | "rar" | "7z" | "xz" | "bz2" | "zst")
}

/// What macOS and Git add to a folder.
pub(super) fn is_clutter(name: &str) -> bool {
    matches!(name, "__MACOSX" | ".git" | ".DS_Store") || name.starts_with("._")
}

/// A file at the top of a download that is about the class, such as an index or a gradebook.
pub(super) fn is_class_document(name: &str) -> bool {
    const EXTENSIONS: &str = "csv db htm html ini json log md ods toml tsv txt xls xlsx xml yaml yml";
    let extension = extension(name);
    EXTENSIONS.split(' ').any(|known| known == extension) || stem(name).eq_ignore_ascii_case("readme")
}

/// A name that is usual inside one student's work, and that no student has.
pub(super) fn is_project_part(name: &str) -> bool {
    const PARTS: &str = "__pycache__ asg assignment basic bin build class classes code data doc docs extension \
        gamestats hw input java lib main map maps out output part proj project python report ship source src \
        strangeplanet target task test tests venv";
    let word = stem(name).trim_end_matches(|end: char| end.is_ascii_digit() || " _-".contains(end));
    PARTS.split(' ').any(|part| part.eq_ignore_ascii_case(word))
}

/// A name as text. Bytes that are not UTF-8 become `%B5`: one mark for all would merge two students.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name.push_str(chunk.valid());
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

/// The last part of `path` as text.
pub(super) fn file_name(path: &Path) -> String {
    decode(path.file_name().unwrap_or(path.as_os_str()).as_encoded_bytes())
}
