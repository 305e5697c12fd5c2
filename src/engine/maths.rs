//! The functions that the standard library leaves to the platform. These come from libm, so they
//! give the same digits on every target, and they steer clear of its largest parts.

use std::f64::consts::{LN_2, TAU};

/// The top 32 bits of 2^20 quarter turns. Past that, libm needs 1.5 kB more to reduce an angle.
const HUGE_ANGLE: u32 = 0x4139_21FB;

pub fn sin_cos(radians: f64) -> (f64, f64) {
    // Compared as libm compares it, so that the compiler sees that the rest of libm is not needed.
    let is_huge = |angle: f64| (angle.to_bits() >> 32) as u32 & 0x7FFF_FFFF >= HUGE_ANGLE;
    let angle = if is_huge(radians) { radians - (radians / TAU).round() * TAU } else { radians };
    #[expect(clippy::disallowed_methods)]
    if is_huge(angle) { (0.0, 1.0) } else { libm::sincos(angle) }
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
    fn ordinary_angles_give_libm_s_digits_and_huge_ones_come_close() {
        for angle in (-2000..2000).map(|n| f64::from(n) * f64::from(n).abs() / 3.0) {
            assert_eq!((sin(angle), cos(angle)), (libm::sin(angle), libm::cos(angle)));
            assert!((sin(angle * 1e3) - libm::sin(angle * 1e3)).abs() < 1e-6);
        }
    }
}
