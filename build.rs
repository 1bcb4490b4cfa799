//! Rebuilds the program when the content that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=entities");
    println!("cargo::rerun-if-changed=assets");
}
