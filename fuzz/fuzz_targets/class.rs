//! A class's download: the bytes as an archive, and their lines as the names of a folder's files.

#![no_main]

use std::fs;
use std::path::{Component, Path};
use std::time::Duration;

use fogbound_engine::text;
use fogbound_grader::{Class, Grader};

/// With a command, this unpacks every student and runs nothing.
fn unpack(path: &Path) {
    if let Ok(class) = Class::open(path) {
        let programs = Grader::new(vec!["true".into()], Duration::ZERO).programs(&class, "bot");
        assert_eq!(programs.len(), class.students().len());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let root = tempfile::tempdir().unwrap();
    let (archive, folder) = (root.path().join("download.zip"), root.path().join("class"));
    fs::write(&archive, bytes).unwrap();
    unpack(&archive);

    let names = text::decode(bytes);
    let is_inside =
        |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    for path in names.lines().filter(is_inside).take(12).map(|name| folder.join(name)) {
        let _ = fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, "print()"));
    }
    unpack(&folder);
    assert!(fs::read_dir(&root).unwrap().count() <= 2, "something was unpacked beside the download");
});
