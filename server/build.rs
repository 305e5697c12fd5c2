//! Tells the tests which outside programs they have been given, so that the rest report themselves
//! as ignored.

fn main() {
    for (setting, variable) in [("postgres", "JOGCADE_POSTGRES"), ("haproxy", "JOGCADE_HAPROXY")] {
        println!("cargo::rustc-check-cfg=cfg({setting})");
        println!("cargo::rerun-if-env-changed={variable}");
        if std::env::var_os(variable).is_some() {
            println!("cargo::rustc-cfg={setting}");
        }
    }
}
