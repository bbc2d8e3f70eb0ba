//! What JavaScript calls. It writes a message at the address from `reserve`, and reads the answer at the address from `call`.
//!
//! Each message is a line of JSON, and then a body of any bytes.

#![allow(unsafe_code, reason = "an export needs an unmangled name; these names are not C's or the runtime's")]

use std::cell::RefCell;

use crate::engine::Engine;

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new());
}

#[unsafe(no_mangle)]
extern "C" fn fogbound_reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn fogbound_call() -> *const u8 {
    let mut head = MESSAGE.take();
    let body = head.split_off(head.iter().position(|&byte| byte == b'\n').map_or(head.len(), |end| end + 1));
    let call = serde_json::from_slice(&head).expect("engine.js sends only these calls");
    let (head, body) = ENGINE.with_borrow_mut(|engine| engine.run(call, body));
    MESSAGE.set([&serde_json::to_vec(&head).expect("it is plain data")[..], b"\n", &body].concat());
    MESSAGE.with_borrow(|message| message.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn fogbound_length() -> usize {
    MESSAGE.with_borrow(Vec::len)
}
