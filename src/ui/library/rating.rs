//! The estimated challenge rating beside a monster that is being made.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::advice::{Estimate, Rater, Watcher};
use crate::core::model::Creature;
use crate::text::capitalised;
use crate::text::rating::{headline, likeness};
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

const NO_ESTIMATE: &str = "No estimate of its CR";

#[derive(Default)]
pub struct Rating {
    rater: Arc<Rater>,
    inquiry: Inquiry<Arc<Creature>, Estimate>,
}

impl Rating {
    /// Stops the work, while nothing shows it.
    pub fn forget(&mut self) {
        self.inquiry = Inquiry::default();
    }

    /// Its height stays the same while the estimate comes and goes.
    pub fn show(&mut self, ui: &mut Ui, monster: &Arc<Creature>, is_sound: bool) {
        if is_sound {
            self.inquiry.follow(ui.ctx(), Arc::clone(monster), || {
                let rater = Arc::clone(&self.rater);
                move |monster: Arc<Creature>, watcher: &dyn Watcher<Estimate>| rater.rate(&monster, watcher)
            });
        } else {
            self.forget();
        }
        let estimate = self.inquiry.answer().filter(|_| self.inquiry.is_finished());
        let (figure, reason) = match (estimate, self.inquiry.refusal()) {
            (Some(estimate), _) => (theme::strong(headline(estimate)).color(palette(ui).accent), likeness(estimate)),
            (_, Some(problem)) => (theme::dim(NO_ESTIMATE), capitalised(&problem.to_string())),
            _ if is_sound => (theme::dim("Estimating its CR…"), "It is fighting stock parties.".to_owned()),
            _ => (theme::dim(NO_ESTIMATE), "Mend what is marked in red first.".to_owned()),
        };
        widgets::card(ui, palette(ui).card, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::clipped(ui, figure);
            widgets::clipped(ui, theme::small(reason));
        });
    }
}
