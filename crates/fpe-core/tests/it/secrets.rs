//! What must not be shown.

use std::fmt::Debug;
use std::marker::PhantomData;

use cipher::array::ArraySize;
use cipher::consts::U4;
use cipher::{BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, Key, KeyInit, KeySizeUser};
use fpe_core::{Ff1, Ff1Plus, Ff1Plus64, Ff2, Ff3, Ff3_1};

use crate::support::stand_in::Subkeyed;

/// Unlike AES, this cipher prints its key to whoever asks.
#[derive(Debug)]
struct Careless<Size>([u8; 4], PhantomData<Size>);

impl<Size: ArraySize> BlockSizeUser for Careless<Size> {
    type BlockSize = Size;
}

impl<Size> KeySizeUser for Careless<Size> {
    type KeySize = U4;
}

impl<Size> KeyInit for Careless<Size> {
    fn new(key: &Key<Self>) -> Self {
        Self((*key).into(), PhantomData)
    }
}

impl<Size: ArraySize> BlockCipherEncrypt for Careless<Size> {
    fn encrypt_with_backend(&self, _: impl BlockCipherEncClosure<BlockSize = Size>) {
        panic!("showing a mode ran its cipher, under {:?}", self.0);
    }
}

#[track_caller]
fn assert_hides_key<M: Debug>(name: &str, mode: impl Fn(&Key<Careless<()>>) -> M) {
    let shown = |key: [u8; 4]| format!("{:#?}", mode(&key.into()));
    assert!(shown([1, 2, 3, 4]).starts_with(&format!("{name} ")));
    assert_eq!(shown([1, 2, 3, 4]), shown([5, 6, 7, 8]));
}

#[test]
fn debug_shows_no_key() {
    assert_hides_key("Ff1", |key| Ff1::new(Careless::new(key)));
    assert_hides_key("Ff1Plus", |key| Ff1Plus::new(Careless::new(key)));
    assert_hides_key("Ff1Plus64", |key| Ff1Plus64::new(Careless::new(key)));
    assert_hides_key("Ff2", |key| Ff2::<_, Subkeyed>::new(Careless::new(key)));
    assert_hides_key("Ff3", Ff3::<Careless<_>>::new);
    assert_hides_key("Ff3_1", Ff3_1::<Careless<_>>::new);
    #[cfg(feature = "hazmat")]
    assert_hides_key("ChosenRounds", |key| {
        fpe_core::hazmat::ChosenRounds::new(Careless::new(key), 6)
    });
}
