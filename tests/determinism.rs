//! Every mode of every game gives the same result for the same input: twice in one process, and
//! natively as in a browser.

use jogcade::autoplay::Autoplay;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const NOISE: f64 = 0.03;

/// The hash of each mode after twenty seconds of scripted play.
fn fingerprints() -> String {
    let lines = Autoplay::all(2026, NOISE).map(|mut run| {
        run.play(1200);
        format!("{} {:016x}\n", run.name(), run.hash())
    });
    lines.collect()
}

/// `npm test` hands the file that this writes to the same test in the browser.
#[cfg(not(target_arch = "wasm32"))]
#[test]
fn a_scripted_run_repeats() {
    let first = fingerprints();
    assert_eq!(first, fingerprints());
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/native-hashes.txt"), first).unwrap();
}

#[cfg(target_arch = "wasm32")]
#[test]
fn a_scripted_run_matches_the_native_one() {
    assert_eq!(Some(fingerprints().as_str()), option_env!("JOGCADE_NATIVE_HASHES"));
}

#[test]
fn a_restored_snapshot_steps_to_the_same_state() {
    for mut run in Autoplay::all(7, NOISE) {
        for stretch in 0..4 {
            let before = run.hash();
            let recording = run.play(120);
            assert_eq!(recording.replay(), run.hash(), "{}", run.name());
            assert!(stretch > 0 || run.hash() != before, "{} stands still", run.name());
        }
    }
}

#[test]
fn the_seed_matters() {
    for (one, other) in Autoplay::all(1, NOISE).zip(Autoplay::all(2, NOISE)) {
        assert_ne!(one.hash(), other.hash(), "{}", one.name());
    }
}
