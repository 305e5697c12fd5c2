//! Makes a chart from a song. Every two bars are a passage with one figure, chosen by its place in
//! the phrase and its energy. Its notes go on its strongest onsets, and then a hand's limits thin them.

use super::note::{Kind, LONGEST_REST, Note, SPIN_REST};
use super::tuning::{Level, Repertoire};
use crate::engine::audio::song::Song;
use crate::engine::rng::Rng;
use libm::sin;
use std::f64::consts::TAU;

/// In sixteenths.
const BAR: usize = 16;
const PASSAGE: usize = 2 * BAR;
const BARS_PER_PHRASE: usize = 8;
/// An onset whose strongest band is weaker than this may not be heard.
const AUDIBLE: u8 = 48;
/// Passages whose onsets differ by less than this share, and energies by this much, are the same music.
const ALIKE: f64 = 0.16;
const ALIKE_ENERGY: f64 = 0.06;
/// The share of the top rate of notes that the quietest music still gets.
const LEAST_RATE: f64 = 0.12;
/// A drop has this share of the song's greatest energy, and has risen by this share of it.
const DROP_ENERGY: f64 = 0.8;
const DROP_RISE: f64 = 0.18;
/// In seconds.
const SHORTEST_SPIN: f64 = 0.85;
const SHORTEST_HOLD: f64 = 0.4;
/// How far a sweep goes from the middle, and how far a bright or dull sound leans from it, in lanes.
const SWEEP: f64 = 0.33;
const LEAN: f64 = 0.09;

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    Sweep,
    Hits,
    Holds,
    Scratches,
    Cuts,
    /// A sweep, with hits on its heaviest beats.
    Duet,
}

/// For each passage of a phrase, the figures between which its rhythm chooses.
type Plan = [[Figure; 2]; 4];
const PLANS: [(f64, Plan); 3] = {
    use Figure::*;
    [
        (0.7, [[Hits, Duet], [Scratches; 2], [Sweep, Duet], [Cuts; 2]]),
        (0.2, [[Hits, Duet], [Sweep; 2], [Hits, Holds], [Scratches; 2]]),
        (0.0, [[Holds; 2], [Sweep; 2], [Holds, Hits], [Sweep; 2]]),
    ]
};

/// Two bars of the song.
#[derive(Clone)]
struct Passage {
    /// Its first sixteenth, which is negative if the song begins in the middle of it.
    start: isize,
    /// Which of its phrase's four it is.
    place: usize,
    onsets: [[u8; 3]; PASSAGE],
    /// Each bar's energy against the song's greatest, on the scale of the rate of notes.
    drives: [f64; 2],
}

/// In order of time, and none before `lead_in` seconds.
pub fn chart(song: &Song, level: &Level, lead_in: f64) -> Vec<Note> {
    let (mut notes, mut models) = (Vec::new(), Vec::<Passage>::new());
    for passage in passages(song) {
        let known = models.iter().position(|model| model.is_like(&passage));
        let model = match known {
            Some(index) => &models[index],
            None => models.push_mut(passage.clone()),
        };
        model.write(song, passage.start, level, &mut notes);
    }
    for bar in drops(song) {
        write_spin(song, bar, level, &mut notes);
    }
    notes.retain(|note| note.at >= lead_in && note.until < song.seconds);
    notes.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut notes = thinned(notes, level);
    connect(&mut notes, level);
    notes
}

fn peak_energy(song: &Song) -> f64 {
    song.energies.iter().copied().fold(f32::MIN_POSITIVE, f32::max).into()
}

fn passages(song: &Song) -> impl Iterator<Item = Passage> {
    let peak = peak_energy(song);
    let first = song.first_phrase as isize - BARS_PER_PHRASE as isize;
    (first..song.energies.len() as isize).step_by(2).enumerate().map(move |(index, bar)| {
        let start = bar * BAR as isize;
        let onset = |step| usize::try_from(start + step as isize).map_or([0; 3], |n| song.onset(n));
        let drive = |bar| {
            let share = usize::try_from(bar).map_or(0.0, |bar| song.energy(bar) / peak);
            share * share.sqrt()
        };
        Passage {
            start,
            place: index % 4,
            onsets: std::array::from_fn(onset),
            drives: [bar, bar + 1].map(drive),
        }
    })
}

