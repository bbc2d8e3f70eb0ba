//! The application layer's own tests, on SQLite.

#[test]
fn the_store_conforms() {
    let mut folders = Vec::new();
    fogbound_app::conformance::check(|| {
        folders.push(tempfile::tempdir().unwrap());
        fogbound_store::Store::in_folder(folders[folders.len() - 1].path())
    });
}
