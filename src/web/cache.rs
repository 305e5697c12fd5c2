//! Keeps browser objects that are slow to make, within a budget.

use wasm_bindgen::JsValue;

/// What an entry is known by. Of two that differ, the chance of the same key is 1 in 2^64.
pub type Key = u64;

pub fn key_of(parts: &[u32]) -> Key {
    parts.iter().fold(0, |key, &part| mix(key, part))
}

pub fn mix(key: Key, part: u32) -> Key {
    (key.rotate_left(23) ^ Key::from(part) ^ 1 << 40).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A sorted list: as quick as a hash map at these sizes, and a fraction of the code.
pub struct Cache {
    entries: Vec<(Key, JsValue)>,
    spent: f64,
    /// Past this, everything is thrown away, and what is still in use is made again.
    pub budget: f64,
}

impl Cache {
    pub const fn new(budget: f64) -> Self {
        Cache { entries: Vec::new(), spent: 0.0, budget }
    }

    pub fn find(&self, key: Key) -> Option<usize> {
        self.entries.binary_search_by_key(&key, |entry| entry.0).ok()
    }

    /// Returns the new entry's index.
    pub fn add(&mut self, key: Key, value: JsValue, cost: f64) -> usize {
        if self.spent + cost > self.budget {
            self.clear();
        }
        self.spent += cost;
        let index = self.entries.partition_point(|entry| entry.0 < key);
        self.entries.insert(index, (key, value));
        index
    }

    pub fn at(&self, index: usize) -> &JsValue {
        &self.entries[index].1
    }

    /// For entries that all cost the same.
    pub fn get(&mut self, key: Key, make: &dyn Fn() -> JsValue) -> &JsValue {
        let index = self.find(key).unwrap_or_else(|| self.add(key, make(), 1.0));
        self.at(index)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.spent = 0.0;
    }
}