fn is_audible(onset: [u8; 3]) -> bool {
    onset.iter().any(|band| *band >= AUDIBLE)
}

impl Passage {
    fn is_like(&self, other: &Passage) -> bool {
        let is_as_driven = |bar: usize| (self.drives[bar] - other.drives[bar]).abs() < ALIKE_ENERGY;
        if self.place != other.place || !(0..2).all(is_as_driven) {
            return false;
        }
        let pairs = self.onsets.as_flattened().iter().zip(other.onsets.as_flattened());
        let difference: f64 = pairs.clone().map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        difference <= ALIKE * pairs.map(|(a, b)| f64::from(*a.max(b))).sum::<f64>()
    }

    /// Writes its notes into the two bars from `start`, wherever those have an onset too.
    fn write(&self, song: &Song, start: isize, level: &Level, notes: &mut Vec<Note>) {
        // The rhythm is the seed, so that other music gets other figures.
        let rhythm = self
            .onsets
            .iter()
            .fold(0, |bits, onset| bits << 1 | u32::from(onset[0].max(onset[1]) > 128));
        let mut rng = Rng::stream(rhythm, self.place as u32);
        let (figure, side) = (self.figure(level, &mut rng), rng.sign());
        let heard = |step: usize| {
            let sixteenth = usize::try_from(start + step as isize).ok()?;
            is_audible(song.onset(sixteenth)).then(|| song.time_of(sixteenth))
        };
        let parts: &[(Kind, f64)] = match figure {
            Figure::Sweep => &[(Kind::Catch, 1.0)],
            Figure::Hits => &[(Kind::Hit, 1.0)],
            Figure::Holds => &[(Kind::Hold, 0.6)],
            Figure::Scratches => &[(Kind::Scratch, 1.0)],
            Figure::Cuts => &[(Kind::Cut, 0.9)],
            Figure::Duet => &[(Kind::Catch, 0.8), (Kind::Hit, 0.3)],
        };
        for &(kind, share) in parts {
            let steps = self.strongest(song, kind, share, level);
            for (index, &step) in steps.iter().enumerate() {
                let Some(at) = heard(step) else { continue };
                let room = steps.get(index + 1).unwrap_or(&PASSAGE) - step;
                let held = room as f64 / 4.0 * song.beat_seconds() - 1.05 * level.change;
                let note = Note::new(kind, at);
                notes.push(match kind {
                    Kind::Catch => Note { lane: self.lane(step, side, level), ..note },
                    Kind::Hold if held < SHORTEST_HOLD => Note::new(Kind::Hit, at),
                    Kind::Hold => Note { until: at + held, ..note },
                    _ => note,
                });
            }
        }
    }

    fn figure(&self, level: &Level, rng: &mut Rng) -> Figure {
        let drive = (self.drives[0] + self.drives[1]) / 2.0;
        let (_, plan) = PLANS.iter().find(|(least, _)| drive >= *least).unwrap_or(&PLANS[2]);
        match (rng.pick(&plan[self.place]), level.repertoire) {
            (Figure::Duet, Repertoire::Basic | Repertoire::Full) if self.place == 0 => Figure::Hits,
            (Figure::Duet, Repertoire::Basic | Repertoire::Full) => Figure::Sweep,
            (Figure::Scratches, Repertoire::Basic) => Figure::Sweep,
            (Figure::Holds | Figure::Cuts, Repertoire::Basic) => Figure::Hits,
            (figure, _) => figure,
        }
    }

    /// The sixteenths that get a note, in order. `share` is of the usual number.
    fn strongest(&self, song: &Song, kind: Kind, share: f64, level: &Level) -> Vec<usize> {
        let note = |step: usize| {
            let kind = if kind == Kind::Hold { Kind::Hit } else { kind };
            Note::new(kind, song.time_of(step))
        };
        let fits = |a: usize, b: usize| note(a.min(b)).leaves_time_for(&note(a.max(b)), level);
        let mut chosen: Vec<usize> = Vec::new();
        for (bar, drive) in self.drives.into_iter().enumerate() {
            let rate = share * level.top_rate * (LEAST_RATE + (1.0 - LEAST_RATE) * drive);
            let wanted = chosen.len() + ((rate * song.bar_seconds()).round() as usize).max(1);
            let steps = bar * BAR..(bar + 1) * BAR;
            let mut steps: Vec<usize> =
                steps.filter(|step| is_audible(self.onsets[*step])).collect();
            steps.sort_by(|a, b| self.weight(*b, kind).total_cmp(&self.weight(*a, kind)));
            for step in steps {
                if chosen.len() < wanted && chosen.iter().all(|other| fits(step, *other)) {
                    chosen.push(step);
                }
            }
        }
        chosen.sort_unstable();
        chosen
    }

