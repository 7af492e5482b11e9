//! The Adam optimiser, without its correction for the first steps, which a slow start of the rate stands in for.

/// A gradient of about this size or less, as a rare input has, makes less than a full step.
const FAINT: f32 = 0.02;

/// The running mean of each gradient, and of its square.
#[derive(Clone, Copy)]
pub struct Moments<const N: usize>([f32; N], [f32; N]);

impl<const N: usize> Moments<N> {
    pub const ZERO: Self = Moments([0.0; N], [0.0; N]);

    /// What to add to the weights that have this gradient.
    #[inline(always)]
    pub fn step(&mut self, gradient: &[f32; N], rate: f32) -> [f32; N] {
        // The small constants keep idle weights' moments from becoming subnormal, which is slow.
        let mut step = [0.0; N];
        for i in 0..N {
            self.0[i] = 0.9 * self.0[i] + 0.1 * gradient[i] + 1e-20;
            self.1[i] = 0.995 * self.1[i] + 0.005 * gradient[i] * gradient[i] + 1e-20;
            step[i] = -rate * self.0[i] / (self.1[i].sqrt() + FAINT);
        }
        step
    }
}

#[inline(always)]
pub fn add<const N: usize>(to: &mut [f32; N], values: &[f32; N]) {
    for (to, value) in to.iter_mut().zip(values) {
        *to += value;
    }
}
