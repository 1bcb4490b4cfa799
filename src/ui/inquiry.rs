//! Keeps an answer in step with a question that takes time to answer.

use eframe::egui::{Context, Ui};

use super::job::{Job, Worker};
use super::theme::{self, icons, palette};
use super::widgets::{self, charts, chip};
use crate::advice::Watcher;
use crate::error::{Error, Result};
use crate::text::capitalised;

pub struct Inquiry<Q, T> {
    asked: Option<Q>,
    job: Option<Job<News<T>>>,
    answer: Option<T>,
    status: Status,
}

enum News<T> {
    SoFar(T, f32),
    Last(Result<T>),
}

#[derive(PartialEq)]
enum Status {
    Working(f32),
    Finished,
    Cancelled,
    Refused(Error),
}

impl<T: Clone> Watcher<T> for Worker<News<T>> {
    fn is_wanted(&self) -> bool {
        Worker::is_wanted(self)
    }

    fn see(&self, so_far: &T, progress: f32) {
        self.publish(News::SoFar(so_far.clone(), progress));
    }
}

impl<Q, T> Default for Inquiry<Q, T> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None, status: Status::Working(0.0) }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Clone + Send + 'static> Inquiry<Q, T> {
    /// Call on every frame. A new question drops the old answer, and `prepare` gives the work that answers it.
    pub fn follow<W>(&mut self, ctx: &Context, question: Q, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(Q, &dyn Watcher<T>) -> Result<T> + Send + 'static,
    {
        if self.asked.as_ref() != Some(&question) {
            let (work, asked) = (prepare(), Some(question.clone()));
            let job = Job::spawn(ctx, move |worker| worker.publish(News::Last(work(question, worker))));
            *self = Self { asked, job: Some(job), ..Self::default() };
        }
        match self.job.as_ref().and_then(Job::take) {
            Some(News::SoFar(answer, progress)) => {
                (self.answer, self.status) = (Some(answer), Status::Working(progress))
            }
            Some(News::Last(Ok(answer))) => (self.answer, self.status) = (Some(answer), Status::Finished),
            Some(News::Last(Err(problem))) => (self.answer, self.status) = (None, Status::Refused(problem)),
            None => {}
        }
    }

    /// As much of it as there is yet.
    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    pub fn is_finished(&self) -> bool {
        self.status == Status::Finished
    }

    /// Why there is no answer.
    pub fn refusal(&self) -> Option<&Error> {
        if let Status::Refused(problem) = &self.status { Some(problem) } else { None }
    }

    /// A bar with Cancel during the work, and afterwards `done` or what went wrong. Its height stays the same.
    pub fn status(&mut self, ui: &mut Ui, doing: &str, done: &str) {
        const HEIGHT: f32 = 24.0;
        match &self.status {
            &Status::Working(progress) => {
                let bar = |ui: &mut Ui| {
                    ui.label(theme::small(doing));
                    charts::meter(ui, ui.available_width(), progress.into(), palette(ui).accent_fill);
                };
                if widgets::split(ui, HEIGHT, bar, |ui| chip(ui, "Cancel", false).clicked()).1 {
                    (self.job, self.status) = (None, Status::Cancelled);
                }
            }
            Status::Finished => _ = widgets::split(ui, HEIGHT, |ui| widgets::clipped(ui, theme::small(done)), |_| {}),
            Status::Cancelled => {
                let note = |ui: &mut Ui| widgets::clipped(ui, theme::small(format!("{} Stopped early.", icons::INFO)));
                if widgets::split(ui, HEIGHT, note, |ui| chip(ui, "Start again", false).clicked()).1 {
                    self.asked = None;
                    ui.ctx().request_repaint();
                }
            }
            Status::Refused(problem) => widgets::problem(ui, &format!("{}.", capitalised(&problem.to_string()))),
        }
    }
}
