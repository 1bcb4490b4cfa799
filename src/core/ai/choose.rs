//! Decides what to do with an action, a bonus action or a legendary action.

use super::Ai;
use super::menu::Kind;
use super::target::{Pick, Survey};
use crate::core::fight::{Decision, Economy, MoveId, Scene, Seat, Seats, View, Window};
use crate::core::model::{Condition, Tag, Word};
use crate::core::rules::d20;

/// Lifts a move whose rule of thumb holds above everything that is merely weighed.
const BY_RULE: f32 = 1e6;

/// A higher slot is looked at only if the lowest comes to this share of the best so far.
const WORTH_UPCASTING: f32 = 0.75;

/// The best use of one kind of action, and the best that leaves room for a spell of the other kind.
#[derive(Default)]
struct Shortlist {
    best: Option<Pick>,
    modest: Option<Pick>,
}

fn value(pick: Option<Pick>) -> f32 {
    pick.map_or(0.0, |pick| pick.value)
}

impl Ai {
    /// Whether there is plainly nothing left to decide this turn.
    pub(super) fn is_done(&self, view: View, actor: Seat) -> bool {
        let (turn, menu) = (&view.state.field.turn, &self.menus[view.state[actor].profile.index()]);
        turn.actions == 0
            && (!turn.bonus || menu.dishes[Economy::Bonus.index()].is_empty())
            && menu.dishes[Economy::Free.index()].is_empty()
            && view.state.held_by(actor).iter().all(|held| view.plan[held.status].kit.actions.is_empty())
    }
}

