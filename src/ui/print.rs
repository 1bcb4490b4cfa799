//! Makes a page to print, and opens it in the system's browser.

use std::io::Write;
use std::path::PathBuf;

use eframe::egui::{Context, OpenUrl};
use url::Url;

use super::job::Job;
use super::notices::Notices;
use crate::advice::play_day;
use crate::core::model::Encounter;
use crate::core::sim::{Day, Settings};
use crate::error::{Error, Result};
use crate::text::page;

pub const PRINTING: &str = "Working out the odds for the page…";

/// More would keep the user waiting for digits that the page does not show.
const MOST_FIGHTS: u64 = 20_000;

#[derive(Default)]
pub struct Printer(Option<Job<Result<PathBuf>>>);

impl Printer {
    pub fn print_encounter(&mut self, ctx: &Context, encounter: Encounter, settings: Settings) {
        self.print(ctx, settings, move |settings| {
            Ok(page::of_encounter(&encounter, &crate::simulate(&encounter, settings)?))
        });
    }

    pub fn print_day(&mut self, ctx: &Context, day: Day, settings: Settings) {
        self.print(ctx, settings, move |settings| {
            page::of_day(&day, &play_day::<()>(&day, settings, &(), |_| false)?, settings)
        });
    }

    fn print(
        &mut self,
        ctx: &Context,
        settings: Settings,
        make: impl FnOnce(Settings) -> Result<String> + Send + 'static,
    ) {
        let settings = Settings { fights: settings.fights.min(MOST_FIGHTS), ..settings };
        self.0 = Some(Job::spawn(ctx, move |worker| worker.publish(make(settings).and_then(|html| write(&html)))));
    }

    /// Call on every frame.
    pub fn deliver(&mut self, ctx: &Context, notices: &mut Notices) {
        match self.0.as_ref().and_then(Job::take) {
            Some(Ok(path)) => {
                Url::from_file_path(&path).into_iter().for_each(|url| ctx.open_url(OpenUrl::new_tab(url)));
                notices.tell(format!("Print the page from your browser. It is at {}.", path.display()));
            }
            Some(Err(problem)) => notices.warn(Error::at("There is nothing to print", problem)),
            None => {}
        }
    }
}

fn write(html: &str) -> Result<PathBuf> {
    let attempt = || {
        let (mut file, path) = tempfile::Builder::new().prefix("augury-").suffix(".html").tempfile()?.keep()?;
        file.write_all(html.as_bytes()).map(|()| path)
    };
    attempt().map_err(Error::new)
}
