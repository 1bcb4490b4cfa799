//! Augury without a window.

fn main() -> std::process::ExitCode {
    augury::run_cli()
}
