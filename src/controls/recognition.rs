//! Finds a wheel, its encoding and its touch sensor among all that a controller sent during a slow
//! turn each way.

use super::profile::{Address, Reading};
use super::wheel::{Encoding, Wheel};
use std::collections::BTreeSet;

/// A turn must come to this many of the wheel's own steps to be told from noise.
pub const FEWEST_STEPS: f64 = 8.0;
/// And this share of all its movement must go one way, which a jittering fader's never does.
const STEADINESS: f64 = 0.8;
/// A touch sensor is down for at least this share of each turn. A button that was pressed is not.
const TOUCHED_SHARE: f64 = 0.15;
const STILL: u8 = 0x40;

#[derive(Clone, Copy)]
pub struct Heard {
    pub reading: Reading,
    pub time: f64,
}

pub struct FoundWheel {
    /// The one that went furthest comes first.
    pub wheel: Vec<Address>,
    pub touch: Vec<Address>,
    pub encoding: Encoding,
    /// 1 if it counts clockwise, and otherwise -1.
    pub direction: i32,
}

/// How far a control went, if it is read in some encoding.
pub struct Travel {
    pub net: f64,
    /// A message that reports no movement counts as a step here, since wheels seldom send one.
    gross: f64,
}

/// The wheel is the control that went furthest, steadily one way and then steadily back. Its top and
/// rim may be two controls, but a position's high byte is no second wheel.
pub fn find_wheel(turns: [&[Heard]; 2], taken: &[Address]) -> Option<FoundWheel> {
    let mut spoke: BTreeSet<Address> = turns[0].iter().map(|heard| heard.reading.address).collect();
    spoke.retain(|address| !taken.contains(address));
    let mut found: Vec<(Address, (Encoding, f64))> =
        spoke.iter().filter_map(|&address| Some((address, recognise(address, turns)?))).collect();
    found.sort_by(|(_, a), (_, b)| b.1.abs().total_cmp(&a.1.abs()));
    let &(main, (encoding, net)) = found.first()?;
    found.retain(|&(address, (other, _))| {
        address == main || other == encoding && encoding != Encoding::Position
    });
    let wheel: Vec<Address> = found.iter().map(|(address, _)| *address).collect();
    let touch = spoke.into_iter().filter(|&address| is_touch(address, &wheel, turns)).collect();
    Some(FoundWheel { wheel, touch, encoding, direction: net.signum() as i32 })
}

fn is_touch(address: Address, wheel: &[Address], turns: [&[Heard]; 2]) -> bool {
    let mut is_down = false;
    turns.iter().all(|turn| {
        let (mut moves, mut touched) = (0.0, 0.0);
        for Heard { reading, .. } in *turn {
            if wheel.contains(&reading.address) {
                moves += 1.0;
                touched += f64::from(u8::from(is_down));
            } else if reading.address == address {
                if !reading.may_be_a_button() {
                    return false;
                }
                is_down = reading.value > 0;
            }
        }
        touched >= TOUCHED_SHARE * moves
    })
}

/// The encoding in which a control went steadily one way and then the other, and how far it went
/// first. `41` may be +1, -63 or -1; since the turns were slow, the smallest steps are the true ones.
fn recognise(address: Address, turns: [&[Heard]; 2]) -> Option<(Encoding, f64)> {
    let mut best: Option<(Encoding, f64, f64)> = None;
    for encoding in
        [Encoding::Offset, Encoding::TwosComplement, Encoding::SignMagnitude, Encoding::Position]
    {
        let (there, back) =
            (travel(turns[0], &[address], encoding), travel(turns[1], &[address], encoding));
        let steady = |turn: &Travel| turn.net.abs() >= FEWEST_STEPS.max(STEADINESS * turn.gross);
        let gross = there.gross + back.gross;
        if steady(&there)
            && steady(&back)
            && there.net * back.net < 0.0
            && best.is_none_or(|best| gross < best.2)
        {
            best = Some((encoding, there.net, gross));
        }
    }
    let (encoding, net, _) = best?;
    // A wheel that counts steps has no reason to report none; one that reports speed must.
    let stops = |turn: &[Heard]| {
        turn.iter().any(|heard| heard.reading == Reading { address, value: STILL })
    };
    let is_speed = encoding == Encoding::Offset && stops(turns[0]) && stops(turns[1]);
    Some((if is_speed { Encoding::Speed } else { encoding }, net))
}

pub fn travel(heard: &[Heard], addresses: &[Address], encoding: Encoding) -> Travel {
    let (mut wheel, mut travel) = (Wheel::default(), Travel { net: 0.0, gross: 0.0 });
    for heard in heard.iter().filter(|heard| addresses.contains(&heard.reading.address)) {
        let steps = wheel.read(encoding, heard.reading.value, heard.time);
        travel = Travel { net: travel.net + steps, gross: travel.gross + steps.abs().max(1.0) };
    }
    travel
}
