//! Compiled rules, by the digest of their definition. All who play a game share one copy.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use nightrider::Rules;

use crate::error::Result;
use crate::memory::{Priority, Reservation, rules_bytes};
use crate::store::StoredDefinition;
use crate::{App, lock};

/// Rules that nobody uses are kept in at most this fraction of the budget.
const UNUSED_SHARE: usize = 8;

pub struct Compiled {
    pub rules: Rules,
    pub definition: StoredDefinition,
    pub digest: String,
    bytes: usize,
    _reservation: Reservation,
}

/// The least recently wanted come first. An entry that is held anywhere else is in use, and is never removed.
#[derive(Default)]
pub struct RulesCache(Mutex<IndexMap<String, Arc<Compiled>>>);

fn is_unused(compiled: &Arc<Compiled>) -> bool {
    Arc::strong_count(compiled) == 1
}

impl RulesCache {
    pub fn get(&self, digest: &str) -> Option<Arc<Compiled>> {
        let mut entries = lock(&self.0);
        let (index, last) = (entries.get_index_of(digest)?, entries.len() - 1);
        entries.move_index(index, last);
        Some(entries[last].clone())
    }

    /// If another thread has compiled the same game meanwhile, its copy is the one that stays.
    fn insert(&self, compiled: Compiled) -> Arc<Compiled> {
        lock(&self.0).entry(compiled.digest.clone()).or_insert_with(|| Arc::new(compiled)).clone()
    }

    fn unused_bytes(&self) -> usize {
        lock(&self.0).values().filter(|compiled| is_unused(compiled)).map(|compiled| compiled.bytes).sum()
    }

    /// Returns whether there was any.
    pub fn evict_oldest_unused(&self) -> bool {
        let mut entries = lock(&self.0);
        let evicted =
            entries.values().position(is_unused).and_then(|index| entries.shift_remove_index(index));
        // Large tables are freed outside the lock.
        drop(entries);
        evicted.is_some()
    }
}

impl App {
    /// The shared copy of a definition's rules. `compile` runs only if there is none.
    pub fn compiled(
        &self,
        definition: StoredDefinition,
        priority: Priority,
        compile: impl FnOnce(&StoredDefinition) -> Result<Rules>,
    ) -> Result<Arc<Compiled>> {
        let (cache, digest) = (&self.rules_cache, definition.digest());
        if let Some(compiled) = cache.get(&digest) {
            return Ok(compiled);
        }
        let rules = compile(&definition)?;
        let bytes = rules_bytes(&rules) + 2 * definition.toml.len();
        let reservation = self.reserve(bytes, priority)?;
        let compiled = cache.insert(Compiled { rules, definition, digest, bytes, _reservation: reservation });
        while cache.unused_bytes() > self.memory.budget / UNUSED_SHARE && cache.evict_oldest_unused() {}
        Ok(compiled)
    }
}
