//! Writes a report when any thread panics, and remembers it for the next launch.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::about::VERSION;

const FOLDER: &str = "crash-reports";
/// Names the report of each run since the last one that went well. Backups leave out a name with a dot.
const RECENT: &str = ".recent";
/// A fault in the simulator comes back with every edit, and the first few tell all.
const MOST_PANICS: usize = 10;

/// One run's report.
pub struct Reporter {
    folder: PathBuf,
    panics: AtomicUsize,
    /// Set by the first panic, to `None` if nothing could be written.
    report: OnceLock<Option<PathBuf>>,
}

impl Reporter {
    pub fn new(home: &Path) -> Arc<Self> {
        Arc::new(Self { folder: home.join(FOLDER), panics: 0.into(), report: OnceLock::new() })
    }

    /// Records every panic in the process from now on, for as long as the reporter lives.
    pub fn watch(self: &Arc<Self>) {
        let (reporter, usual) = (Arc::downgrade(self), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            if let Some(reporter) = reporter.upgrade() {
                reporter.record(panic);
            }
            usual(panic);
        }));
    }

    fn record(&self, panic: &PanicHookInfo) {
        if self.panics.fetch_add(1, Ordering::Relaxed) < MOST_PANICS
            && let Some(report) = self.report.get_or_init(|| self.start_report().ok())
        {
            let thread = std::thread::current();
            let name = thread.name().unwrap_or("in the background");
            // The usual hook still prints what cannot be written.
            _ = append(report, &format!("\nThread {name} {panic}\n\n{}", Backtrace::force_capture()));
        }
    }

    fn start_report(&self) -> io::Result<PathBuf> {
        let name = format!("crash-{}.txt", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis());
        let report = self.folder.join(&name);
        std::fs::create_dir_all(&self.folder)?;
        append(&report, &format!("{VERSION} on {OS} ({ARCH})\n"))?;
        append(&self.folder.join(RECENT), &(name + "\n"))?;
        Ok(report)
    }

    /// Where to read about this run's panics, as a sentence. `None` while there has been none.
    pub fn whereabouts(&self) -> Option<String> {
        Some(self.report.get()?.as_deref().map_or_else(|| "No report could be written.".to_owned(), whereabouts))
    }

    /// The reports of the runs since the last one that went well, oldest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let names = std::fs::read_to_string(self.folder.join(RECENT)).unwrap_or_default();
        names.lines().map(|name| self.folder.join(name)).collect()
    }

    /// If this run went well, earlier ones are not mentioned again.
    pub fn finish(&self) {
        if self.report.get().is_none() {
            _ = std::fs::remove_file(self.folder.join(RECENT));
        }
    }
}

pub fn whereabouts(report: &Path) -> String {
    format!("A report is in {}", report.display())
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
}
