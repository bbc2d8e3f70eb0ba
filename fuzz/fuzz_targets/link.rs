//! Links of every kind: as they are pasted, and with any contents behind the checksum.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fogbound_app::games::battleship::AssistantOrder;
use fogbound_app::{MemoryStorage, Service, Start};
use fogbound_engine::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let service = Service::new(MemoryStorage::default(), fogbound_catalog::System);
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1));
    let kinds =
        [format!("#/level/{packed}"), format!("#/assistant/{packed}"), format!("#/invite/{packed}/1")];
    for link in kinds.into_iter().chain([text::decode(bytes).into_owned()]) {
        service.start(Start::Link(link.clone())).map_or_else(fogbound_fuzz::check_message, drop);
        service
            .assistant(Some(AssistantOrder::Open { link }))
            .map_or_else(fogbound_fuzz::check_message, drop);
    }
});
