//! Zeroed memory for the transposition table.

use std::ops::DerefMut;

/// The size of a cache line, to which the bytes are aligned.
const ALIGNMENT: usize = 64;

pub struct Pages {
    bytes: Box<dyn DerefMut<Target = [u8]> + Send>,
    length: usize,
}

impl Pages {
    /// `None` if the system refuses that much.
    pub fn new(length: usize) -> Option<Pages> {
        #[cfg(any(unix, windows))]
        if length >= HUGE_PAGE {
            return mapped(length);
        }
        let (mut bytes, padded) = (Vec::new(), length.checked_add(ALIGNMENT)?);
        bytes.try_reserve_exact(padded).ok()?;
        bytes.resize(padded, 0);
        Some(Pages { bytes: Box::new(bytes), length })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        let start = self.bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        &mut self.bytes[start..start + self.length]
    }
}

#[cfg(any(unix, windows))]
const HUGE_PAGE: usize = 2 << 20;

/// A mapping costs no time until its pages are written, and can have huge pages.
#[cfg(any(unix, windows))]
fn mapped(length: usize) -> Option<Pages> {
    let map = memmap2::MmapMut::map_anon(length).ok()?;
    // Nearly every probe misses the caches, and with small pages it has to look its address up too.
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Some(Pages { bytes: Box::new(map), length })
}
