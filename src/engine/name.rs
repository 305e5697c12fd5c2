//! Players' names, as the cabinet and the server both keep them.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// In characters as a reader counts them: a flag or an accented letter is one.
pub const LONGEST_NAME: usize = 16;
/// In code points. The longest emoji has ten; more is a pile of marks.
const LONGEST_CHARACTER: usize = 10;
/// The most that a name can be in UTF-16 units, by which a text field counts.
pub const LONGEST_NAME_UTF16: usize = 2 * LONGEST_CHARACTER * LONGEST_NAME;

/// A name on one line, with single spaces, and without what shows nothing or turns other text around.
pub fn tidy_name(typed: &str) -> String {
    let mut name = String::new();
    let (mut length, mut gap) = (0, "");
    for character in typed.graphemes(true) {
        if character.starts_with(is_blank) {
            gap = if name.is_empty() { "" } else { " " };
        } else if character.contains(|point: char| point.width() > Some(0) && !is_blank(point)) {
            length += gap.len() + 1;
            if length > LONGEST_NAME {
                break;
            }
            name += std::mem::take(&mut gap);
            let is_piled = character.chars().nth(LONGEST_CHARACTER).is_some();
            name.extend(character.chars().take(if is_piled { 1 } else { LONGEST_CHARACTER }));
        }
    }
    // Japanese input gives `ＡＮＮ` for `ANN`. In a face such as `(＾ｏ＾)` the width is meant.
    if name.chars().all(|point| point.is_alphanumeric() || point == ' ') {
        name = name.chars().map(narrow).collect();
    }
    name
}

/// It takes up room and draws nothing. Unicode has no property for the last few.
fn is_blank(point: char) -> bool {
    point.is_whitespace()
        || point.is_control()
        || matches!(point, '\u{115F}' | '\u{2800}' | '\u{FFF9}'..='\u{FFFC}' | '\u{1D159}')
}

fn narrow(point: char) -> char {
    match point {
        '０'..='ｚ' => char::from(b'0' + (u32::from(point) - u32::from('０')) as u8),
        _ => point,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_tidy_line() {
        assert_eq!(tidy_name("\u{3000} DJ\t\n ねこ\u{202E} "), "DJ ねこ");
        assert_eq!(tidy_name("ＤＪ\u{3000}ｋｉｍ７"), "DJ kim7");
        assert_eq!(tidy_name(&"あ".repeat(3_000_000)), "あ".repeat(16));
        assert_eq!(tidy_name(&format!("Z{}o", "\u{301}".repeat(100_000))), "Zo");
    }

    #[test]
    fn what_shows_nothing_is_no_name() {
        let unseen = "\u{3164}\u{115F}\u{1160}\u{FFA0}\u{2800}\u{AD}\u{34F}\u{61C}\u{180E}\u{2003}\
                      \u{200B}\u{200D}\u{200F}\u{2060}\u{2067}\u{FE0F}\u{FEFF}\u{E0041}\u{85}\u{1D159}";
        for name in unseen.chars().map(String::from).chain([unseen.to_owned()]) {
            assert_eq!(tidy_name(&name), "", "{name:?}");
        }
    }

    #[test]
    fn what_a_reader_sees_is_kept_whole() {
        for name in ["(*´ω｀*)", "(＾ｏ＾)", "ｶﾞﾝﾀﾞﾑ", "می\u{200C}روم", "हिन्दी", "葛\u{E0100}城"]
        {
            assert_eq!(tidy_name(name), name);
        }
        for character in ["😀", "🇯🇵", "❤️", "e\u{301}", "👩🏽‍❤️‍💋‍👨🏿"]
        {
            assert_eq!(tidy_name(&character.repeat(17)), character.repeat(16));
        }
    }
}
