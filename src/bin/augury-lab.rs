//! Tools that measure and tune Augury's AI.

fn main() {
    augury::run_lab();
}
