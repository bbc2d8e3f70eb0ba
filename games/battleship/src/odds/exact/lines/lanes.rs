//! The numbers that the method counts in: wrapping words, by themselves or side by side in a vector.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32 as arch;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as arch;
use std::num::Wrapping;
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub, SubAssign};

use crate::odds::exact::vectors::Instructions;

pub(super) type Word = Wrapping<u32>;

/// Sums on the way may overflow. The results are small, so they are right all the same.
pub(super) trait Ring:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + AddAssign + SubAssign
{
    const ZERO: Self;
    const ONE: Self;
}

impl Ring for Word {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);
}

/// Words side by side, each in a lane of its own.
pub(super) trait Lanes: Ring + IndexMut<usize, Output = Word> {
    const COUNT: usize;

    #[inline(always)]
    fn from_fn(mut word: impl FnMut(usize) -> Word) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..Self::COUNT {
            lanes[lane] = word(lane);
        }
        lanes
    }
}

/// Work that is compiled once for each kind of vector. Its hot paths must be `#[inline(always)]`.
pub(super) trait Kernel {
    fn run<V: Lanes>(self);
}

/// Runs `kernel` with AVX2 if `instructions` and the processor allow it. AVX-512 measures no quicker.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn run(instructions: Instructions, kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if instructions.has_avx2() {
        return instructions.run(
            #[inline(always)]
            || kernel.run::<Avx2>(),
        );
    }
    kernel.run::<Portable>();
}

macro_rules! operation {
    ($vector:ident, $operation:ident, $method:ident, $register:ident, $intrinsic:ident) => {
        impl $operation for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unsafe_code)]
            fn $method(self, other: Self) -> Self {
                use arch::{$intrinsic, $register};
                use std::mem::transmute;
                // SAFETY: the type is private, and only `run` names it, where the feature is there. The
                // words and the register have one size, and all bits are valid for both.
                unsafe {
                    let [ours, theirs] = transmute::<[Self; 2], [$register; 2]>([self, other]);
                    transmute::<$register, Self>($intrinsic(ours, theirs))
                }
            }
        }
    };
    ($vector:ident, $operation:ident, $method:ident) => {
        impl $operation for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self[lane].$method(other[lane]))
            }
        }
    };
}

macro_rules! vector {
    ($vector:ident, $count:literal, $bytes:literal $(, $register:ident, $add:ident, $sub:ident, $mul:ident)?) => {
        #[derive(Clone, Copy, PartialEq)]
        #[repr(align($bytes))]
        struct $vector([Word; $count]);

        operation!($vector, Add, add $(, $register, $add)?);
        operation!($vector, Sub, sub $(, $register, $sub)?);
        operation!($vector, Mul, mul $(, $register, $mul)?);

        impl AddAssign for $vector {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $vector {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Ring for $vector {
            const ZERO: Self = Self([Word::ZERO; $count]);
            const ONE: Self = Self([Word::ONE; $count]);
        }

        impl Lanes for $vector {
            const COUNT: usize = $count;
        }

        impl Index<usize> for $vector {
            type Output = Word;

            #[inline(always)]
            fn index(&self, lane: usize) -> &Word {
                // The remainder changes no lane, but spares a bounds check.
                &self.0[lane % $count]
            }
        }

        impl IndexMut<usize> for $vector {
            #[inline(always)]
            fn index_mut(&mut self, lane: usize) -> &mut Word {
                &mut self.0[lane % $count]
            }
        }
    };
}
#[cfg(not(target_feature = "simd128"))]
vector!(Portable, 4, 16);
#[cfg(target_feature = "simd128")]
vector!(Portable, 4, 16, v128, i32x4_add, i32x4_sub, i32x4_mul);
#[cfg(target_arch = "x86_64")]
vector!(Avx2, 8, 32, __m256i, _mm256_add_epi32, _mm256_sub_epi32, _mm256_mullo_epi32);
