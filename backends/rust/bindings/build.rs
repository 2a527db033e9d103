//! Finds the library with pkg-config. Where that does not know it, the linker's own folders have to do.

use std::{env, process::Command};

const LIBRARIES: &[&str] = &[$LIBRARIES];
/// The names under which pkg-config may know them.
const PACKAGES: &[&str] = &[$PACKAGES];
const FOLDERS: &[&str] = &[$FOLDERS];

fn ask(package: &str) -> Option<String> {
    let program = env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into());
    let output = Command::new(program).args(["--libs", "--", package]).output().ok()?;
    String::from_utf8(output.stdout).ok()
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for variable in ["PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    for folder in FOLDERS {
        println!("cargo::rustc-link-search=native={folder}");
    }
    for answer in PACKAGES.iter().filter_map(|package| ask(package)) {
        // A space in a path comes escaped.
        let answer = answer.replace("\\ ", "\0");
        let values = |flag| answer.split_whitespace().filter_map(move |word| word.strip_prefix(flag));
        if !values("-l").any(|name| LIBRARIES.contains(&name)) {
            continue;
        }
        for folder in values("-L") {
            println!("cargo::rustc-link-search=native={}", folder.replace('\0', " "));
        }
        for name in values("-l").filter(|name| !LIBRARIES.contains(name)) {
            println!("cargo::rustc-link-lib={name}");
        }
    }
}
