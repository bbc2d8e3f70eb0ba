//! Choosing the instruction set at run time.

/// Whether to use what the processor has beyond its architecture's baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    Portable,
    Best,
}

impl Instructions {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn has_avx2(self) -> bool {
        self == Self::Best && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
    }

    /// Only what is inlined into `work` is compiled for each set, so its hot paths are `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            #[target_feature(enable = "avx2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has both features, as was just checked.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
