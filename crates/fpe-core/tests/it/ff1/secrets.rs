//! What must not be shown.

use cipher::consts::U16;
use cipher::{BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser};
use fpe_core::Ff1;

use crate::support::stand_in::StandIn;

#[test]
fn debug_shows_no_key() {
    /// Unlike AES, this cipher prints its key to whoever asks.
    #[derive(Debug)]
    struct Careless([u8; 4]);
    impl BlockSizeUser for Careless {
        type BlockSize = U16;
    }
    impl BlockCipherEncrypt for Careless {
        fn encrypt_with_backend(&self, rounds: impl BlockCipherEncClosure<BlockSize = U16>) {
            StandIn::aes(&self.0.repeat(4)).encrypt_with_backend(rounds);
        }
    }
    let shown = |key| format!("{:#?}", Ff1::new(Careless(key)));
    assert!(shown([1, 2, 3, 4]).starts_with("Ff1"));
    assert_eq!(shown([1, 2, 3, 4]), shown([5, 6, 7, 8]));
}
