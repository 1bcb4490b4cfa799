//! The screens, and the tabs that a command can open.

use crate::core::model::words;

words! {
    #[derive(Default)]
    pub enum Screen {
        #[default]
        Encounter = "Encounter",
        Report = "Report",
        Library = "Library",
        Table = "Table",
        Dice = "Dice",
        Advice = "Advice",
        Day = "Day",
        Campaign = "Campaign",
        Removed = "Removed",
        Settings = "Settings",
    }
}

words! {
    #[derive(Default)]
    pub enum Topic {
        #[default]
        Balance = "Balance this fight",
        Build = "Build me a fight",
        WhatIf = "What if",
        Compare = "Compare",
    }
}
