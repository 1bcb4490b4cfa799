//! Drives the window as a user would.
