//! TypeScript declarations for the types that the page gets as JSON.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

struct Collector {
    config: Config,
    seen: HashSet<TypeId>,
    declarations: BTreeSet<String>,
}

impl TypeVisitor for Collector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.seen.insert(TypeId::of::<T>()) {
            // Only a named type has a file of its own to go to.
            if T::output_path().is_some() {
                self.declarations.insert(T::decl(&self.config));
            }
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

/// The declarations of `T` and of every named type in it, in alphabetical order.
pub fn declarations<T: TS + 'static>() -> Vec<String> {
    let config = Config::new().with_large_int("number");
    let mut collector = Collector { config, seen: HashSet::new(), declarations: BTreeSet::new() };
    collector.visit::<T>();
    collector.declarations.into_iter().collect()
}
