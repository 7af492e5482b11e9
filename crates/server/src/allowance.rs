//! How fast one client can fill the store with new games and designs. Nothing that is stored is ever removed.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::limits::{STORED_AT_ONCE, STORED_EACH_SECOND};
use crate::lock;
use crate::protocol::ErrorCode;

/// For each client, the time at which its allowance will be whole again.
#[derive(Default)]
pub struct Allowances(Mutex<HashMap<IpAddr, Instant>>);

impl Allowances {
    /// Counts a new game or design against its client, or refuses it.
    pub fn spend(&self, address: IpAddr, bytes: usize, now: Instant) -> Result<()> {
        let mut clients = lock(&self.0);
        if clients.len() == clients.capacity() {
            clients.retain(|_, whole| *whole > now);
            let kept = clients.len();
            clients.reserve(kept);
        }
        let whole = clients.entry(client(address)).or_insert(now);
        let owed = whole.saturating_duration_since(now) + time_to_regain(bytes.max(STORED_EACH_SECOND));
        let wait = owed.saturating_sub(time_to_regain(STORED_AT_ONCE));
        if !wait.is_zero() {
            return Err(ErrorCode::Busy.because(format!(
                "this address has reached its limit of new games and designs: try again in {} s",
                wait.as_secs_f64().ceil()
            )));
        }
        *whole = now + owed;
        Ok(())
    }
}

fn time_to_regain(bytes: usize) -> Duration {
    Duration::from_secs(bytes as u64) / STORED_EACH_SECOND as u32
}

/// One IPv6 connection usually comes with a whole /64.
fn client(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_runs_out_for_one_client_and_comes_back() {
        let (allowances, start) = (Allowances::default(), Instant::now());
        let accepted = |address: &str, bytes, seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..6000).filter(|_| allowances.spend(address.parse().unwrap(), bytes, now).is_ok()).count()
        };
        assert_eq!(accepted("192.0.2.1", 100, 0), 5000);
        assert_eq!(accepted("::ffff:192.0.2.1", 100, 0), 0);
        assert_eq!(accepted("192.0.2.2", 1_000_000, 0), 50);
        assert_eq!(accepted("2001:db8::1", 100, 0), 5000);
        assert_eq!(accepted("2001:db8::2", 100, 0), 0);
        assert_eq!(accepted("2001:db8:0:1::1", 100, 0), 5000);
        assert_eq!(accepted("192.0.2.1", 100, 7), 7);
        assert_eq!(accepted("192.0.2.1", 100, 100_000), 5000);
    }
}
