//! The types that the page is checked against.

#[test]
fn the_pages_typescript_is_that_of_the_replies() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../apps/web/types.d.ts");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, fogbound_app::typescript()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == fogbound_app::typescript(),
        "run: INSTA_UPDATE=always cargo test typescript"
    );
}
