//! A row's menu, where the game master overrules the fight.

use eframe::egui::Ui;

use super::row::{Row, reorder};
use super::sheet::SheetPanel;
use crate::core::model::{Line, Side, Word};
use crate::core::rules::dying::Life;
use crate::tracker::{Act, Command as Order, Game, Participant};
use crate::ui::command::{Command, Commands, Figure, TableDialog};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, menu_item};

pub fn show(ui: &mut Ui, row: &Row, sheet: &mut SheetPanel, commands: &mut Commands) {
    let (game, it) = (row.game, row.chosen);
    ui.spacing_mut().button_padding.y = 2.0;
    widgets::clipped_within(ui, &it.name, theme::caption);
    if menu_item(ui, icons::SCROLL, "Show the stat block") {
        sheet.look_at(it.id);
    }
    let figure = |figure| TableDialog::Figure(it.id, figure);
    for (icon, label, dialog) in [
        (icons::FIRE, "Damage, with a save or several types…", TableDialog::Damage(vec![it.id])),
        (icons::HEART, "Heal, temporary HP or maximum…", TableDialog::Health(it.id)),
        (icons::PENCIL_SIMPLE, "Rename…", figure(Figure::Name)),
        (icons::SHIELD, "Change AC…", figure(Figure::ArmorClass)),
        (icons::HOURGLASS, "Set exhaustion…", figure(Figure::Exhaustion)),
    ] {
        commands.extend(menu_item(ui, icon, label).then(|| dialog.into()));
    }
    ui.separator();
    // A member of an unfolded mob moves among its fellows.
    let neighbours = match game.mob_of(it.id).len() == row.members.len() {
        true => Vec::from_iter(game.mobs()),
        false => Vec::from_iter(game.order().chunks(1)),
    };
    let place = neighbours.iter().position(|members| members[0].id == row.members[0].id).unwrap_or_default();
    for (step, icon, label) in [(-1, icons::ARROW_UP, "Go earlier"), (1, icons::ARROW_DOWN, "Go later")] {
        let neighbour = place.checked_add_signed(step).and_then(|place| neighbours.get(place));
        if let Some(neighbour) = neighbour.filter(|_| menu_item(ui, icon, label)) {
            commands.extend(reorder(game, row.everyone(), neighbour).map(Command::from));
        }
    }
    let chosen = acts(game, it).filter(|(icon, label, _)| menu_item(ui, icon, label));
    commands.extend(chosen.map(|(.., act)| Order::On(vec![it.id], act).into()));
}

fn acts(game: &Game, it: &Participant) -> impl Iterator<Item = (&'static str, String, Act)> {
    let lines = Line::ALL.iter().filter(|&&line| line != it.line && game.creature(it).can_stand_in(line));
    let moves = lines.map(|&line| (icons::ARROWS_DOWN_UP, format!("Move to the {line}"), Act::Line(line)));
    let sides = Side::ALL.iter().filter(|&&side| side != it.side && !it.is_summoned());
    let sides = sides.map(|&side| (icons::SWAP, format!("Fight for the {side}"), Act::Side(side)));
    let switch = |icon, is_so: bool, [on, off]: [&'static str; 2], act: fn(bool) -> Act| {
        (icon, if is_so { off } else { on }, act(!is_so))
    };
    let reaction = ["Use up the reaction", "Give back the reaction"];
    let (hiding, dying) = (["Hide from the players", "Reveal to the players"], ["Makes death saves", "Dies at 0 HP"]);
    let others = [
        (it.life == Life::Up, (icons::SHIELD, "Dodge", Act::Dodge)),
        (it.life == Life::Up, switch(icons::ARROW_U_UP_LEFT, it.reaction_used, reaction, Act::ReactionUsed)),
        (it.life == Life::Dying, (icons::FIRST_AID, "Stabilise", Act::Stabilize)),
        (true, switch(icons::EYE_CLOSED, it.hidden, hiding, Act::Hide)),
        (!game.is_a_player(it), switch(icons::HEARTBEAT, it.makes_death_saves, dying, Act::MakesDeathSaves)),
        (game.round() <= 1, switch(icons::WARNING, it.surprised, ["Surprised", "Not surprised"], Act::Surprise)),
        (it.life != Life::Dead, (icons::SKULL, "Dies now", Act::Kill)),
        (true, (icons::TRASH, "Remove", Act::Remove)),
    ];
    let others = others.into_iter().filter(|&(applies, _)| applies);
    moves.chain(sides).chain(others.map(|(_, (icon, label, act))| (icon, label.to_owned(), act)))
}
