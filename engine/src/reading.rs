//! Reading JSON and TOML, with errors for people who do not write Rust.
//!
//! Serde refuses a value of the wrong kind by naming the Rust type that it wanted. [`Worded`] stands between a format
//! and the types, and so can refuse the value first.

use std::fmt::{self, Display};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;

use crate::{FileError, text};

/// Reads `json` as a `T`.
///
/// # Errors
/// If it is not JSON, or does not have the shape of a `T`.
pub fn read_json<'de, T: Deserialize<'de>>(json: &'de str) -> Result<T, FileError> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let read = T::deserialize(Worded(&mut reader)).and_then(|value| reader.end().map(|()| value));
    read.map_err(|error| {
        let cause = match error.classify() {
            Category::Eof => "the JSON stops too early, so it may be cut off".to_owned(),
            Category::Data => text::excerpt(&error.to_string(), 260),
            _ => format!("the text is not valid JSON at line {} column {}", error.line(), error.column()),
        };
        FileError::at(error.line().max(1), cause)
    })
}

/// A deserializer, or any part that one hands out.
pub(crate) struct Worded<T>(pub(crate) T);

const TEXT: &str = "text in quotes";
const LIST: &str = "a list";
const TABLE: &str = "a table";

fn mismatch<E: de::Error>(found: impl Display, wanted: &str) -> E {
    E::custom(format!("found {found}, expected {wanted}"))
}

macro_rules! wanting {
    ($($($method:ident)|+ => $wanted:expr,)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.0.deserialize_any(Wanting($wanted, visitor))
        }
    )+)*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Worded<D> {
    type Error = D::Error;

    wanting! {
        deserialize_bool => "true or false",
        deserialize_u8 => "a whole number from 0 to 255",
        deserialize_u16 => "a whole number from 0 to 65,535",
        deserialize_u32 => "a whole number from 0 to 4,294,967,295",
        deserialize_u64 => "a whole number that is not negative",
        deserialize_i32 | deserialize_i64 => "a whole number",
        deserialize_f32 | deserialize_f64 => "a number",
        deserialize_char | deserialize_str | deserialize_string => TEXT,
        deserialize_seq => LIST,
        deserialize_map => TABLE,
    }

    serde::forward_to_deserialize_any!(i8 i16 bytes byte_buf unit unit_struct tuple_struct identifier);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_ignored_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let found = Value::deserialize(self.0)?;
        let read = found.clone().deserialize_enum(name, choices, visitor);
        read.map_err(|_| {
            mismatch(text::excerpt(&found.to_string(), 40), &format!("one of {}", choices.join(", ")))
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(Wanting(TABLE, visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_seq(visitor)
    }

    // A name that starts with `$` asks the format for something of its own: a value's span, or its raw text.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if name.starts_with('$') {
            return self.0.deserialize_struct(name, fields, Wanting(TABLE, visitor));
        }
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        if name.starts_with('$') {
            return self.0.deserialize_newtype_struct(name, visitor);
        }
        visitor.visit_newtype_struct(self)
    }
}

/// A visitor, and the words for what it takes.
struct Wanting<V>(&'static str, V);

macro_rules! single_values {
    ($($method:ident($kind:ty)),*) => {$(
        fn $method<E: de::Error>(self, found: $kind) -> Result<V::Value, E> {
            self.1.$method::<E>(found).map_err(|_| mismatch(format!("{found:?}"), self.0))
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Wanting<V> {
    type Value = V::Value;

    single_values!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_i128<E: de::Error>(self, found: i128) -> Result<V::Value, E> {
        Err(E::custom(format!("{found} has too many digits")))
    }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, found: &str) -> Result<V::Value, E> {
        if self.0 != TEXT {
            return Err(mismatch(format!("the text {}", text::quote(found)), self.0));
        }
        self.1.visit_str(found)
    }

    fn visit_unit<E: de::Error>(self) -> Result<V::Value, E> {
        Err(mismatch("null", self.0))
    }

    fn visit_none<E: de::Error>(self) -> Result<V::Value, E> {
        self.1.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.1.visit_some(Worded(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        if self.0 == LIST { self.1.visit_seq(Worded(items)) } else { Err(mismatch(LIST, self.0)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        if self.0 == TABLE { self.1.visit_map(Worded(entries)) } else { Err(mismatch(TABLE, self.0)) }
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Worded<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Worded(value))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Worded<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Worded(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Worded<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(Worded(seed))
    }
}
