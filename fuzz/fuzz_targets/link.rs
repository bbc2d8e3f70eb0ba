//! Links to levels and to the assistant's board: as they are pasted, and with any contents behind the checksum.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fogbound_app::{AssistantOrder, MemoryStorage, Request, Service, Start, Viewer};
use fogbound_engine::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let service = Service::new(MemoryStorage::default(), fogbound_catalog::System);
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1));
    for link in
        [text::decode(bytes).into_owned(), format!("#/level/{packed}"), format!("#/assistant/{packed}")]
    {
        let board = Request::Assistant(Some(AssistantOrder::Open { link: link.clone() }));
        for request in [Request::Start(Start::Link(link)), board] {
            service.handle(&Viewer::default(), request).map_or_else(fogbound_fuzz::check_message, drop);
        }
    }
});
