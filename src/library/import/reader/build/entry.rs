//! Finds out what kind of thing an entry is, and reads its sentences as that.

use super::context::Context;
use super::leftovers::{Verdict, sets_a_condition};
use super::menu::Menu;
use super::outcome::{Outcome, Setting};
use super::reading::Reading;
use super::{attack, casts, routine, traits};
use crate::core::model::{Cost, Section};
use crate::library::import::reader::grammar::harmless;
use crate::library::import::reader::grammar::sentence::{self, tells};
use crate::library::import::reader::grammar::tree::{Clause, Node, Subject};
use crate::library::import::reader::passage::Passage;
use crate::library::import::reader::words::{Words, phrase};

/// Entries are read in this order, since later ones can name earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Attacks,
    OtherActions,
    Routines,
    TheRest,
}

pub fn stage(passage: &Passage) -> Stage {
    let opens_routine =
        passage.words().start_with(phrase!("ME [can] (make|use|attack)")) && !passage.text.contains("following");
    match passage.section() {
        _ if attack::is_attack(passage.words()) => Stage::Attacks,
        Section::Actions | Section::BonusActions if passage.is_multiattack() => Stage::TheRest,
        Section::Actions | Section::BonusActions if opens_routine => Stage::Routines,
        Section::Actions | Section::BonusActions => Stage::OtherActions,
        _ => Stage::TheRest,
    }
}

pub fn read<'p>(passage: &'p Passage, context: Context) -> Reading<'p> {
    let (mut reading, words) = (Reading::of(passage), passage.words());
    let is_background = harmless::is_mere_background(words) && !words.sentences().any(traits::is_known);
    if is_background
        || harmless::is_mere_disguise(words)
        || harmless::is_only_for_afterwards(words)
        || passage.title.name.eq_ignore_ascii_case("regional effects")
    {
        reading.has_harmless_words = true;
    } else if let Some(menu) = Menu::of(&passage.text, words).filter(|_| setting(passage) == Setting::Action) {
        if menu.is_a_free_choice() {
            menu.options.iter().for_each(|option| read_option(option.words, &mut reading, context));
        } else if menu.roll_for_one(&mut reading, context, read_into).is_none() {
            reading.refuse(words.span());
        }
    } else {
        read_whole(words, &mut reading, context);
    }
    reading
}

fn setting(passage: &Passage) -> Setting {
    match passage.section() {
        Section::Traits | Section::Reactions => Setting::Trait,
        _ => Setting::Action,
    }
}

/// Options have no names of their own, so that they share the entry's recharge or uses.
fn read_option(words: Words, reading: &mut Reading, context: Context) {
    let mut option = Reading::of(reading.passage);
    read_whole(words, &mut option, context);
    if option.is_played() {
        reading.pieces.extend(option.pieces);
        reading.gaps.absorb(option.gaps);
    } else {
        reading.gaps.leave_out(words.span());
    }
}

fn read_whole(words: Words, reading: &mut Reading, context: Context) {
    let passage = reading.passage;
    let is_action = setting(passage) == Setting::Action;
    // A spell that is on no list has its own terms. One that is on a list is cast as the list says.
    let has_own_terms = words.mention(phrase!("component|spellcasting ability"));
    let is_read = attack::read(words, reading, context).is_some()
        || traits::read_whole(words, reading).is_some()
        || has_own_terms && casts::read(words, reading, context).is_some()
        || is_action && attack::read_with_rider(words, reading, context).is_some()
        || is_action
            && (passage.is_multiattack() || !words.mention(phrase!("dc")))
            && routine::read(words, reading, context).is_some()
        || casts::read(words, reading, context).is_some();
    if !is_read {
        read_into(words, Outcome::new(&passage.title.name, setting(passage)), reading, context).finish(reading);
    }
}

