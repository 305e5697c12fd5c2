//! What can be told from a MIDI port's name. Each system adds parts of its own to a device's name,
//! and they change with the socket, the order of plugging and the browser.

/// No system adds as many parts to a name as this.
const MOST_PARTS: usize = 8;
/// Parts of the names of software ports and audio interfaces, as [`plain_name`] gives them.
const NOT_CONTROLLERS: [&str; 20] = [
    "midithrough",
    "virtual",
    "virmidi",
    "iacdriver",
    "iacbus",
    "loopmidi",
    "loopbe",
    "loopback",
    "network",
    "rtpmidi",
    "pipewire",
    "interface",
    "focusrite",
    "scarlett",
    "clarett",
    "steinberg",
    "audiobox",
    "kompleteaudio",
    "fireface",
    "babyface",
];

/// The device's own name: `Acme Deck` for `2- Acme Deck`, `Acme Deck MIDI 1` and the like.
pub fn model_name<'a>(port: &'a str) -> &'a str {
    let shorter = |name: &&'a str| {
        let rest = without_prefix(name).or_else(|| without_suffix(name))?.trim();
        (!plain_name(rest).is_empty()).then_some(rest)
    };
    std::iter::successors(Some(port.trim()), shorter).take(MOST_PARTS).last().unwrap_or(port)
}

/// What two ports have in common if they are the same model.
pub fn identity(port: &str) -> String {
    plain_name(model_name(port))
}

pub fn may_be_a_controller(port: &str) -> bool {
    let name = plain_name(port);
    !NOT_CONTROLLERS.iter().any(|part| name.contains(part))
}

/// Without case, spaces or punctuation.
pub fn plain_name(name: &str) -> String {
    let significant = |letter: &char| !letter.is_ascii() || letter.is_ascii_alphanumeric();
    name.chars().filter(significant).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// Windows writes `2- Deck` and `MIDIIN2 (Deck)`, and ALSA `Deck:Deck`.
fn without_prefix(name: &str) -> Option<&str> {
    let numbered = name.split_once("- ").filter(|(number, _)| is_number(number.trim_end()));
    let wrapped = name.strip_suffix(')').and_then(|name| name.split_once(" ("));
    let wrapped =
        wrapped.filter(|(kind, _)| kind.starts_with("MIDIIN") || kind.starts_with("MIDIOUT"));
    let repeated = name.split_once(':').filter(|(client, port)| port.starts_with(client));
    numbered.or(wrapped).or(repeated).map(|(_, rest)| rest)
}

/// `Deck 20:0`, `Deck #2`, `Deck (2)`, `Deck [2]`, `Deck MIDI 1`, `Deck Port 1` and `Deck Bluetooth`.
/// A bare number stays, since it is as likely to be the model's.
fn without_suffix(name: &str) -> Option<&str> {
    let (rest, last) = name.rsplit_once(' ')?;
    if is_number(last) {
        let (rest, kind) = rest.rsplit_once(' ')?;
        return ["midi", "port"].contains(&plain_name(kind).as_str()).then_some(rest);
    }
    let is_address = last.split(':').all(is_number);
    let is_count = is_number(last.trim_matches(['#', '(', ')', '[', ']']));
    (is_address || is_count || last == "Bluetooth").then_some(rest)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
