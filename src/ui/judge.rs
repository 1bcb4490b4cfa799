//! Keeps a verdict in step with an encounter.

use std::sync::Arc;

use eframe::egui::Context;

use super::job::{Job, Worker};
use crate::core::fight::Unplayable;
use crate::core::model::{Encounter, Players, Word};
use crate::core::sim::{Report, Review, Settings, Simulation, Study};
use crate::library::bundled_content;
use crate::text::export::Findings;

#[derive(Clone)]
pub struct Verdict {
    pub encounter: Arc<Encounter>,
    pub simulation: Arc<Simulation>,
    pub report: Report,
    pub review: Review,
    /// From 0 to 1, studies included.
    pub progress: f32,
}

impl Verdict {
    pub fn findings(&self) -> Findings<'_> {
        Findings { encounter: &self.encounter, report: &self.report, review: &self.review }
    }

    fn win_rate(&self, players: Players) -> Option<f64> {
        match players {
            _ if players == self.encounter.players => Some(self.report.win_rate),
            Players::New => self.review.win_rate_new,
            Players::Usual => self.review.win_rate_usual,
            Players::Sharp => self.review.win_rate_sharp,
        }
    }
}

/// The win chance with one kind of players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub win_rate: f64,
    /// If not, it is from before the last edit, and stands in until its study is played.
    pub is_current: bool,
}

/// How far beyond the report itself to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Report,
    Review,
}

#[derive(Default)]
pub struct Judge {
    asked: Option<(Arc<Encounter>, Settings)>,
    job: Option<Job<Result<Verdict, Unplayable>>>,
    /// It stays until the next one comes, so that figures do not blink on every edit.
    pub latest: Option<Result<Verdict, Unplayable>>,
    /// Whether the latest is from before the last edit.
    pub is_behind: bool,
    odds: [Option<Odds>; Players::ALL.len()],
}

impl Judge {
    /// Call on every frame. Starts again if anything that is played has changed.
    pub fn follow(&mut self, ctx: &Context, encounter: &Encounter, settings: Settings, depth: Depth) {
        let is_same = |(asked, with): &(Arc<Encounter>, Settings)| *with == settings && asked.plays_like(encounter);
        if !self.asked.as_ref().is_some_and(is_same) {
            let with_other_players = |(asked, with): &(Arc<Encounter>, Settings)| {
                *with == settings && asked.plays_like(&Encounter { players: asked.players, ..encounter.clone() })
            };
            if !self.asked.as_ref().is_some_and(with_other_players) {
                self.odds.iter_mut().flatten().for_each(|odds| odds.is_current = false);
            }
            let encounter = Arc::new(encounter.clone());
            self.asked = Some((Arc::clone(&encounter), settings));
            self.is_behind = true;
            self.job = Some(Job::spawn(ctx, move |worker| judge(worker, encounter, settings, depth)));
        }
        if let Some(news) = self.job.as_ref().and_then(Job::take) {
            for (&players, odds) in Players::ALL.iter().zip(&mut self.odds) {
                let found =
                    |verdict: &Verdict| verdict.win_rate(players).map(|win_rate| Odds { win_rate, is_current: true });
                *odds = news.as_ref().ok().and_then(|verdict| found(verdict).or(*odds));
            }
            (self.latest, self.is_behind) = (Some(news), false);
        }
        if let Some(Ok(verdict)) = &mut self.latest
            && verdict.encounter.name != encounter.name
        {
            Arc::make_mut(&mut verdict.encounter).name.clone_from(&encounter.name);
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.latest.as_ref()?.as_ref().ok()
    }

    /// A cancelled run leaves no figure for the studies that it did not reach.
    pub fn odds(&self, players: Players) -> Option<Odds> {
        self.odds[players.index()].filter(|odds| odds.is_current || self.is_running())
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    /// Keeps the figures so far.
    pub fn cancel(&mut self) {
        self.job = None;
    }
}

fn judge(worker: &Worker<Result<Verdict, Unplayable>>, encounter: Arc<Encounter>, settings: Settings, depth: Depth) {
    let simulation = match Simulation::new(&encounter, bundled_content(), settings) {
        Ok(simulation) => Arc::new(simulation),
        Err(problem) => return worker.publish(Err(problem)),
    };
    let studies = if depth == Depth::Review { Study::all(&encounter) } else { Vec::new() };
    let each_study = settings.fights.min(Study::FIGHTS);
    let total = settings.fights + each_study * studies.len() as u64;
    let publish = |report: &Report, review: &Review, done: u64| {
        let (encounter, simulation) = (Arc::clone(&encounter), Arc::clone(&simulation));
        worker.publish(Ok(Verdict {
            encounter,
            simulation,
            report: report.clone(),
            review: review.clone(),
            progress: done as f32 / total as f32,
        }));
    };
    let (mut run, mut review) = (simulation.start(), Review::default());
    while run.advance(&|| worker.is_wanted()) {
        publish(&run.report(), &review, run.done());
    }
    let mut report = run.report();
    publish(&report, &review, run.done());
    for (study, nth) in studies.into_iter().zip(1..).take_while(|_| worker.is_wanted()) {
        review.add(study, (&encounter, &simulation), bundled_content(), &mut report, &|| worker.is_wanted());
        publish(&report, &review, settings.fights + nth * each_study);
    }
}
