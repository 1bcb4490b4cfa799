//! The panel that says how dangerous the encounter is.

use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, Frame, Label, Panel, Rect, RichText, Sense, Ui, vec2};

use crate::core::fight::Unplayable;
use crate::core::model::{DamageMode, Density, Encounter, Side, Word};
use crate::core::sim::{Report, Settings, Unplayed};
use crate::text::{capitalised, counted, figures, verdict};
use crate::ui::command::{Command, Commands, Edit, Screen, Topic};
use crate::ui::judge::{Judge, Verdict};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, card, charts, chip, figure_row};
use crate::ui::{glossary, players};

const SECONDS_TO_FADE: f32 = 0.4;
/// A goal that is lost more often than this is as much a part of the verdict as the danger is.
const NOTABLE_RISK: f64 = 0.1;

pub fn show(ui: &mut Ui, encounter: &Encounter, judge: &Judge, settings: Settings, commands: &mut Commands) {
    let is_low = theme::is_low(ui.ctx());
    Panel::bottom("verdict controls").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(4.0);
        if !is_low {
            options(ui, encounter, settings, commands);
        }
        progress(ui, judge, commands);
        let (icon, label, topic) = match encounter.side(Side::Monsters).next() {
            Some(_) => (icons::SCALES, "Balance this fight…", Topic::Balance),
            None => (icons::MAGIC_WAND, "Build me a fight…", Topic::Build),
        };
        if ui.vertical_centered_justified(|ui| widgets::button(ui, icon, label)).inner.clicked() {
            commands.push(Command::Advise(topic));
        }
        widgets::columns(ui, &[1.0, 1.05], |ui, column| {
            if column == 0 {
                let watch = |ui: &mut Ui| widgets::button_if(ui, judge.verdict().is_some(), icons::FILM_STRIP, "Watch");
                commands.extend(ui.vertical_centered_justified(watch).inner.clicked().then_some(Command::Watch));
            } else if widgets::primary(ui, "Full report", ui.available_width()).clicked() {
                commands.push(Command::Show(Screen::Report));
            }
        });
    });
    ui.label(theme::caption("Verdict"));
    widgets::scrolling(ui, "verdict", |ui| match &judge.latest {
        Some(Ok(verdict)) => {
            // It fades, so that a quick answer does not make the figures blink.
            let age = ui.ctx().animate_bool_with_time(ui.make_persistent_id("age"), judge.is_behind, SECONDS_TO_FADE);
            ui.multiply_opacity(1.0 - 0.6 * age);
            // Whatever changes its height comes last, so that nothing moves as the figures sharpen.
            headline(ui, verdict);
            card(ui, palette(ui).card, |ui| players::rows(ui, encounter.players, judge, commands));
            losses(ui, verdict);
            key_figures(ui, &verdict.report);
            remarks(ui, verdict);
            if is_low {
                options(ui, encounter, settings, commands);
            }
        }
        Some(Err(Unplayable::EmptySide(side))) => {
            widgets::empty_state(ui, icons::SWORD, &format!("Add {side} from the list to get a verdict."))
        }
        Some(Err(problem)) => widgets::problem(ui, &capitalised(&problem.to_string())),
        None => {}
    });
}

fn options(ui: &mut Ui, encounter: &Encounter, settings: Settings, commands: &mut Commands) {
    widgets::chip_row(ui, |ui| {
        let is_rolled = settings.damage == DamageMode::Rolled;
        if chip(ui, "Roll damage", is_rolled).tip("Roll damage dice, in place of taking their average.").clicked() {
            commands.push(Command::Run(Settings {
                damage: if is_rolled { DamageMode::Average } else { DamageMode::Rolled },
                ..settings
            }));
        }
        let spacing =
            chip(ui, &format!("{} spacing {}", capitalised(encounter.density.name()), icons::CARET_DOWN), false)
                .accessible_name("Spacing")
                .tip("How far apart creatures stand, and so how many an area catches.");
        widgets::menu(&spacing, |ui| {
            for (density, feet) in [(Density::Loose, "50"), (Density::Normal, "25"), (Density::Dense, "12½")] {
                if widgets::menu_item(ui, "", &format!("{}: {feet} feet between lines", capitalised(density.name()))) {
                    commands.push(Edit::Density(density).into());
                }
            }
        });
    });
}

/// A bar with Cancel while fights are being played, and their number afterwards.
pub fn progress(ui: &mut Ui, judge: &Judge, commands: &mut Commands) {
    let Some(verdict) = judge.verdict() else { return };
    let played = |ui: &mut Ui| {
        ui.label(theme::small(counted(verdict.report.fights, "fight")));
        if judge.is_running() {
            charts::meter(ui, ui.available_width(), verdict.progress.into(), palette(ui).accent_fill);
        }
    };
    widgets::split(ui, 24.0, played, |ui| {
        if judge.is_running() && widgets::icon_button(ui, icons::X, "Cancel").clicked() {
            commands.push(Command::CancelRun);
        }
    });
}