    /// Pads play the drums, and the wheel the tune. A beat counts for more than what lies between.
    fn weight(&self, step: usize, kind: Kind) -> f64 {
        let [low, mid, high] = self.onsets[step].map(f64::from);
        let strength = match kind {
            Kind::Hit | Kind::Hold => low + 0.9 * mid + 0.25 * high,
            _ => 0.6 * low + mid + 0.5 * high,
        };
        strength * [0.5, 0.8, 1.0, 1.08, 1.25][step.trailing_zeros().min(4) as usize]
    }

    fn lane(&self, step: usize, side: f64, level: &Level) -> f64 {
        let [low, _, high] = self.onsets[step].map(f64::from);
        let swing = sin(TAU * step as f64 / BAR as f64 / level.sweep_bars);
        0.5 + side * SWEEP * swing + LEAN * (high - low) / 255.0
    }
}

/// The bars on which the music drops, a phrase or more apart.
fn drops(song: &Song) -> Vec<usize> {
    let peak = peak_energy(song);
    let from = |bar: usize| (song.energy(bar) + song.energy(bar + 1)) / 2.0 / peak;
    let rise = |bar: usize| from(bar) - from(bar - 2);
    let mut drops: Vec<usize> = Vec::new();
    for bar in 2..song.energies.len() {
        let is_a_drop = from(bar) >= DROP_ENERGY && rise(bar) >= DROP_RISE.max(rise(bar + 1));
        if is_a_drop && drops.last().is_none_or(|last| bar - last >= BARS_PER_PHRASE) {
            drops.push(bar);
        }
    }
    drops
}

/// A spin of whole beats, and a hit on the drop that it leads to, in place of whatever was there.
fn write_spin(song: &Song, bar: usize, level: &Level, notes: &mut Vec<Note>) {
    let drop = song.time_of(bar * BAR);
    let beats = (SHORTEST_SPIN / song.beat_seconds()).ceil();
    let spin = Note {
        until: drop - 1.05 * SPIN_REST,
        ..Note::new(Kind::Spin, drop - beats * song.beat_seconds())
    };
    let hit = is_audible(song.onset(bar * BAR)).then(|| Note::new(Kind::Hit, drop));
    for new in [Some(spin), hit].into_iter().flatten() {
        notes.retain(|note| note.leaves_time_for(&new, level) || new.leaves_time_for(note, level));
        notes.push(new);
    }
}

/// Of two notes that are too close, the earlier goes: the later is more often on a downbeat.
fn thinned(notes: Vec<Note>, level: &Level) -> Vec<Note> {
    let mut kept: Vec<Note> = Vec::new();
    for note in notes.into_iter().rev() {
        let mut near = kept.iter().rev().take_while(|later| later.at < note.until + LONGEST_REST);
        if near.all(|later| note.leaves_time_for(later, level)) {
            kept.push(note);
        }
    }
    kept.reverse();
    kept
}

/// Brings each catch within reach of the last, and has scratches go forth and back in turn.
fn connect(notes: &mut [Note], level: &Level) {
    let mut last_catch: Option<Note> = None;
    let mut way = 0;
    for note in notes {
        way = match note.kind {
            Kind::Scratch if way == 1 => -1,
            Kind::Scratch => 1,
            _ => 0,
        };
        note.way = way;
        if note.kind == Kind::Catch {
            // The first is where the needle starts.
            let last = last_catch.unwrap_or(Note::new(Kind::Catch, note.at));
            let reach = level.top_speed * (note.at - last.at);
            note.lane = note.lane.clamp(last.lane - reach, last.lane + reach);
            last_catch = Some(*note);
        }
    }
}
