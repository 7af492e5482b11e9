//! A window onto a stream of bytes.

use std::io::{self, Read};

const WINDOW: usize = 1 << 16;
/// How far a reader can look ahead.
pub(super) const LOOKAHEAD: usize = 256;

pub(super) struct Input<R> {
    source: R,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    /// The bytes of the stream that came before the buffer.
    passed: u64,
    finished: bool,
}

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Self {
        Input { source, buffer: vec![0; WINDOW].into(), start: 0, end: 0, passed: 0, finished: false }
    }

    /// The next bytes: at least [`LOOKAHEAD`] of them, unless the stream ends first.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.end - self.start < LOOKAHEAD && !self.finished {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.passed += self.start as u64;
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < LOOKAHEAD && !self.finished {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => (self.end, self.finished) = (self.end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.close();
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// How many bytes have been taken.
    #[inline]
    pub fn offset(&self) -> u64 {
        self.passed + self.start as u64
    }

    /// Gives no more bytes.
    pub fn close(&mut self) {
        (self.start, self.finished) = (self.end, true);
    }

    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.start += count;
    }

    /// Moves bytes to `kept`, while it holds no more than `limit`, up to the first that passes the test.
    /// Returns that byte, which stays in the stream.
    #[inline]
    pub fn take_until(
        &mut self,
        stop: impl Fn(u8) -> bool,
        kept: &mut Vec<u8>,
        limit: usize,
    ) -> io::Result<Option<u8>> {
        loop {
            let ahead = self.ahead()?;
            let length = ahead.iter().position(|&byte| stop(byte)).unwrap_or(ahead.len());
            if kept.len() <= limit {
                kept.extend_from_slice(&ahead[..length]);
            }
            let next = ahead.get(length).copied();
            self.start += length;
            if next.is_some() || length == 0 {
                return Ok(next);
            }
        }
    }
}