fn headline(ui: &mut Ui, Verdict { encounter, report, .. }: &Verdict) {
    let colours = palette(ui);
    let size = (ui.available_width() / 10.0).min(24.0);
    ui.label(
        RichText::new(verdict::headline(report))
            .font(theme::display(size))
            .color(colours.difficulty(report.difficulty.level)),
    )
    .tip(glossary::DIFFICULTY);
    scale(ui, report);
    because(ui, report);
    if encounter.clock.within.is_some() || encounter.side(Side::Heroes).any(|group| group.staging.is_goal) {
        let colour = if report.goal_failed_rate > NOTABLE_RISK { colours.bad } else { colours.dim };
        let risk = format!("{} The goal is lost in {}", icons::FLAG, figures::percent(report.goal_failed_rate));
        widgets::clipped(ui, theme::strong(risk).color(colour)).tip(glossary::LOSSES);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(theme::figure(verdict::win_chance(report), 40.0)).tip(glossary::HEROES_WIN);
        ui.label(theme::dim(format!("the heroes win ({})", figures::margin(report.margin())))).tip(glossary::MARGIN);
    });
}

/// It takes as many lines as the longest reason would.
fn because(ui: &mut Ui, report: &Report) {
    let (font, width) = (FontId::proportional(theme::SMALL), ui.available_width());
    let lay_out =
        |text: String| ui.painter().layout_job(LayoutJob::simple(text, font.clone(), palette(ui).text, width));
    let longest = lay_out("because the party keeps 84.9% of its hit points, where Insignificant needs 85%".to_owned());
    let reason = lay_out(verdict::because(report));
    ui.vertical(|ui| {
        ui.set_min_height(longest.size().y);
        ui.label(reason).tip(glossary::DIFFICULTY);
    });
}

/// With a goal there are several ways to lose.
fn losses(ui: &mut Ui, Verdict { encounter, report, .. }: &Verdict) {
    let wards = Vec::from_iter(encounter.side(Side::Heroes).filter(|group| group.staging.is_goal));
    let ward = if let [only] = wards[..] { only.creature.name() } else { "A ward" };
    let causes = [
        encounter.clock.within.map(|_| ("Time runs out".to_owned(), report.out_of_time_rate())),
        (!wards.is_empty()).then(|| (format!("{ward} dies"), report.protected_died_rate)),
    ];
    if causes.iter().any(Option::is_some) {
        card(ui, palette(ui).card, |ui| {
            for (cause, rate) in causes.into_iter().flatten().chain([("The party falls".to_owned(), report.tpk_rate)]) {
                figure_row(ui, &cause, &figures::percent(rate)).tip(glossary::LOSSES);
            }
        });
    }
}

fn key_figures(ui: &mut Ui, report: &Report) {
    card(ui, palette(ui).card, |ui| {
        figure_row(ui, "Someone dies", &figures::percent(report.any_death_rate)).tip(glossary::SOMEONE_DIES);
        figure_row(ui, "Someone drops", &figures::percent(report.any_down_rate)).tip(glossary::SOMEONE_DROPS);
        figure_row(ui, "Party HP left", &figures::percent(report.party_hp_left)).tip(glossary::HP_LEFT);
        figure_row(ui, "Rounds", &format!("{:.1}", report.rounds.mean)).tip(glossary::ROUNDS);
        let xp = report.xp;
        figure_row(ui, "By XP, 2014", &capitalised(xp.label_2014.name())).tip(format!(
            "{}\n{} XP, adjusted for their number.",
            glossary::BY_XP,
            figures::grouped(xp.adjusted_2014)
        ));
        figure_row(ui, "By XP, 2024", &capitalised(xp.label_2024.name())).tip(format!(
            "{}\n{} XP.",
            glossary::BY_XP,
            figures::grouped(xp.total)
        ));
    });
}

fn remarks(ui: &mut Ui, Verdict { report, review, .. }: &Verdict) {
    ui.add(Label::new(verdict::remarks(report, review).join("\n")).wrap());
    if let lessons @ [first, more @ ..] = verdict::lessons(report).as_slice() {
        let more = if more.is_empty() { "" } else { " The report has more." };
        ui.add(Label::new(theme::small(format!("{} {first}{more}", icons::BRAIN))).wrap()).tip(format!(
            "{}\n{}",
            glossary::REHEARSAL,
            lessons.join("\n")
        ));
    }
    caveat(ui, icons::WARNING, &report.not_simulated, "not simulated");
    caveat(ui, icons::INFO, &report.approximated, "approximated");
}

fn scale(ui: &mut Ui, report: &Report) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let (colours, step) = (palette(ui), (rect.width() + 3.0) / 10.0);
    for level in 1..=10 {
        let colour = if level <= report.difficulty.level { colours.difficulty(level) } else { colours.rule };
        ui.painter().rect_filled(
            Rect::from_min_size(rect.min + vec2(step * f32::from(level - 1), 0.0), vec2(step - 3.0, 8.0)),
            2,
            colour,
        );
    }
    response.tip(format!("Difficulty {} of 10", report.difficulty.level));
}

fn caveat(ui: &mut Ui, icon: &str, abilities: &[Unplayed], how: &str) {
    let subject = match abilities.len() {
        0 => return,
        1 => "1 ability is".to_owned(),
        count => format!("{count} abilities are"),
    };
    let names = abilities.iter().take(20).map(|it| format!("{} ({})", it.ability, it.creature));
    ui.label(theme::small(format!("{icon} {subject} {how}."))).tip(names.collect::<Vec<_>>().join("\n"));
}
