//! Rebuilds the program when the content that it embeds changes, and gives it its icon on Windows.

fn main() {
    println!("cargo::rerun-if-changed=entities");
    println!("cargo::rerun-if-changed=assets");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/icon/augury.ico").set("ProductName", "Augury").set("FileDescription", "Augury");
        // Without a resource compiler the programs still work.
        if let Err(cause) = resources.compile() {
            println!("cargo::warning=the programs will have no icon: {cause}");
        }
    }
}
