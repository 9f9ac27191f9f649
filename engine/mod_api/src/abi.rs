//! The functions that a wasm module exports. The book's page on the ABI describes them.

use std::{cell::RefCell, sync::Arc};

use crate::{Guest, Mod};

/// Makes a type that is a [`Mod`](crate::Mod) and has a `Default` into a wasm module's mod. Natively it does nothing.
#[macro_export]
macro_rules! export {
    ($type:ty) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn packwright_abi() -> u32 {
                $crate::wire::VERSION
            }

            #[unsafe(no_mangle)]
            extern "C" fn packwright_request(length: u32) -> u32 {
                $crate::abi::request(length)
            }

            #[unsafe(no_mangle)]
            extern "C" fn packwright_call() -> u64 {
                $crate::abi::call::<$type>()
            }

            #[unsafe(no_mangle)]
            extern "C" fn packwright_panic() -> u64 {
                $crate::abi::panic()
            }
        };
    };
}

thread_local! {
    static GUEST: std::cell::OnceCell<Guest> = const { std::cell::OnceCell::new() };
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PANIC: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn span_of(bytes: &[u8]) -> u64 {
    (bytes.as_ptr().expose_provenance() as u64) << 32 | bytes.len() as u64
}

pub fn request(length: u32) -> u32 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length as usize, 0);
        buffer.as_mut_ptr().expose_provenance() as u32
    })
}

pub fn call<M: Mod + Default>() -> u64 {
    let start = || {
        std::panic::set_hook(Box::new(|panic| PANIC.set(panic.payload_as_str().unwrap_or_default().into())));
        Guest::new(Arc::new(M::default()))
    };
    let reply = GUEST.with(|guest| BUFFER.with_borrow(|request| guest.get_or_init(start).serve(request)));
    let span = span_of(&reply);
    BUFFER.set(reply);
    span
}

pub fn panic() -> u64 {
    PANIC.with_borrow(|text| span_of(text))
}