/// Returns the last piece unfinished.
fn read_into(words: Words, mut outcome: Outcome, reading: &mut Reading, context: Context) -> Outcome {
    let is_trait = outcome.setting == Setting::Trait;
    let mut condition = None;
    for words in words.sentences() {
        if traits::read(words, reading, context) {
            continue;
        }
        let nodes = sentence::parse(words, context.names);
        if is_trait && !outcome.is_empty() && stands_apart(&nodes, &outcome) {
            let fresh = Outcome::new(&outcome.name, Setting::Trait);
            std::mem::replace(&mut outcome, fresh).finish(reading);
        }
        let says_nothing = nodes.iter().all(|node| !tells(&node.clause)) && outcome.is_empty();
        let is_harmless = says_nothing && harmless::is_harmless(words);
        reading.has_harmless_words |= is_harmless;
        let is_lore = says_nothing && harmless::is_lore(words) && !leads_up(&nodes, words) && !stops_it(words);
        if (is_harmless && !leads_up(&nodes, words) || is_lore) && outcome.is_standing() {
            let is_scene = matches!(nodes.as_slice(), [Node { clause: Clause::Scene(_), .. }]);
            match (is_scene, is_harmless) {
                (true, _) if !reading.is_played() => {}
                (false, false) => reading.lore.push(words.span()),
                _ => reading.gaps.pass_over(words),
            }
            continue;
        }
        match outcome.read(words, &nodes, context) {
            Verdict::Refused(span) => reading.refuse(span),
            Verdict::Harmless => reading.has_harmless_words = true,
            // Scenery is harmless only beside something that is played, or known to be harmless.
            Verdict::Read if says_nothing && !is_harmless && !is_lore => reading.scenery.push(words.span()),
            Verdict::LeftOut if is_trait && outcome.is_empty() && !reading.is_played() && frames_the_rest(words) => {
                condition.get_or_insert(words.span());
            }
            // What is left of "if it takes fire damage, this trait…" would be played without it.
            Verdict::LeftOut
                if is_trait && (stops_it(words) || words.mention(phrase!("this trait|this ability|only|instead"))) =>
            {
                reading.refuse(words.span())
            }
            Verdict::Read | Verdict::LeftOut => {}
        }
    }
    if let Some(span) = condition.filter(|_| !outcome.is_empty() || reading.is_played()) {
        reading.refuse(span);
    }
    outcome
}

/// Whether a sentence says when or where something that follows it happens.
fn leads_up(nodes: &[Node], words: Words) -> bool {
    let has_moment = |node: &Node| match &node.clause {
        Clause::Subject(Subject::Those(whom)) => whom.moment.is_some(),
        clause => matches!(clause, Clause::When(_) | Clause::Costs(_)),
    };
    nodes.iter().any(has_moment) || sentence::aim_in(words).is_some_and(|aim| aim.place.area.is_some())
}

fn stops_it(words: Words) -> bool {
    words.mention(phrase!("don't function|stop functioning"))
}

/// Whether an unread sentence may be what the next ones hang on.
fn frames_the_rest(words: Words) -> bool {
    sets_a_condition(words) || words.mention(phrase!("action|form|choose|some|variant"))
}

/// Whether a trait's sentence begins something new.
fn stands_apart(nodes: &[Node], outcome: &Outcome) -> bool {
    let any = |is: fn(&Clause) -> bool| nodes.iter().any(|node| is(&node.clause));
    let opens_moment = any(|it| {
        matches!(it, Clause::When(_)) || matches!(it, Clause::Subject(Subject::Those(whom)) if whom.moment.is_some())
    });
    let is_lasting =
        any(|it| matches!(it, Clause::Until(_) | Clause::Meanwhile(_) | Clause::While(_) | Clause::Branch(_)));
    let is_mine = outcome.items.live().all(|(_, item)| item.is_on_me)
        && matches!(nodes.first(), Some(Node { clause: Clause::If(_), .. }));
    let is_standing = (is_mine || any(|it| matches!(it, Clause::Subject(Subject::Me))))
        && any(|it| matches!(it, Clause::Has(_)))
        && !is_lasting;
    let takes_time = matches!(nodes.first(), Some(Node { clause: Clause::Costs(Cost::Bonus), .. }));
    opens_moment || is_standing && !outcome.costs.contains(&Cost::Bonus) || takes_time || outcome.is_standing()
}
