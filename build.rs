//! Gathers the controller profiles into one JSON array, so that a new controller is one new file,
//! and tells the tests whether other people's test data is to hand.

use std::{env, fs, io, path::Path};

const PROFILES: &str = "src/controls/profiles";

fn main() -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(outside_data)");
    println!("cargo::rerun-if-env-changed=JOGCADE_OUTSIDE_DATA");
    if env::var_os("JOGCADE_OUTSIDE_DATA").is_some() {
        println!("cargo::rustc-cfg=outside_data");
    }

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
