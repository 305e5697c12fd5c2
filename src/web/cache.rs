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
    entries: BTreeMap<Key, JsValue>,
    spent: f64,
    /// Past this, everything is thrown away, and what is still in use is made again.
    pub budget: f64,
    /// Frees at once what an entry holds, which the garbage collector might leave for long.
    release: fn(&JsValue),
}

impl Cache {
    pub const fn new(budget: f64) -> Self {
        Cache::releasing(budget, |_| {})
    }

    pub const fn releasing(budget: f64, release: fn(&JsValue)) -> Self {
        Cache { entries: BTreeMap::new(), spent: 0.0, budget, release }
    }

    pub fn get(&self, key: Key) -> Option<&JsValue> {
        self.entries.get(&key)
    }

    pub fn insert(&mut self, key: Key, value: JsValue, cost: f64) {
        if self.spent + cost > self.budget {
            self.clear();
        }
        self.spent += cost;
        self.entries.insert(key, value);
    }

    /// For entries that all cost the same.
    pub fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> JsValue) -> &JsValue {
        if self.spent >= self.budget {
            self.clear();
        }
        self.entries.entry(key).or_insert_with(|| {
            self.spent += 1.0;
            make()
        })
    }

    pub fn clear(&mut self) {
        self.entries.values().for_each(self.release);
        self.entries.clear();
        self.spent = 0.0;
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.clear();
    }
}
