//! Class features, feats and ancestries.
