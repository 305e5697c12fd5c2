//! Keeps browser objects that are slow to make, within a budget.

use std::collections::BTreeMap;
use wasm_bindgen::JsValue;

/// What an entry is known by. Of two that differ, the chance of the same key is 1 in 2^64.
pub type Key = u64;

pub fn key_of(parts: &[u32]) -> Key {
    parts.iter().fold(0, |key, &part| mix(key, part))
}

pub fn mix(key: Key, part: u32) -> Key {
    (key.rotate_left(23) ^ Key::from(part) ^ 1 << 40).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub struct Cache {
    entries: BTreeMap<Key, Entry>,
    spent: f64,
    /// Past this, all that the last frame did not use is thrown away.
    pub budget: f64,
    frame: u32,
    /// Frees at once what an entry holds, which the garbage collector might leave for long.
    release: fn(&JsValue),
}

struct Entry {
    value: JsValue,
    cost: f64,
    used_in: u32,
}

impl Cache {
    pub const fn new(budget: f64) -> Self {
        Cache::releasing(budget, |_| {})
    }

    pub const fn releasing(budget: f64, release: fn(&JsValue)) -> Self {
        Cache { entries: BTreeMap::new(), spent: 0.0, budget, frame: 0, release }
    }

    pub fn get(&mut self, key: Key) -> Option<&JsValue> {
        let entry = self.entries.get_mut(&key)?;
        entry.used_in = self.frame;
        Some(&entry.value)
    }

    pub fn insert(&mut self, key: Key, value: JsValue, cost: f64) {
        self.spent += cost;
        self.entries.insert(key, Entry { value, cost, used_in: self.frame });
    }

    /// For entries that all cost the same.
    pub fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> JsValue) -> &JsValue {
        let entry = self.entries.entry(key).or_insert_with(|| {
            self.spent += 1.0;
            Entry { value: make(), cost: 1.0, used_in: 0 }
        });
        entry.used_in = self.frame;
        &entry.value
    }

    pub fn end_frame(&mut self) {
        if self.spent > self.budget {
            self.keep_only(Some(self.frame));
        }
        self.frame = self.frame.wrapping_add(1);
    }

    pub fn clear(&mut self) {
        self.keep_only(None);
    }

    fn keep_only(&mut self, frame: Option<u32>) {
        for (_, entry) in self.entries.extract_if(.., |_, entry| Some(entry.used_in) != frame) {
            (self.release)(&entry.value);
            self.spent -= entry.cost;
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.clear();
    }
}
