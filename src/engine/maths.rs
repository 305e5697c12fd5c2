//! Arithmetic that gives the same digits on every target, which the standard library's does not,
//! and that steers clear of the largest parts of libm.

use std::f64::consts::{FRAC_PI_2, LN_2};

/// 1/0!, 1/1!, and so on: as many terms as a series needs within an eighth of a turn.
const INVERSE_FACTORIALS: [f64; 18] = {
    let (mut terms, mut n) = ([1.0; 18], 1);
    while n < terms.len() {
        terms[n] = terms[n - 1] / n as f64;
        n += 1;
    }
    terms
};

/// By Taylor's series. libm's own spends 4 kB on the last digit of huge angles.
pub fn sin_cos(radians: f64) -> (f64, f64) {
    let quarters = (radians / FRAC_PI_2).round_ties_even();
    let rest = radians - quarters * FRAC_PI_2;
    let (mut sin, mut cos) = (0.0, 0.0);
    for [even, odd] in INVERSE_FACTORIALS.as_chunks().0.iter().rev() {
        (sin, cos) = (odd - sin * (rest * rest), even - cos * (rest * rest));
    }
    sin *= rest;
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