impl Survey<'_> {
    pub fn decide(&self, window: Window) -> Option<Decision> {
        let only = |economy| self.shortlist(economy).best.map(|pick| Decision::Use(pick.choice));
        match window {
            Window::Turn => self.take_turn().or_else(|| only(Economy::Free)),
            Window::Legendary => only(Economy::Legendary),
            Window::Lair => only(Economy::Lair),
        }
    }

    fn take_turn(&self) -> Option<Decision> {
        let (action, bonus) = (self.shortlist(Economy::Action), self.shortlist(Economy::Bonus));
        let bonus_first = bonus.best.is_some_and(|best| self.goes_first(best, &action, &bonus));
        let other = || self.instead_of_acting(action.best);
        let use_of = |pick: Option<Pick>| pick.map(|pick| Decision::Use(pick.choice));
        if bonus_first { use_of(bonus.best) } else { other().or(use_of(action.best)).or(use_of(bonus.best)) }
    }

    /// Whether the bonus action should come before the action.
    fn goes_first(&self, best: Pick, action: &Shortlist, bonus: &Shortlist) -> bool {
        let plan = self.view.plan;
        let Some(main) = action.best else { return best.value >= BY_RULE };
        let (first, second) = (&plan[best.choice.what], &plan[main.choice.what]);
        if first.spell_level.is_some() && second.spell_level.is_some_and(|level| level > 0) {
            return best.value + value(action.modest) > main.value + value(bonus.modest);
        }
        if first.needs_concentration && second.needs_concentration {
            return best.value > main.value;
        }
        let note = &self.ai.notes[best.choice.what.index()];
        // A druid casts first, and then turns into a bear.
        let would_end_casting = note.changes_form && second.spell_level.is_some();
        best.value >= BY_RULE || note.kind == Kind::Cure || note.typical_damage == 0.0 && !would_end_casting
    }

    /// Breaking free or closing in, if that is worth more than the best action.
    fn instead_of_acting(&self, best: Option<Pick>) -> Option<Decision> {
        let (view, menu, to_beat) = (self.view, self.menu(), value(best));
        if !view.has_time_for(self.actor, Economy::Action) {
            return None;
        }
        if let Some(grip) = view.grip_on(self.actor) {
            let chance = d20::success_chance(
                view.profile(self.actor).bonus_to_escape(&view.plan[grip.status]),
                view.plan[grip.status].escape_dc,
            );
            let burden = if self.me.has(Condition::Restrained) { 0.6 * self.threat(self.actor) } else { 1e-6 };
            if chance * burden * (self.rounds_left() - 1.0).max(0.1) > to_beat {
                return Some(Decision::Escape);
            }
        }
        let is_feeble = |pick: Pick| {
            0.4 * menu.melee_damage > pick.value.max(self.ai.notes[pick.choice.what.index()].typical_damage)
        };
        let wants_melee = self.me.engaged.is_empty() && best.map_or(menu.can_harm, is_feeble);
        let none_in_reach = || {
            (view.melee_reach(self.actor, view.stride(self.actor, Economy::Action)) & view.state.field.up).is_empty()
        };
        (wants_melee && none_in_reach() && view.can_close_in(self.actor)).then_some(Decision::Close)
    }

    fn shortlist(&self, economy: Economy) -> Shortlist {
        let (view, mut list) = (self.view, Shortlist::default());
        let is_bare = self.menu().dishes[economy.index()].is_empty() && view.state.held_by(self.actor).is_empty();
        if is_bare || !view.has_time_for(self.actor, economy) {
            return list;
        }
        for dish in &self.menu().dishes[economy.index()] {
            let mut affordable = dish.ladder.iter().filter(|&&id| view.can_afford(self.actor, &view.plan[id]));
            if let Some(&lowest) = affordable.next() {
                let is_promising =
                    self.consider(lowest, &mut list).is_some_and(|worth| worth > WORTH_UPCASTING * value(list.best));
                if dish.scales
                    && is_promising
                    && let Some(&highest) = affordable.next_back()
                {
                    self.consider(highest, &mut list);
                }
            }
        }
        for held in view.state.held_by(self.actor) {
            for ladder in
                view.plan[held.status].kit.actions.iter().filter(|ladder| view.plan[ladder[0]].economy == economy)
            {
                if let Some(&id) = ladder.iter().find(|&&id| view.can_afford(self.actor, &view.plan[id])) {
                    self.consider(id, &mut list);
                }
            }
        }
        list
    }

    /// Returns the move's worth before its price, if it can be used.
    fn consider(&self, id: MoveId, list: &mut Shortlist) -> Option<f32> {
        let (view, what) = (self.view, &self.view.plan[id]);
        let scene = Scene::of(self.actor, None);
        if !view.all_hold(&what.requires, &scene) || what.rule.as_ref().is_some_and(|rule| !view.all_hold(rule, &scene))
        {
            return None;
        }
        if self.is_outclassed(id) {
            return None;
        }
        let mut pick = self.pick(id, Seats::ALL)?;
        let worth = pick.value;
        // A careless player misjudges its spells and powers too, though not its own weapons.
        let carelessness = if what.tags.contains(Tag::Weapon) { 0.0 } else { 0.04 * f32::from(10 - self.strategy) };
        let lapse = 1.0 + carelessness * (self.whim(what.name.index() + 128) - 0.5);
        pick.value =
            if what.rule.is_some() { BY_RULE + pick.value.max(0.0) } else { pick.value * lapse - self.price(id) };
        if pick.value > value(list.best) {
            list.best = Some(pick);
        }
        let is_modest = what.spell_level.is_none_or(|level| level == 0 && what.economy == Economy::Action);
        if is_modest && pick.value > value(list.modest) {
            list.modest = Some(pick);
        }
        Some(worth)
    }

    /// A spell that lasts is not worth a look while a better one holds its place.
    fn is_outclassed(&self, id: MoveId) -> bool {
        let Some(held) = self.me.concentrating_on.filter(|_| self.view.plan[id].needs_concentration) else {
            return false;
        };
        self.ai.notes[id.index()].staying_power() <= 1.5 * self.ai.notes[held.index()].staying_power()
    }

    /// Its resources, and the spell that it would displace.
    pub fn price(&self, id: MoveId) -> f32 {
        let displaced = self.me.concentrating_on.filter(|_| self.view.plan[id].needs_concentration);
        let displaced = displaced.map_or(0.0, |held| {
            let note = &self.ai.notes[held.index()];
            note.price + 1.5 * note.staying_power() * self.rounds_left()
        });
        self.ai.notes[id.index()].price + displaced
    }
}
