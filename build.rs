//! Gathers the controller profiles into one JSON array, so that a new controller is one new file.

use std::{env, fs, io, path::Path};

const PROFILES: &str = "src/controls/profiles";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PROFILES}");
    let mut paths =
        fs::read_dir(PROFILES)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    let profiles = paths.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let compact: String = profiles.join(",").lines().map(str::trim).collect();
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("profiles.json"), format!("[{compact}]"))
}
