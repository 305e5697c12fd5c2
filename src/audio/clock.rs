//! Relates the page's clock to the output's. All times are in seconds.

/// Readings jitter with the device's buffers, so each moves the estimate by only this share.
const TRUST: f64 = 0.05;
/// One that is further off than this means that the output was suspended, or has changed device.
const JUMP: f64 = 0.04;
/// An output whose time stands still for this long has been suspended.
const PATIENCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    #[default]
    Running,
    JustStuck,
    Stuck,
}

#[derive(Default)]
pub struct OutputClock {
    offset: Option<f64>,
    /// The output's time, and the page's when it was first seen.
    last_seen: Option<(f64, f64)>,
    flow: Flow,
}

impl OutputClock {
    /// Whether the output is running, judged by its time, since a browser may say so when it is not.
    pub fn flow(&mut self, output: f64, page: f64) -> Flow {
        let (seen, since) =
            self.last_seen.filter(|(seen, _)| *seen == output).unwrap_or((output, page));
        self.last_seen = Some((seen, since));
        self.flow = match self.flow {
            _ if page - since < PATIENCE => Flow::Running,
            Flow::Running => Flow::JustStuck,
            Flow::JustStuck | Flow::Stuck => Flow::Stuck,
        };
        self.flow
    }

    /// The output has been asked to start, and is given time to.
    pub fn expect_to_run(&mut self) {
        self.last_seen = None;
    }

    /// The sound at time `heard` of the output reached the ear at time `page`.
    pub fn note(&mut self, heard: f64, page: f64) {
        let read = heard - page;
        self.offset = Some(match self.offset {
            Some(offset) if (read - offset).abs() < JUMP => offset + TRUST * (read - offset),
            _ => read,
        });
    }

    /// The time on the output's clock of the sound that reaches the ear at time `page`.
    pub fn heard_at(&self, page: f64) -> f64 {
        page + self.offset.unwrap_or(0.0)
    }
}
