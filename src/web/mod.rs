//! The browser's side of the core. This is the only Rust that names wasm-bindgen, web-sys or js-sys.

#[cfg(feature = "bench")]
mod bench;
mod cache;
mod canvas;
mod digest;
mod exports;
mod speaker;

use crate::engine::data::Data;
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

/// No stored format nests deeper than this, so nothing deeper is read.
const DEEPEST: u32 = 8;

/// Anything that JSON cannot hold becomes null.
fn from_js(value: &JsValue) -> Data {
    fn convert(value: &JsValue, depth: u32) -> Data {
        if let Some(flag) = value.as_bool() {
            Data::Flag(flag)
        } else if let Some(number) = value.as_f64() {
            Data::Number(number)
        } else if let Some(text) = value.as_string() {
            Data::Text(text)
        } else if depth == DEEPEST || !value.is_object() {
            Data::Null
        } else {
            let mut fields = Vec::new();
            for key in Object::keys::<JsValue>(value.unchecked_ref()).iter() {
                let field = Reflect::get(value, &key).unwrap_or(JsValue::NULL);
                fields.push((key.as_string().unwrap_or_default(), convert(&field, depth + 1)));
            }
            if value.is_array() {
                Data::list(fields.into_iter().map(|field| field.1))
            } else {
                Data::Record(fields)
            }
        }
    }
    convert(value, 0)
}

fn to_js(data: &Data) -> JsValue {
    match data {
        Data::Null => JsValue::NULL,
        Data::Flag(flag) => JsValue::from_bool(*flag),
        Data::Number(number) => JsValue::from_f64(*number),
        Data::Text(text) => JsValue::from_str(text),
        Data::List(items) => items.iter().map(to_js).collect::<Array>().into(),
        Data::Record(fields) => {
            let object = Object::new();
            for (key, value) in fields {
                // Setting a property of a plain object cannot fail.
                let _ = Reflect::set(&object, &JsValue::from_str(key), &to_js(value));
            }
            object.into()
        }
    }
}
