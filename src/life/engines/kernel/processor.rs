//! Chooses an instruction set, and gives hints to the processor's cache.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The instruction sets that this processor has, best first, by their names in `LIFE13H_SIMD`.
pub fn available_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let mut levels = vec![("best", best)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = best.as_avx2() {
        levels.push(("avx2", fearless_simd::Simd::level(avx2)));
    }
    levels.push(("baseline", Level::baseline()));
    levels
}

/// The best instruction set, unless the environment names a lesser one.
pub fn chosen_level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let requested = requested_level_name();
        for (name, level) in available_levels() {
            if requested.as_deref() == Some(name) {
                return level;
            }
        }
        Level::new()
    });
    *CHOSEN
}

/// This asks at run time what `is_avx512` asks of a type.
pub fn uses_avx512(_level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if _level.as_avx512().is_some() {
        return true;
    }
    false
}

/// A browser has no environment. There the instruction set is the one that the program was compiled for.
fn requested_level_name() -> Option<String> {
    if cfg!(target_arch = "wasm32") { None } else { std::env::var("LIFE13H_SIMD").ok() }
}

/// Asks for some memory to be brought into the cache, if the processor has a way to. Any address will do.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        fetch(sse2, _address.cast());
    }
}
