//! Every number that says how much something matters to the AI.

/// Declares the weights with their defaults, and a list of them for tuning.
macro_rules! weights {
    ($($(#[$meaning:meta])+ $name:ident = $default:literal,)+) => {
        /// Where a meaning names no unit, it is a point of damage to an ordinary enemy.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights {
            $($(#[$meaning])+ pub $name: f32,)+
        }

        impl Default for Weights {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        #[cfg(feature = "lab")]
        impl Weights {
            pub fn all_mut(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)+]
            }
        }
    };
}

weights! {
    /// The most that a point of damage is worth, on a foe that is very dangerous for the hit points that it has left.
    focus = 4.0,
    /// What the worth of harm or help is multiplied by, for a creature with whom the fight is won or lost.
    goal = 4.0,
    /// The rounds of its damage that dropping a creature now saves, over leaving it to someone else.
    dropping = 1.4,
    /// The share of the rounds that are left in which a hero who only dropped would have fought again.
    for_good = 1.0,
    /// The share of its worth that damage keeps when it only splashes, and so may not fall where it is needed.
    splash = 0.9,
    /// The share of its worth that damage keeps against one who is out of the fight for now, or will only get up again.
    can_wait = 0.5,
    /// The rounds of a caster's damage that a heavy blow at its concentration is worth.
    breaking_concentration = 0.5,
    /// The rounds of its damage that waking a sleeper costs.
    waking = 2.1,
    /// How much a point of healing that a creature can give in a round adds to its threat.
    healer = 0.69,
    /// The rounds of a dying hero's damage that each failed death save is worth to a monster that wants it dead.
    finishing = 0.8,
    /// The same under a fair game master, where it may at all.
    fair_finishing = 0.25,

    /// The least and the most that a hit point of one's own is worth, as the sides' damage compares.
    least_leverage = 0.48,
    /// See `least_leverage`.
    most_leverage = 2.1,
    /// The most times stronger that the enemy counts as. Against worse odds, playing for time gains nothing more.
    catching_up = 2.0,
    /// The share of the enemy's attention that someone behind the front gets, beside someone in it.
    sheltered = 0.3,
    /// How much of that shelter is lost against foes who all fly or shoot.
    shooting = 0.6,
    /// The power of how inviting a target a creature is that the attention which it draws grows by.
    picking_on = 0.7,
    /// The share of their damage that those who are next to a creature spend on it.
    at_hand = 0.7,
    /// How many times its share of attention a foe gets once it is hindered.
    ganging_up = 1.05,
    /// How many times longer than its hit points suggest a side lasts, with healing.
    staying_power = 1.3,
    /// The longest fight that anyone plans for, in rounds.
    horizon = 5.0,
    /// The share of rounds in which an action with limited uses stands in for the usual one.
    limited_share = 0.4,

    /// How much of a helpful status's worth on paper is real.
    boons = 0.85,
    /// How much of a harmful status's worth on paper is real.
    hindrances = 1.0,
    /// What the rounds count for in which a foe is set aside, while the others are beaten.
    setting_aside = 2.5,
    /// The share of the damage that a friend is spared which does not fall on another.
    guarding = 0.5,
    /// How much the blows that may break a caster's concentration count, and those that may drop it.
    slipping = 1.0,
    /// See `slipping`.
    falling = 0.82,
    /// The share of those blows that still come once its foes are hindered.
    hindered_attention = 0.6,
    /// How much more a spell that is going counts than one that could be cast in its place.
    keeping_a_spell = 1.2,
    /// How much of the worth on paper of summoned creatures is real.
    summons = 0.9,
    /// The same for the hit points of a form.
    another_body = 0.8,
    /// The share of a smite or the like that an attack is counted on for.
    smiting = 0.7,
    /// The share of its damage that a creature loses when it cannot go where it likes.
    hampered = 0.1,
    /// The share of the damage that it takes which a creature saves by immunity to a condition that its foes impose.
    immunity = 0.15,
    /// The rounds that a status lasts which some event may or may not end.
    uncertain_rounds = 2.5,
    /// How often in a round an event such as being hurt or approached sets a trigger off.
    now_and_then = 0.7,
    /// The share of a summoned creature's or a form's hit points that saves someone else's.
    borrowed_hp = 0.4,
    /// The share of the damage of those who cannot fly that pinning a flyer down frees.
    grounding = 0.84,

    /// The share of its worth that healing has for one who is still up, but will need it.
    healing = 0.85,
    /// What is left of that for one who could as well be healed a round later.
    early_healing = 0.7,
    /// The share of an enemy's blow that a cure must undo, for one who is still up, to keep half its worth.
    small_cure = 0.5,
    /// The share of its damage that a friend is counted on for, in the rounds that healing keeps it up.
    keeping_up = 0.35,
    /// The rounds that one who is raised is hoped to stay up for, however few its hit points.
    raised_rounds = 1.0,
    /// The rounds of its own damage that a healer would give just to have a friend back in the game.
    comradeship = 0.8,
    /// How much the blows that come before its turn count against raising someone.
    knocked_down_again = 1.3,
    /// The rounds of a dying friend's damage that keeping it alive is worth, once it has failed two saves.
    peril = 1.6,

    /// The price of a level 1 slot.
    slot = 1.6,
    /// The least that any slot costs, so that no spell is cast for next to nothing.
    least_slot = 1.0,
    /// The power of its level that a slot's price grows by.
    slot_growth = 1.05,
    /// The share of its slot's price that a daily casting has, since it can buy nothing else.
    free_casting = 0.85,
    /// The share of what a scarce slot could buy later in the fight that it costs to spend it on an action's spell.
    scarce_slot = 0.2,
    /// The same for a reaction or a bonus action.
    scarce_slot_aside = 0.3,
    /// The price of any other use that only a rest brings back.
    limited_use = 1.5,
    /// The most that prices rise once a fight is as good as won.
    comfort = 4.0,
    /// The least that they fall to when it looks lost.
    desperation = 0.15,
    /// The least that the price of a higher slot than a spell needs falls to.
    upcasting = 0.6,
    /// What a slot's price rises by for each level that it is far above its spell.
    far_above = 0.6,
    /// The share of its hit points that a side expects to lose when prices are as given.
    worry = 0.45,
    /// The share of the damage that is to come which the weakest of a side is feared to take.
    singled_out = 0.2,
    /// What prices rise by for each fight as large as this one that the day still holds.
    thrift = 1.6,
    /// The rounds of its own damage that a creature gives up with its reaction.
    reaction = 0.06,
    /// The share of its hit points that must be at stake before a creature turns a failed save into a success.
    sure_success = 0.08,
    /// The share of what a spell would have done that making its target spend its last such success is worth.
    draining = 0.3,

    /// How much an opportunity attack counts, beside any other damage.
    provoking = 1.0,
    /// The rounds of a foe's melee damage that an archer or a flyer pays for coming within its reach.
    exposure = 0.4,
    /// The share of what it will gain in melee for which a creature spends its action on getting there.
    closing = 0.9,
    /// The share of its worth that a ranged weapon has for one who is no worse in melee, and is in front or engaged.
    throwing = 0.75,
    /// The share of its worth that helping, grappling, dodging or readying has. Players seldom think of them.
    improvising = 0.45,
    /// What the worth of a breath or the like is multiplied by, since it cannot recharge until it is used.
    recharging = 1.3,
    /// How much less a foe appeals for each creature that is around it already, squared.
    crowding = 0.08,
    /// How much more the foe appeals that a creature last went for.
    habit = 1.1,
    /// The most by which a creature of strategy 1 misjudges a target. At strategy 10 there are no lapses.
    lapse = 0.6,
    /// The same for a move.
    move_lapse = 0.3,
}
