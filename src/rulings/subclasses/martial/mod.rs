//! Barbarians, fighters, monks, paladins, rangers and rogues.
