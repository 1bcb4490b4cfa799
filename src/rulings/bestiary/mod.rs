//! What makes each monster frightening.
