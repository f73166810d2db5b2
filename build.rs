//! Stages and patterns are embedded by folder, and Cargo would not notice a new file by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
