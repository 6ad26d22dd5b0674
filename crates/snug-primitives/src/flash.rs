//! Tables that stay in an AVR's flash.

/// A table on a 256-byte boundary, so that an index is the low byte of its entry's address.
///
/// It lives in flash, which only `lpm` can read: Rust code would read RAM at that address.
#[repr(C, align(256))]
pub struct FlashTable(pub [u8; 256]);
