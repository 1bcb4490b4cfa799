//! Entries that list options, of which the creature chooses one or rolls for one.

use super::context::Context;
use super::outcome::{Outcome, Setting};
use super::reading::Reading;
use crate::core::model::{Ability, Effect, Roll, Row};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::reader::grammar::tree::Whom;
use crate::library::import::reader::grammar::whom;
use crate::library::import::reader::words::{Words, phrase};

pub struct Menu<'t> {
    introduction: Words<'t>,
    pub options: Vec<Choice<'t>>,
}

pub struct Choice<'t> {
    /// The highest face of the die that brings it, where the list gives one.
    up_to: Option<u8>,
    pub words: Words<'t>,
}

impl<'t> Menu<'t> {
    pub fn of(text: &str, words: Words<'t>) -> Option<Self> {
        words.sentences().next().filter(|first| first.mention(phrase!("of following")))?;
        let heading = pattern!(
            r"(?m)(?:^|[.:)] )(?<heading>(?:(?:\d+-)?(?<face>\d+) ?[.:)-] ?)?(?<name>[A-Z][\w'-]*(?: (?:of|[A-Z][\w'-]*)){0,3})[.:])(?: |$)"
        );
        let is_label = pattern!(r"Saving Throw|Failure|Success|^Hit|Attack(?: Roll)?$|^DC|Trigger|Response|^Half");
        let (mut headings, mut from) = (Vec::new(), 0);
        while let Some(found) = heading.captures_at(text, from) {
            let span = found.name("heading")?.range();
            // The mark that ends one heading may come before the next.
            from = span.end - 1;
            headings.extend((!is_label.is_match(found.text("name"))).then(|| (span, found.number("face"))));
        }
        let ends = headings.iter().skip(1).map(|(span, _)| span.start).chain([text.len()]);
        let between = |start, end| words.from(start).up_to(words.from(end));
        let options = headings
            .iter()
            .zip(ends)
            .map(|((span, up_to), end)| Choice { up_to: *up_to, words: between(span.end, end.max(span.end)) });
        let options = Vec::from_iter(options.filter(|option| option.words.sentences().next().is_some()));
        Some(Self { introduction: between(0, headings.first()?.0.start), options })
            .filter(|menu| !menu.options.is_empty())
    }

    /// "@ uses one of the following breath weapons".
    pub fn is_a_free_choice(&self) -> bool {
        self.introduction
            .start_with(phrase!("ME [can] (use|COLOUR) 1 of following (COLOUR|weapon|effect|attack|option)+ [:|.] $"))
    }

    /// "@ shoots three of the following rays at random". `read` reads one option.
    pub fn roll_for_one(
        &self,
        reading: &mut Reading,
        context: Context,
        read: fn(Words, Outcome, &mut Reading, Context) -> Outcome,
    ) -> Option<()> {
        let (shots, aim) = self.volley()?;
        let (mut table, mut main) = (Vec::new(), None::<Ability>);
        for (number, option) in (1..=u8::MAX).zip(&self.options) {
            let blank =
                Outcome { aim: Some(aim.clone()), ..Outcome::new(&reading.passage.title.name, Setting::Action) };
            let mut trial = Reading::of(reading.passage);
            let piece = read(option.words, blank, &mut trial, context)
                .piece()
                .filter(|(piece, _)| trial.refusal.is_none() && piece.on.is_none());
            let mut effects = Vec::new();
            match piece {
                Some((mut piece, gaps)) if piece.target.area.is_none() => {
                    reading.gaps.absorb(gaps);
                    let own = piece.target.filter.extract_if(.., |check| !aim.proviso.target.contains(check));
                    effects = match Vec::from_iter(own) {
                        checks if checks.is_empty() => std::mem::take(&mut piece.effects),
                        checks => {
                            vec![Effect::If { checks, then: std::mem::take(&mut piece.effects), otherwise: Vec::new() }]
                        }
                    };
                    main.get_or_insert(piece);
                }
                _ => reading.gaps.leave_out(option.words.span()),
            }
            table.push(Row { up_to: option.up_to.unwrap_or(number), effects });
        }
        let mut piece = main?;
        piece.effects = vec![Effect::Roll(Roll { die: table.last()?.up_to, table })];
        piece.target.count = None;
        piece.target.shots = (shots > 1).then(|| i32::from(shots).into());
        if shots > 1 || self.introduction.mention(phrase!("reroll")) {
            reading.gaps.caveat("The same one can come up twice.");
        }
        reading.add(piece);
        Some(())
    }

    /// How many are rolled for, and at whom.
    fn volley(&self) -> Option<(u8, Whom)> {
        let mut words = self.introduction;
        let opening = words.eat(phrase!(
            "ME [randomly] (COLOUR|use) {shots: #} of following (COLOUR|effect)+ [at random] [< ... >]"
        ))?;
        words.skip(phrase!("at|choosing [# to]|targeting|against"));
        let aim = whom::read(&mut words)?;
        let rest = words.eat(phrase!("[< ... >] [:|.] $"))?;
        let is_random = [opening.words, rest.words].iter().any(|words| words.mention(phrase!("random|randomly|roll")));
        is_random.then_some((opening.number("shots")?, aim))
    }
}
