//! Players' names, as the cabinet and the server both keep them.

/// In characters.
pub const LONGEST_NAME: usize = 16;

/// A name on one line, with single spaces, and without the marks that turn other text around.
pub fn tidy_name(typed: &str) -> String {
    let mut name = String::new();
    let mut gap = false;
    for letter in typed.chars() {
        match letter {
            '\u{200B}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => {}
            '\0'..=' ' | '\u{7F}'..='\u{A0}' | '\u{2028}' | '\u{2029}' | '\u{3000}' => {
                gap = !name.is_empty()
            }
            _ if name.chars().count() + usize::from(gap) >= LONGEST_NAME => break,
            _ => name.extend(std::mem::take(&mut gap).then_some(' ').into_iter().chain([letter])),
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_tidy_line() {
        assert_eq!(tidy_name("\u{3000} DJ\t\n ねこ\u{202E} "), "DJ ねこ");
        assert_eq!(tidy_name(&"あ".repeat(40)), "あ".repeat(16));
    }
}
