//! Values that are kept as JSON. The browser parses and prints the text; this checks the shape.
//! It stands in for `serde_json`, which would be a seventh of the download.

use super::data::Data;
use super::text::{Message, Text, text};

const MISFIT: Text = text("\"{0}\" should be {1}.", "\"{0}\" の値が正しくありません({1})。");

pub trait Stored {
    fn save(&self) -> Data;
    /// Overwrites what `data` has. A field that it lacks keeps its value.
    fn load(&mut self, data: &Data) -> Result<(), Misfit>;
}

/// A value of the wrong kind, and where it is.
#[derive(Debug, PartialEq)]
pub struct Misfit {
    path: String,
    expected: &'static str,
}

/// `stored!(Type { "key": field, ... })` keeps a struct as a JSON object.
macro_rules! stored {
    ($type:ty { $($key:literal: $field:ident),* $(,)? }) => {
        impl $crate::engine::stored::Stored for $type {
            fn save(&self) -> $crate::engine::data::Data {
                $crate::engine::stored::save_fields(&[$($key),*], &[$(&self.$field),*])
            }

            fn load(&mut self, data: &$crate::engine::data::Data) -> Result<(), $crate::engine::stored::Misfit> {
                $crate::engine::stored::load_fields(data, &[$($key),*], &mut [$(&mut self.$field),*])
            }
        }
    };
}
pub(crate) use stored;

pub fn save_fields(keys: &[&str], fields: &[&dyn Stored]) -> Data {
    Data::Record(
        keys.iter().zip(fields).map(|(key, field)| ((*key).to_owned(), field.save())).collect(),
    )
}

pub fn load_fields(
    data: &Data,
    keys: &[&str],
    fields: &mut [&mut dyn Stored],
) -> Result<(), Misfit> {
    let Data::Record(_) = data else { return Err(Misfit::new("an object")) };
    for (key, field) in keys.iter().zip(fields) {
        if let Some(value) = data.get(key) {
            field.load(value).map_err(|misfit| misfit.within(key))?;
        }
    }
    Ok(())
}

impl Misfit {
    pub fn new(expected: &'static str) -> Misfit {
        Misfit { path: String::new(), expected }
    }

    pub fn within(self, key: &dyn std::fmt::Display) -> Misfit {
        Misfit { path: format!("/{key}{}", self.path), ..self }
    }

    pub fn message(&self) -> Message {
        MISFIT.with(&[&if self.path.is_empty() { "/" } else { &self.path }, &self.expected])
    }
}

macro_rules! stored_scalar {
    ($($type:ty, $expected:literal, $pattern:pat $(if $guard:expr)? => $value:expr;)*) => {$(
        impl Stored for $type {
            fn save(&self) -> Data {
                self.clone().into()
            }

            fn load(&mut self, data: &Data) -> Result<(), Misfit> {
                *self = match data {
                    $pattern $(if $guard)? => $value,
                    _ => return Err(Misfit::new($expected)),
                };
                Ok(())
            }
        }
    )*};
}

stored_scalar! {
    bool, "true or false", Data::Flag(flag) => *flag;
    String, "text", Data::Text(text) => text.clone();
    u32, "a whole number, 0 or more", &Data::Number(n) if f64::from(n as u32) == n => n as u32;
    i32, "a whole number", &Data::Number(n) if f64::from(n as i32) == n => n as i32;
}

impl<T: Stored + Default> Stored for Vec<T> {
    fn save(&self) -> Data {
        Data::list(self.iter().map(Stored::save))
    }

    fn load(&mut self, data: &Data) -> Result<(), Misfit> {
        let Data::List(items) = data else { return Err(Misfit::new("a list")) };
        self.clear();
        for (index, item) in items.iter().enumerate() {
            self.push_mut(T::default()).load(item).map_err(|misfit| misfit.within(&index))?;
        }
        Ok(())
    }
}

/// Whole numbers by name. Names that this release does not know are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts(pub Vec<(String, u32)>);

impl Counts {
    pub fn get(&self, name: &str) -> Option<u32> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, count)| *count)
    }

    pub fn set(&mut self, name: &str, count: u32) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some(entry) => entry.1 = count,
            None => self.0.push((name.to_owned(), count)),
        }
    }
}

impl Stored for Counts {
    fn save(&self) -> Data {
        Data::Record(self.0.iter().map(|(name, count)| (name.clone(), count.save())).collect())
    }

    fn load(&mut self, data: &Data) -> Result<(), Misfit> {
        let Data::Record(fields) = data else { return Err(Misfit::new("an object")) };
        self.0.clear();
        for (name, value) in fields {
            self.0
                .push_mut((name.clone(), 0))
                .1
                .load(value)
                .map_err(|misfit| misfit.within(name))?;
        }
        Ok(())
    }
}

/// Why a document cannot be opened.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// It is not this kind of document at all.
    Foreign,
    /// A later release wrote it.
    Newer,
    Damaged(Misfit),
}

/// A kind of document. Each says what it is and which version of the format it has.
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Format {
    pub fn save(&self, value: &dyn Stored) -> Data {
        let mut document = value.save();
        if let Data::Record(fields) = &mut document {
            fields.insert(0, ("version".to_owned(), self.version.into()));
            fields.insert(0, ("format".to_owned(), self.name.into()));
        }
        document
    }

    pub fn load(&self, data: &Data, into: &mut dyn Stored) -> Result<(), Unreadable> {
        let (mut name, mut version) = (String::new(), 0_u32);
        let header = load_fields(data, &["format", "version"], &mut [&mut name, &mut version]);
        if header.is_err() || name != self.name || version == 0 {
            Err(Unreadable::Foreign)
        } else if version > self.version {
            Err(Unreadable::Newer)
        } else {
            into.load(data).map_err(Unreadable::Damaged)
        }
    }
}
