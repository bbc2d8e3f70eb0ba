//! The compiler tracks the embedded files, but would not notice a new one.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
