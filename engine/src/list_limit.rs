//! Refusing a list that is too long as it is read, before it has taken the memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::text;

/// Defines a function that reads a list of at most so many items, for serde's `deserialize_with`. Its name
/// is the plural that a refusal uses.
///
/// ```
/// #[derive(Debug, serde::Deserialize)]
/// struct Hand(#[serde(deserialize_with = "cards")] Vec<u8>);
/// fogbound_engine::list_limit!(cards, 2);
///
/// assert_eq!(serde_json::from_str::<Hand>("[1, 2]").unwrap().0, [1, 2]);
/// let refusal = serde_json::from_str::<Hand>("[1, 2, 3]").unwrap_err();
/// assert!(refusal.to_string().starts_with("it is over the limit of 2 cards"));
/// ```
#[macro_export]
macro_rules! list_limit {
    ($plural:ident, $limit:expr) => {
        fn $plural<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
            deserializer: D,
        ) -> Result<Vec<T>, D::Error> {
            $crate::read_limited_list(deserializer, stringify!($plural), $limit)
        }
    };
}

#[doc(hidden)]
pub fn read_limited_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    plural: &'static str,
    limit: usize,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(Limited { plural, limit, items: PhantomData })
}

struct Limited<T> {
    plural: &'static str,
    limit: usize,
    items: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Limited<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.plural)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == self.limit {
                let limit = text::grouped(self.limit as u64);
                return Err(A::Error::custom(format!("it is over the limit of {limit} {}", self.plural)));
            }
            items.push(item);
        }
        Ok(items)
    }
}
