//! Clock comments: `[%clk 0:04:58]`.

use std::time::Duration;

/// The time left that a comment records.
pub fn clock(comment: &str) -> Option<Duration> {
    let (time, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    let seconds =
        time.trim().split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// The comment that records this time left, to the millisecond.
pub fn clock_comment(left: Duration) -> String {
    let seconds = left.as_secs();
    let fraction = format!(".{:03}", left.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("[%clk {}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
