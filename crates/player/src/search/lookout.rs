//! One thread's watch on the clock and the stop signal.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::Control;

/// The intended time between two looks.
const INTERVAL: Duration = Duration::from_micros(500);
const MAX_STRIDE: usize = 2048;

/// A node takes a microsecond in one game and many milliseconds in another, so the work between two looks
/// follows from the time that the last stretch took. A look changes nothing until the search must stop, so
/// searches that are limited by depth or nodes stay repeatable.
pub struct Lookout {
    pub control: Arc<Control>,
    interrupted: Cell<bool>,
    stride: Cell<usize>,
    last_look: Cell<Duration>,
}

impl Lookout {
    /// Does `work` with a lookout that also interrupts the rules, in the middle of a slow list of moves.
    pub fn during<T>(control: &Arc<Control>, work: impl FnOnce(&Lookout) -> T) -> T {
        let lookout = Rc::new(Lookout {
            control: control.clone(),
            interrupted: false.into(),
            stride: 1.into(),
            last_look: control.elapsed().into(),
        });
        let shared = lookout.clone();
        nightrider::interruptible(move || shared.look(), || work(&lookout))
    }

    /// Whether a look has found that the search must stop. From then on, the rules' answers may be incomplete.
    #[inline(always)]
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.get()
    }

    /// Returns whether the search must stop.
    #[cold]
    pub fn look(&self) -> bool {
        self.interrupted.set(self.is_interrupted() || self.control.must_stop());
        self.is_interrupted()
    }

    /// Looks, and returns how many units of the caller's work may pass before the next call.
    #[cold]
    pub fn pace(&self) -> usize {
        self.look();
        let now = self.control.elapsed();
        let stride = match now.saturating_sub(self.last_look.replace(now)) {
            taken if taken < INTERVAL => (2 * self.stride.get()).min(MAX_STRIDE),
            taken if taken < 4 * INTERVAL => self.stride.get().div_ceil(2),
            _ => 1,
        };
        self.stride.set(stride);
        stride
    }
}
