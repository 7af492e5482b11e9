//! The two numbers that a score is made of.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A score for the middle game and one for the ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Phased(pub i32, pub i32);

impl Phased {
    pub const ZERO: Phased = Phased(0, 0);

    pub const fn flat(value: i32) -> Phased {
        Phased(value, value)
    }

    pub fn rounded(middle: f32, end: f32) -> Phased {
        Phased(middle.round() as i32, end.round() as i32)
    }

    pub fn scaled(self, factor: f32) -> Phased {
        Phased::rounded(self.0 as f32 * factor, self.1 as f32 * factor)
    }
}

impl Add for Phased {
    type Output = Phased;

    #[inline(always)]
    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Phased {
    type Output = Phased;

    #[inline(always)]
    fn neg(self) -> Phased {
        Phased(-self.0, -self.1)
    }
}

impl Sub for Phased {
    type Output = Phased;

    #[inline(always)]
    fn sub(self, other: Phased) -> Phased {
        self + -other
    }
}

impl Mul<i32> for Phased {
    type Output = Phased;

    #[inline(always)]
    fn mul(self, factor: i32) -> Phased {
        Phased(self.0 * factor, self.1 * factor)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl SubAssign for Phased {
    #[inline(always)]
    fn sub_assign(&mut self, other: Phased) {
        *self = *self - other;
    }
}
