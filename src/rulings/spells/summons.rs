//! Spells that call creatures, or make the caster one.
