//! Any text as commands: none may panic, and a refused one must change nothing.
#![no_main]

/// Commands that write files, or that are slow by design.
const LEFT_OUT: [&str; 6] = ["save", "record", "hint", "search", "until", "match"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = wildcraft::Session::new();
    let is_wanted = |line: &&str| !LEFT_OUT.iter().any(|word| line.to_lowercase().contains(word));
    for line in text.lines().filter(is_wanted).take(40) {
        let before = session.state();
        if let Err(problem) = session.run(line) {
            assert!(!problem.to_string().is_empty());
            assert_eq!(session.state(), before);
        }
    }
});
