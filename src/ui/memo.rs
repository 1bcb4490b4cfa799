//! A value that is too costly to work out on every frame.

pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// `key` holds everything that the value depends on, short of what [`Self::forget`] is called for.
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, work_out())).1
    }

    pub fn forget(&mut self) {
        self.0 = None;
    }
}
