//! Gives the Windows program the icon and the version that Explorer shows.

fn main() {
    println!("cargo::rerun-if-changed=assets/life13h.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/life13h.ico").compile()
    {
        println!("cargo::warning=the program will have no icon in Explorer: {error}");
    }
}
