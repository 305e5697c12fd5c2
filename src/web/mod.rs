//! The browser's side of the core. This is the only Rust that names wasm-bindgen, web-sys or js-sys.

mod cache;
mod canvas;
mod exports;
mod speaker;
mod synth;

use crate::engine::data::Data;
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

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
