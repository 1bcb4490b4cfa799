//! Dice and tactics that do what a test says, and fail it when the fight asks for something else.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::core::ai::Ai;
use crate::core::fight::{Choice, Decision, Dice, MoveId, Offer, Purpose, Seat, Seats, Tactics, View, Window};

/// An action that does nothing, so that a creature without orders does not dodge.
pub const WAIT: &str = "Wait";
/// An area catches its mean, rounded, and a random pick is the first.
const MIDDLING_LUCK: u64 = 0x8000_8000;

#[derive(Default)]
pub struct LoadedDice {
    /// Sides, then face.
    pub rolls: VecDeque<(u32, u32)>,
    pub wins_coin_flips: Option<Seat>,
}

impl Dice for LoadedDice {
    fn roll(&mut self, roller: Seat, sides: u32, _: Purpose) -> u32 {
        let (scripted, face) = self.rolls.pop_front().unwrap_or_else(|| panic!("no d{sides} is left for {roller:?}"));
        assert_eq!(sides, scripted, "{roller:?} rolls another die than the script's");
        assert!((1..=sides).contains(&face), "a d{sides} cannot show {face}");
        face
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        MIDDLING_LUCK + u64::from(self.wins_coin_flips == Some(roller))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub name: &'static str,
    pub target: Seat,
    pub slot: Option<u8>,
    pub variant: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Use(Wish),
    Cannot(Wish),
    Aim(Wish),
    Decide(Decision),
    Dodge,
    AskTheAi,
}

#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub actor: Seat,
    pub window: Window,
    pub deed: Deed,
}

pub struct Script {
    pub ai: Ai,
    pub orders: RefCell<VecDeque<Order>>,
    /// Who has been asked what to do.
    pub asked: Cell<Seats>,
    /// Triggers that are taken or declined whatever the AI thinks.
    pub verdicts: Vec<(&'static str, bool)>,
}

impl Script {
    fn take(&self, is_due: impl Fn(&Order) -> bool) -> Option<Deed> {
        self.orders.borrow_mut().pop_front_if(|order| is_due(order)).map(|order| order.deed)
    }
}

impl Tactics for Script {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        self.asked.set(self.asked.get() | Seats::only(actor));
        while let Some(deed) = self.take(|order| (order.actor, order.window) == (actor, window)) {
            match deed {
                Deed::Use(wish) => {
                    return Some(Decision::Use(
                        legal(view, actor, window, wish).unwrap_or_else(|| panic!("illegal: {wish:?}")),
                    ));
                }
                Deed::Cannot(wish) => assert_eq!(legal(view, actor, window, wish), None, "should be illegal: {wish:?}"),
                Deed::Aim(wish) => panic!("nothing asked for {wish:?}"),
                Deed::Decide(decision) => return Some(decision),
                Deed::Dodge => return None,
                Deed::AskTheAi => return self.ai.choose(view, actor, window, dice),
            }
        }
        let wait = Wish { name: WAIT, target: actor, slot: None, variant: None };
        legal(view, actor, window, wait).filter(|_| window == Window::Turn).map(Decision::Use)
    }

    /// Without an order, it takes the first option on the first standing target.
    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, _: &mut impl Dice) -> Option<Choice> {
        let reach = |what: MoveId| view.targets(actor, &view.plan[what]) & among;
        let Some(Deed::Aim(wish)) = self.take(|order| order.actor == actor && matches!(order.deed, Deed::Aim(_)))
        else {
            let on_first = |&what| Some(Choice::new(what, (reach(what) & view.state.field.up).first()?));
            return options.iter().find_map(on_first);
        };
        let what =
            options.iter().find(|&&id| view.plan[view.plan[id].name] == wish.name && reach(id).contains(wish.target));
        Some(Choice::new(*what.unwrap_or_else(|| panic!("not on offer: {wish:?}")), wish.target))
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        let name = &view.plan[offer.what.name];
        let verdict = self.verdicts.iter().rfind(|(trigger, _)| trigger == name);
        verdict.map_or_else(|| self.ai.accept(view, offer), |&(_, taken)| taken)
    }
}

/// What a status grants comes first, so that a spell is used again rather than cast again.
fn legal(view: View, actor: Seat, window: Window, wish: Wish) -> Option<Choice> {
    let plan = view.plan;
    let (what, _) = view.legal_moves(actor, window).find(|(what, targets)| {
        plan[what.name] == wish.name
            && what.variant.map(|name| plan[name].as_str()) == wish.variant
            && wish.slot.is_none_or(|slot| what.spell_level == Some(slot))
            && targets.contains(wish.target)
    })?;
    Some(Choice::new(what.id, wish.target))
}
