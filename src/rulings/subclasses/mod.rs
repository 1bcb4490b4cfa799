//! The feature that defines each subclass.

mod casters;
mod martial;
