//! Features and magic items that any creature can be given.

mod items;
mod magic;
mod martial;
mod protective;
