//! Plain data for the outside world: what `state()` returns, what dialogs are filled from, and
//! what is stored. It has the shapes of JSON.

use super::geometry::Rect;

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Record(Vec<(String, Data)>),
}

/// `record! { x: 1.0, name: "a" }` builds a [`Data::Record`].
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::engine::data::Data::Record(Vec::new())$(.and(stringify!($key), $value))*
    };
}
pub(crate) use record;

impl Data {
    pub fn of(value: &impl serde::Serialize) -> Data {
        fn convert(value: serde_json::Value) -> Data {
            use serde_json::Value;
            match value {
                Value::Null => Data::Null,
                Value::Bool(flag) => flag.into(),
                Value::Number(number) => number.as_f64().into(),
                Value::String(text) => text.into(),
                Value::Array(items) => Data::list(items.into_iter().map(convert)),
                Value::Object(fields) => {
                    Data::Record(fields.into_iter().map(|(k, v)| (k, convert(v))).collect())
                }
            }
        }
        convert(serde_json::to_value(value).unwrap_or_default())
    }

    pub fn list<T: Into<Data>>(items: impl IntoIterator<Item = T>) -> Data {
        let mut list = Vec::new();
        for item in items {
            list.push(item.into());
        }
        Data::List(list)
    }

    /// This record with one more field.
    pub fn and(mut self, key: &str, value: impl Into<Data>) -> Data {
        self.push_field(key, value.into());
        self
    }

    fn push_field(&mut self, key: &str, value: Data) {
        if let Data::Record(fields) = self {
            fields.push((key.to_owned(), value));
        }
    }

    /// A field of this record.
    pub fn get(&self, key: &str) -> Option<&Data> {
        let Data::Record(fields) = self else { return None };
        fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

macro_rules! data_from {
    ($($source:ty: $convert:expr;)*) => {$(
        impl From<$source> for Data {
            fn from(value: $source) -> Data {
                $convert(value)
            }
        }
    )*};
}

data_from! {
    bool: Data::Flag;
    f64: Data::Number;
    i32: |n| Data::Number(f64::from(n));
    u32: |n| Data::Number(f64::from(n));
    usize: |n| Data::Number(n as f64);
    String: Data::Text;
    &str: |text: &str| Data::Text(text.to_owned());
    Rect: |area: Rect| record! { x: area.x, y: area.y, w: area.w, h: area.h };
}

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Data {
        value.map_or(Data::Null, Into::into)
    }
}
