//! The rules of a fight, whoever is in it.

mod battlefield;
mod bosses;
mod conditions;
mod damage;
mod dying;
mod movement;
mod procedures;
mod staging;
mod summons_and_forms;
mod turns;
