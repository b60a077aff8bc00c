//! Random numbers that are the same on every platform and in every release.

use rand::Rng as _;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg64Mcg);

/// A seed, from which any number of independent streams are derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    number: u64,
    scrambled: u64,
}

impl Seed {
    pub fn new(number: u64) -> Self {
        Self { number, scrambled: scramble(number) }
    }

    pub fn number(self) -> u64 {
        self.number
    }

    #[inline]
    pub fn rng(self, stream: u64) -> Rng {
        let high = scramble(self.scrambled ^ stream);
        Rng(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(scramble(high ^ self.number))))
    }
}

impl Rng {
    /// Streams of one seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Seed::new(seed).rng(stream)
    }

    pub fn from_state(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    pub fn state(&self) -> u128 {
        self.0.state()
    }

    /// A number from 0 up to, but without, `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Fisher-Yates, written out because `rand`'s own shuffle differs between its releases.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The SplitMix64 finaliser: neighbouring seeds must not give related games.
#[inline]
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
