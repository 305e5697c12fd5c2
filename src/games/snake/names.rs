//! What snakes are called. A bot's handle is made from its number.

use super::fighter::Id;

/// The counts have no common factor, so 552 bots in a row all get different handles.
const FRONTS: &str = "ACID BASS DUB NEON ECHO FUZZ DISCO VINYL TURBO LOFI HYPER RAVE SUB AMP \
                      FLUX GLOW ZIG MEGA SYNC DROP LOOP WAX FUNK VOLT";
const BACKS: &str = "BOA FANG ASP COIL HISS VIPER MAMBA COBRA KRAIT ADDER EEL WORM NOODLE TAIL \
                     BITE SCALE NAGA VENOM RATTLE WYRM ZAG SLINK HYDRA";

/// The players' own names.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a [(Id, &'a str)]);

impl Names<'_> {
    pub fn of(self, id: Id) -> String {
        match id {
            Id::Bot(number) => format!("{}{}", word(FRONTS, number), word(BACKS, number)),
            Id::Player(_) => {
                self.0.iter().find(|(known, _)| *known == id).map_or("", |(_, name)| name).into()
            }
        }
    }
}

fn word(words: &str, number: u32) -> &str {
    let mut words = words.split_ascii_whitespace();
    words.nth(number as usize % words.clone().count()).unwrap_or_default()
}
