//! Where a replay stands, and the controls that move it.

use eframe::egui::{Context, Key, Modifiers, Slider, Ui};

use crate::ui::theme::{self, CONTROL_HEIGHT, icons};
use crate::ui::widgets::{self, focus, tool_button};

const SECONDS_A_STEP: f64 = 1.6;
const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

pub struct Player {
    pub step: usize,
    pub is_playing: bool,
    last: usize,
    /// Its place in [`SPEEDS`].
    speed: usize,
    /// When the step was first shown while playing.
    since: Option<f64>,
}

impl Player {
    pub fn new(steps: usize) -> Self {
        Self { step: 0, is_playing: true, last: steps.saturating_sub(1), speed: 1, since: None }
    }

    /// Pauses there.
    pub fn go_to(&mut self, step: usize) {
        (self.step, self.is_playing) = (step.min(self.last), false);
    }

    fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.step == self.last {
            self.step = 0;
        }
    }

    /// Follows the keys and the clock. It asks for another frame only when the next step is due.
    pub fn advance(&mut self, ctx: &Context) {
        if focus::is_free(ctx) {
            self.follow_keys(ctx);
        }
        let (now, length) = (ctx.input(|input| input.time), SECONDS_A_STEP / SPEEDS[self.speed]);
        if self.is_playing && self.since.take_if(|since| now - *since >= length).is_some() {
            self.step = self.last.min(self.step + 1);
        }
        self.is_playing &= self.step < self.last;
        self.since = self.is_playing.then(|| self.since.unwrap_or(now));
        self.since.into_iter().for_each(|since| ctx.request_repaint_after_secs((since + length - now) as f32));
    }

    fn follow_keys(&mut self, ctx: &Context) {
        let keys = [Key::Space, Key::ArrowLeft, Key::ArrowRight, Key::Home, Key::End, Key::Plus, Key::Minus];
        for key in keys.into_iter().filter(|&key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key))) {
            match key {
                Key::Space => self.toggle(),
                Key::ArrowLeft => self.go_to(self.step.saturating_sub(1)),
                Key::ArrowRight => self.go_to(self.step + 1),
                Key::Home => self.go_to(0),
                Key::End => self.go_to(self.last),
                Key::Plus => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                _ => self.speed = self.speed.saturating_sub(1),
            }
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, rounds: &str) {
        ui.add_space(theme::GAP);
        let mut speed = self.speed;
        let pace = |ui: &mut Ui| {
            let label = |speed: usize| format!("{}×", SPEEDS[speed]);
            let opener = widgets::chip(ui, &format!("{} {}", label(speed), icons::CARET_DOWN), false);
            widgets::menu(&opener.accessible_name("Speed"), |ui| {
                speed = (0..SPEEDS.len()).filter(|&it| widgets::menu_item(ui, "", &label(it))).last().unwrap_or(speed);
            });
            ui.label(theme::dim(rounds));
        };
        widgets::split(ui, CONTROL_HEIGHT, |ui| self.transport(ui), pace);
        self.speed = speed;
    }

    fn transport(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if tool_button(ui, self.step > 0, icons::SKIP_BACK, "Step back").clicked() {
            self.go_to(self.step - 1);
        }
        let (icon, verb) = if self.is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        if tool_button(ui, true, icon, verb).clicked() {
            self.toggle();
        }
        if tool_button(ui, self.step < self.last, icons::SKIP_FORWARD, "Step on").clicked() {
            self.go_to(self.step + 1);
        }
        let mut step = self.step;
        ui.spacing_mut().slider_width = (ui.available_width() - theme::WIDE_GAP).max(0.0);
        if ui.add(Slider::new(&mut step, 0..=self.last).show_value(false)).accessible_name("Moment").changed() {
            self.go_to(step);
        }
    }
}
