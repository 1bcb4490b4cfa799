//! Ready patterns for abilities that answer an event.

use eframe::egui::Ui;

use super::kit::{change, damage, extra_damage, trigger};
use super::templates::over_an_area;
use crate::core::model::{
    Ability, Area, Check, Cost, DamageType, Effect, Fact, Fidelity, Modifier, Occasion, Quality, Save, Score, Set, Tag,
    Target, Use, Who,
};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button, menu, menu_option};

pub struct Pattern {
    pub label: &'static str,
    example: &'static str,
    pub ability: Ability,
}

pub fn patterns() -> Vec<Pattern> {
    let pattern = |label, example, name: &str, ability| Pattern {
        label,
        example,
        ability: Ability { name: name.into(), ..ability },
    };
    let burst = |on, of, amount, kind| {
        let save = Save { half: true, ..Save::new(of, 13.into(), vec![damage(amount, kind)]) };
        over_an_area(trigger(on, vec![Effect::Save(save)]), Area::Emanation(10))
    };
    let on_itself = |on, fact, effect| Ability {
        requires: vec![Check::Is(Fact::AboveZero), fact],
        target: Target { who: Who::Me, ..Target::default() },
        ..trigger(on, vec![effect])
    };
    let spikes = Ability {
        requires: vec![Check::Tags(Set::of([Tag::Melee, Tag::Attack]))],
        fidelity: Fidelity::Approximate,
        note: "Attackers with long reach are hurt too.".to_owned(),
        ..trigger(Occasion::Incoming, vec![damage("1d10", DamageType::Piercing)])
    };
    let fury = change(Modifier::Is(Quality::AttacksWithAdvantage), Vec::new());
    let fury = Ability {
        cost: vec![Cost::PerRest(1.into())],
        when: Some(Vec::new()),
        ..on_itself(Occasion::Damaged, Check::Is(Fact::Bloodied), fury)
    };
    let riposte = Ability {
        cost: vec![Cost::Reaction],
        requires: vec![Check::Is(Fact::EngagedWithTarget)],
        ..trigger(Occasion::Damaged, vec![Effect::Use(Use { melee: true, ..Use::new(Vec::new(), 1.into()) })])
    };
    let extra = Ability { cost: vec![Cost::OncePerTurn], ..trigger(Occasion::Hit, vec![extra_damage()]) };
    let parry =
        Ability { cost: vec![Cost::Reaction], ..trigger(Occasion::WouldBeHit, vec![Effect::Adjust((-2).into())]) };
    let edge = Ability {
        requires: vec![Check::Is(Fact::TargetBloodied)],
        ..trigger(Occasion::Attack, vec![Effect::Advantage])
    };
    let aura = burst(Occasion::TurnStart, Score::Con, "2d6", DamageType::Necrotic);
    let death = burst(Occasion::Dropped, Score::Dex, "4d6", DamageType::Fire);
    let mending = on_itself(Occasion::TurnStart, Check::HpBelow(1.0), Effect::Heal(10.into()));
    vec![
        pattern("Extra damage once a turn", "One hit a turn deals more, as a sneak attack does.", "Cruel Blow", extra),
        pattern("An aura", "Harms the enemies nearby at the start of each turn.", "Aura", aura),
        pattern("When hit", "Whoever lands a melee hit takes damage.", "Spikes", spikes),
        pattern("On dropping", "Bursts on falling to 0 hit points.", "Last Gasp", death),
        pattern("When bloodied", "Fights harder at half hit points.", "Fury", fury),
        pattern("Healing every turn", "Regains hit points at the start of each turn.", "Mending", mending),
        pattern("Advantage on attacks", "Has advantage against some targets.", "Scent of Blood", edge),
        pattern("A parry", "A reaction turns a near hit into a miss.", "Parry", parry),
        pattern("A counterattack", "A reaction answers a wound with an attack.", "Riposte", riposte),
    ]
}

/// The patterns in a menu. Returns the one that was picked.
pub fn menu_of_patterns(ui: &mut Ui) -> Option<Ability> {
    let mut picked = None;
    menu(&button(ui, icons::PLUS, "Trigger").accessible_name("Add a trigger"), |ui| {
        picked = patterns().into_iter().filter(|it| menu_option(ui, it.label, it.example, false)).last();
    });
    picked.map(|pattern| pattern.ability)
}

/// The patterns in a list. Returns the one that was picked.
pub fn list_of_patterns(ui: &mut Ui) -> Option<Ability> {
    let mut picked = None;
    for Pattern { label, example, ability } in patterns() {
        let words = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                widgets::clipped(ui, theme::strong(label));
                widgets::clipped(ui, theme::small(example));
            });
        };
        let add = |ui: &mut Ui| button(ui, icons::PLUS, "Add").accessible_name(format!("Add {}", label.to_lowercase()));
        if widgets::split(ui, 36.0, words, add).1.clicked() {
            picked = Some(ability);
        }
    }
    picked
}
