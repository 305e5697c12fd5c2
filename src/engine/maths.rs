//! The functions that the standard library leaves to the platform. These come from libm, so they
//! give the same digits on every target, and they steer clear of its largest parts.

use std::f64::consts::{FRAC_PI_2, LN_2};

/// The top 32 bits of an eighth of a turn. Past that, libm needs 5 kB of code to reduce an angle.
const EIGHTH_TURN: u32 = 0x3FE9_21FB;

pub fn sin_cos(radians: f64) -> (f64, f64) {
    let quarters = (radians / FRAC_PI_2).round();
    let rest = radians - quarters * FRAC_PI_2;
    // Compared as libm compares it, so that the compiler sees that the rest of libm is not needed.
    let is_reduced = (rest.to_bits() >> 32) as u32 & 0x7FFF_FFFF <= EIGHTH_TURN;
    #[expect(clippy::disallowed_methods)]
    let (sin, cos) = if is_reduced { libm::sincos(rest) } else { (0.0, 1.0) };
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][quarters as i64 as usize % 4]
}

pub fn sin(radians: f64) -> f64 {
    sin_cos(radians).0
}

pub fn cos(radians: f64) -> f64 {
    sin_cos(radians).1
}

/// 2 to this power. libm's own `exp2` brings a table of 4 kB.
pub fn exp2(power: f64) -> f64 {
    libm::exp(power * LN_2)
}

#[cfg(test)]
#[expect(clippy::disallowed_methods)]
mod tests {
    use super::*;

    #[test]
    fn sines_and_cosines_agree_with_libm_in_every_quarter_and_at_its_ends() {
        let scattered = (-2000..2000).map(|n| f64::from(n) * f64::from(n).abs() / 3.0);
        let eighths = (-2000..2000).map(|n| f64::from(n) * FRAC_PI_2 / 2.0);
        for angle in scattered.chain(eighths) {
            let slack = 3e-16 * (1.0 + angle.abs());
            assert!((sin(angle) - libm::sin(angle)).abs() < slack, "{angle}");
            assert!((cos(angle) - libm::cos(angle)).abs() < slack, "{angle}");
        }
    }
}
