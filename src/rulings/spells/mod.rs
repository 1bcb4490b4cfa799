//! The spells of the SRD.
