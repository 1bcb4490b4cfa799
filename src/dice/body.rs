//! What an expression says, in either dialect.

use super::pool::Pool;
use super::standard::Node;
use super::term::Test;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Body {
    Standard { root: Node, check: Option<Test> },
    Pool(Box<Pool>),
    Words { count: i64, faces: Vec<String> },
}
