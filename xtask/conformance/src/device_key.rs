//! One device key.

use aes::{Aes128Enc, Aes192Enc, Aes256Enc};
use fpe_core::MasterKey;
use vectors::DeviceKeyCase;

use crate::Outcome;
use crate::fpe::no_aes_key;

pub fn check(case: &DeviceKeyCase) -> Outcome {
    let (master, identity) = (&case.master, &case.identity);
    let mut key = vec![0; case.key.len()];
    match master.len() {
        16 => MasterKey::<Aes128Enc>::from_key(master)?.derive(identity, &mut key)?,
        24 => MasterKey::<Aes192Enc>::from_key(master)?.derive(identity, &mut key)?,
        32 => MasterKey::<Aes256Enc>::from_key(master)?.derive(identity, &mut key)?,
        len => return Err(no_aes_key(len)),
    }
    if key != case.key {
        return Err("wrong answer".into());
    }
    Ok(())
}
