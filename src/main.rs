//! The `life13h` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    // minifb crashes if this names an input method whose daemon is not running.
    // SAFETY: no other thread exists yet, so nothing can be reading the environment.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
    }
    life13h::run_command_line(std::env::args_os())
}
