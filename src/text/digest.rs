//! The checksum that stored files carry.

/// FNV-1a. It is part of the formats of saved games and packs.
pub fn digest_of(text: &str) -> String {
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("fnv-{hash:016x}")
}
