//! Damage, healing and dying at the table.

use super::acts::{Done, Play};
use super::{Blow, Id, Prompt, Question};
use crate::core::fight::Ending;
use crate::core::model::{Condition, DamageMode, DamageType, Quality, Score, Tag, limits};
use crate::core::rules::d20::{self, Edge};
use crate::core::rules::damage::{self, Response};
use crate::core::rules::dying::{self, DeathSaves, Life};
use crate::dice::Amount;

/// The table's hit points are whole, as in rolled damage.
const WHOLE: DamageMode = DamageMode::Rolled;

impl Play<'_> {
    pub fn strike(&mut self, targets: &[Id], blow: &Blow) -> Done {
        let mut parts: Vec<(f32, Option<DamageType>)> = Vec::new();
        for (amount, kind) in &blow.parts {
            let title = kind.map_or("Damage".to_owned(), |kind| format!("Damage, {kind}"));
            let rolled = self.dice.amount(&title, amount, blow.critical).max(0) as f32;
            match parts.iter_mut().find(|(_, other)| other == kind) {
                Some((sum, _)) => *sum += rolled,
                None => parts.push((rolled, *kind)),
            }
        }
        for &id in targets {
            if self.game.find(id)?.life == Life::Dead {
                self.tell(id, "is dead already");
                continue;
            }
            let share = self.share_taken(id, blow)?;
            let (dealt, working) = self.after_defences(id, &parts, share, blow)?;
            self.wound(id, dealt, &working, blow.critical)?;
        }
        Ok(())
    }

    fn share_taken(&mut self, id: Id, blow: &Blow) -> Result<f32, super::Refusal> {
        let Some(call) = blow.save else { return Ok(if blow.half { 0.5 } else { 1.0 }) };
        let saved = self.save(id, call.score, Some(call.dc), call.edge, blow.tags.contains(Tag::Magical))?;
        let it = self.game.find(id)?;
        if !saved
            && self.game.sheet(it).resources().any(|pool| pool.name == "Legendary Resistance" && it.left_of(pool) > 0)
        {
            self.tell(id, "could use Legendary Resistance; to do so, undo this and halve its damage");
        }
        let is_evasive = self.game.standing(self.game.find(id)?).qualities.contains(Quality::Evasive);
        Ok(damage::share_after_save(saved, !call.negates, is_evasive && call.score == Score::Dex))
    }

    /// The damage that gets through, and the sum that shows why.
    fn after_defences(
        &self,
        id: Id,
        parts: &[(f32, Option<DamageType>)],
        share: f32,
        blow: &Blow,
    ) -> Result<(u32, String), super::Refusal> {
        let it = self.game.find(id)?;
        let (defences, standing) = (&self.game.sheet(it).creature.defences, self.game.standing(it));
        let (mut total, mut sums) = (0.0, Vec::new());
        for &(amount, kind) in parts {
            let response = kind.filter(|_| !blow.ignores_defences).map(|kind| {
                let response = Response::of(defences, kind, blow.tags);
                let is_stone = standing.conditions.contains(Condition::Petrified);
                Response {
                    immune: response.immune || is_stone && kind == DamageType::Poison,
                    resistant: response.resistant || standing.resist.contains(kind) || is_stone,
                    ..response
                }
            });
            let Response { immune, resistant, vulnerable } = response.unwrap_or_default();
            let dealt = response.unwrap_or_default().apply(damage::scaled(amount, share, WHOLE), WHOLE);
            let reasons = [
                (share == 0.5, "halved"),
                (share == 0.0, "avoided"),
                (immune, "immune"),
                (resistant && !immune, "resisted"),
                (vulnerable && !immune, "doubled"),
            ];
            let reasons: Vec<_> =
                reasons.into_iter().filter(|(applies, _)| *applies).map(|(_, reason)| reason).collect();
            let outcome = if reasons.is_empty() { String::new() } else { format!(", {}: {dealt}", reasons.join(", ")) };
            sums.push(format!("{amount} {}{outcome}", kind.map_or("damage".to_owned(), |kind| kind.to_string())));
            total += dealt;
        }
        Ok((total as u32, sums.join("; ")))
    }

    fn wound(&mut self, id: Id, dealt: u32, working: &str, critical: bool) -> Done {
        let outlasts_zero = self.game.sheet(self.game.find(id)?).outlasts_zero();
        let it = self.game.edit(id)?;
        let (before, life_before, mut temp_hp) = (it.hp, it.life, it.temp_hp as f32);
        let through = damage::absorb(&mut temp_hp, dealt as f32) as u32;
        let lost_its_cushion = it.temp_hp > 0 && temp_hp == 0.0;
        (it.temp_hp, it.hp, it.damage_taken) =
            (temp_hp as u32, before.saturating_sub(through), it.damage_taken.saturating_add(dealt));
        if through > 0 && it.hp == 0 {
            it.life = match it.life {
                _ if outlasts_zero && !it.makes_death_saves => Life::Stable,
                Life::Up => dying::after_dropping((through - before) as f32, it.max_hp as f32, it.makes_death_saves),
                _ => it.death_saves.suffer(through as f32, it.max_hp as f32, critical),
            };
        }
        let (hp, life, failures, is_concentrating) =
            (it.hp, it.life, it.death_saves.failures, it.concentration.is_some());
        let absorbed =
            if dealt > through { format!(", {} of it on temporary HP", dealt - through) } else { String::new() };
        self.tell(id, format!("takes {working}{absorbed} ({before} → {hp} HP)"));
        match (life_before, life) {
            (_, Life::Dead) => self.tell(id, "dies"),
            (Life::Up, Life::Stable) => self.tell(id, "is down, and dies only if it fails to regenerate"),
            (Life::Up, Life::Dying) => self.tell(id, "is dying"),
            (_, Life::Dying) if through > 0 => self.tell(id, format!("has failed {failures} of 3 death saves")),
            _ => {}
        }
        if dealt > 0 && is_concentrating {
            let question = Question::Concentration { damage: dealt, dc: d20::concentration_dc(dealt as f32) };
            self.game.table.prompts.push(Prompt { who: id, question });
        }
        let endings = [(dealt > 0, Ending::Damaged), (lost_its_cushion, Ending::TempHpGone)];
        let (endings, game) = (
            endings.into_iter().filter(|(applies, _)| *applies).map(|(_, ending)| ending).collect(),
            self.game.clone(),
        );
        self.end_effects(id, |effect| game.standing_of(effect).endings.intersects(endings))
    }

    pub fn heal(&mut self, id: Id, amount: u32) -> Done {
        let it = self.game.find(id)?;
        if it.life == Life::Dead {
            return self.refuse(id, "is dead; set its hit points with \"hp\" to bring it back");
        }
        let (before, hp) = (it.hp, it.hp.saturating_add(amount).min(it.max_hp));
        self.put_hp(id, hp)?;
        self.tell(id, format!("regains {} ({before} → {hp} HP)", hp.saturating_sub(before)));
        Ok(())
    }

    pub fn set_hp(&mut self, id: Id, hp: u32) -> Done {
        let hp = hp.min(self.game.find(id)?.max_hp);
        self.put_hp(id, hp)?;
        self.tell(id, format!("has {hp} HP"));
        Ok(())
    }

    fn put_hp(&mut self, id: Id, hp: u32) -> Done {
        let it = self.game.edit(id)?;
        it.hp = hp;
        if hp > 0 {
            (it.life, it.death_saves) = (Life::Up, DeathSaves::default());
        } else if it.life == Life::Up {
            it.life = dying::after_dropping(0.0, it.max_hp as f32, it.makes_death_saves);
        }
        Ok(())
    }

    /// Before the fight, a creature that is unhurt stays so.
    pub fn set_max_hp(&mut self, id: Id, max_hp: u32) -> Done {
        if !limits::HIT_POINTS.contains(&max_hp) {
            return Err("a hit point maximum is from 1 to 100,000".to_owned());
        }
        let has_started = self.game.has_started();
        let it = self.game.edit(id)?;
        it.hp = if it.hp == it.max_hp && !has_started { max_hp } else { it.hp.min(max_hp) };
        it.max_hp = max_hp;
        self.tell(id, format!("has a maximum of {max_hp} HP"));
        Ok(())
    }

    /// SRD 5.1, Temporary Hit Points: they do not add up.
    pub fn give_temp_hp(&mut self, id: Id, amount: &Amount) -> Done {
        let amount = self.dice.amount("Temporary hit points", amount, false).max(0) as u32;
        let it = self.game.edit(id)?;
        it.temp_hp = if amount == 0 { 0 } else { it.temp_hp.max(amount) };
        let temp_hp = it.temp_hp;
        self.tell(id, format!("has {temp_hp} temporary HP"));
        Ok(())
    }

    pub fn death_save(&mut self, id: Id, d20: Option<u32>) -> Done {
        let it = self.game.find(id)?;
        if it.life != Life::Dying {
            return self.refuse(id, "is not dying");
        }
        let d20 = d20.unwrap_or_else(|| self.dice.d20(&format!("{}: death save", it.name), 0, Edge::Even).0);
        self.game.table.prompts.retain(|prompt| *prompt != Prompt { who: id, question: Question::DeathSave });
        let it = self.game.edit(id)?;
        it.life = it.death_saves.roll(d20, d20 as i32);
        it.hp = u32::from(it.life == Life::Up);
        let outcome = match it.life {
            Life::Up => "rolls a 20 and wakes with 1 HP".to_owned(),
            Life::Stable => "makes a third death save and is stable".to_owned(),
            Life::Dead => "fails a third death save and dies".to_owned(),
            Life::Dying => {
                format!("has made {} death saves and failed {}", it.death_saves.successes, it.death_saves.failures)
            }
        };
        self.tell(id, outcome);
        Ok(())
    }

    pub fn stabilize(&mut self, id: Id) -> Done {
        if self.game.find(id)?.life != Life::Dying {
            return self.refuse(id, "is not dying");
        }
        let it = self.game.edit(id)?;
        (it.life, it.death_saves) = (Life::Stable, DeathSaves::default());
        self.tell(id, "is stable");
        Ok(())
    }
}
