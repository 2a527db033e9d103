/// Gives the next byte of standard input, or -1. On a terminal it first shows a pending prompt.
pub fn read_byte() -> i32 {
    use std::io::{IsTerminal, Read, Write, stdin, stdout};
    static ON_TERMINAL: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    if *ON_TERMINAL.get_or_init(|| stdout().is_terminal()) {
        let _ = stdout().flush();
    }
    let mut byte = [0];
    if stdin().read_exact(&mut byte).is_ok() { byte[0].into() } else { -1 }
}
