//! Keeps browser objects that are slow to make, within a budget.

use wasm_bindgen::JsValue;

pub type Key = [u32; 6];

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

    /// For entries that all cost the same and are known by two numbers.
    pub fn get(&mut self, [a, b]: [u32; 2], make: &dyn Fn() -> JsValue) -> &JsValue {
        let key = [a, b, 0, 0, 0, 0];
        let index = self.find(key).unwrap_or_else(|| self.add(key, make(), 1.0));
        self.at(index)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.spent = 0.0;
    }
}
