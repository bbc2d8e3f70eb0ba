//! What the name of a file or folder in a class's download says about whose work it is.
//!
//! | From       | Name                                                                    |
//! |------------|-------------------------------------------------------------------------|
//! | Blackboard | `Assignment_user_attempt_2022-03-01-10-00-00_code.zip`, and `...00.txt` |
//! | Moodle     | `Full Name_id_assignsubmission_file_/`, or `..._file_code.zip`          |
//! | Canvas     | `lastfirst_[LATE_]userid_fileid_code-1.zip`                             |
//! | Gradescope | `submission_12345/`                                                     |
//! | plain      | `ann/`, `ann.zip`, `ann.py`                                             |

use std::path::Path;

/// The file ID of a text or a link that was typed into Canvas.
pub(super) const NO_FILE: u64 = 0;

/// The pages that Canvas and Moodle make of a link or a text that was handed in.
pub(super) const TYPED_ANSWERS: [&str; 3] = ["link.html", "text.html", "onlinetext.html"];

/// Where a name comes from, with whatever only that source says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Plain,
    Moodle,
    /// Only the export's metadata shows this, and not the name.
    Gradescope {
        partners: Vec<String>,
    },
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

#[derive(Clone, Debug)]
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
        Self::among(name, is_folder, None)
    }

    /// `usual_file_id` is one of Canvas's from the same download, which settles a name with too many numbers.
    pub(super) fn among(name: &str, is_folder: bool, usual_file_id: Option<u64>) -> Self {
        let mut parsed = blackboard(name)
            .or_else(|| moodle(name))
            .or_else(|| if is_folder { None } else { canvas(name, usual_file_id) })
            .unwrap_or_else(|| Self::plain(name, is_folder));
        let is_from_canvas = parsed.canvas_file_id().is_some();
        while let Some(shorter) = without_copy_suffix(&parsed.original, is_from_canvas) {
            parsed.original = shorter;
        }
        parsed
    }

    pub(super) fn canvas_file_id(&self) -> Option<u64> {
        if let Origin::Canvas { file_id, .. } = self.origin { Some(file_id) } else { None }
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

/// In `team_2_112_9015_a.py` the first number ends a group's name. In `ann_101_9001_2_a.py` the last starts the file's.
fn canvas(name: &str, usual_file_id: Option<u64>) -> Option<ParsedName> {
    let words: Vec<_> = name.split('_').collect();
    let (place, first) =
        (1..words.len()).find_map(|place| Some((place, canvas_with_id_at(&words, place)?)))?;
    // Canvas takes a number out of the middle of a name, so there is no third reading.
    let Some(second) = canvas_with_id_at(&words, place + 1) else { return Some(first) };
    let file_ids = [first.canvas_file_id()?, second.canvas_file_id()?];
    let is_short = words[place].len() <= 2;
    let is_group = match usual_file_id {
        _ if file_ids[1] == NO_FILE => is_short,
        Some(usual) => file_ids[1].abs_diff(usual) < file_ids[0].abs_diff(usual),
        None => is_short && file_ids[1] > file_ids[0],
    };
    Some(if is_group { second } else { first })
}

fn canvas_with_id_at(words: &[&str], place: usize) -> Option<ParsedName> {
    let (before, [id, after @ ..]) = words.split_at_checked(place)? else { return None };
    let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
    let (file_id, original) = match after {
        _ if !is_number(id) && !is_anonymous => return None,
        [page @ ("text.html" | "link.html")] => (NO_FILE, (*page).to_owned()),
        [file_id, original @ ..] if !original.is_empty() => (file_id.parse().ok()?, original.join("_")),
        _ => return None,
    };
    let student: Vec<_> = before.iter().copied().filter(|&word| word != "LATE").collect();
    Some(ParsedName {
        origin: Origin::Canvas { file_id, is_late: student.len() < before.len() },
        student: student.join("_"),
        id: Some((*id).into()),
        original,
    })
}

/// `name` without the last thing that was added to tell it from an earlier copy. That stands before an extension,
/// as in `a (1).tar.gz` or `a.tar-1.gz`.
pub(super) fn without_copy_suffix(name: &str, is_from_canvas: bool) -> Option<String> {
    let dots = name.rmatch_indices('.').map(|(place, _)| place).take(2);
    dots.chain([name.len()]).find_map(|end| {
        let (stem, extension) = name.split_at(end);
        let mut start = before_browser_suffix(stem);
        if is_from_canvas {
            start = start.or(before_canvas_suffix(stem));
        }
        start.filter(|start| !start.is_empty()).map(|start| format!("{start}{extension}"))
    })
}

/// A browser saves a second `a` as `a (1)` or `a(1)`.
fn before_browser_suffix(stem: &str) -> Option<&str> {
    let (start, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    is_copy_number(number).then_some(start.trim_end())
}

/// Canvas renames a second `a` to `a-1`. After a few of those it adds a UUID in place of the number.
fn before_canvas_suffix(stem: &str) -> Option<&str> {
    let mut parts = stem.rsplitn(6, '-');
    let is_hex = |part: &str| part.bytes().all(|byte| byte.is_ascii_hexdigit());
    if [12, 4, 4, 4, 8]
        .iter()
        .all(|&length| parts.next().is_some_and(|part| part.len() == length && is_hex(part)))
    {
        return parts.next();
    }
    let (start, number) = stem.rsplit_once('-')?;
    is_copy_number(number).then_some(start)
}

/// A longer number is a year or a student's ID.
fn is_copy_number(word: &str) -> bool {
    is_number(word) && word.len() <= 2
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
pub(crate) fn is_clutter(name: &str) -> bool {
    matches!(name, "__MACOSX" | ".git" | ".DS_Store") || name.starts_with("._")
}

/// A file at the top of a download that is about the class, such as an index or a gradebook.
pub(super) fn is_class_document(name: &str) -> bool {
    const EXTENSIONS: &str = "csv db htm html ini json log md ods toml tsv txt xls xlsx xml yaml yml";
    let extension = extension(name);
    EXTENSIONS.split(' ').any(|known| known == extension) || stem(name).eq_ignore_ascii_case("readme")
}

/// A file that is for reading, and holds no program.
pub(super) fn is_writing(name: &str) -> bool {
    matches!(&*extension(name), "pdf" | "doc" | "docx" | "odt" | "rtf" | "txt" | "md")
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
        name.extend(chunk.invalid().iter().copied().map(percent_encoding::percent_encode_byte));
    }
    name
}

/// The last part of `path` as text.
pub(super) fn file_name(path: &Path) -> String {
    decode(path.file_name().unwrap_or(path.as_os_str()).as_encoded_bytes())
}
