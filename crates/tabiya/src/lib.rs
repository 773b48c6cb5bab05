#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(all(feature = "client", feature = "engine", feature = "retro", feature = "review"))]
#[doc = include_str!("guide.md")]
pub mod guide {
    #[doc = include_str!("editor.md")]
    pub mod editor {}
}

#[cfg(feature = "shakmaty")]
pub use shakmaty;

// rustdoc labels a method with the feature of the first module through which it meets the type.
// So each crate stands before those that re-export it.
#[cfg(feature = "pgn")]
#[doc(inline)]
pub use tabiya_pgn as pgn;
#[cfg(feature = "uci")]
#[doc(inline)]
pub use tabiya_uci_protocol as uci;

#[cfg(feature = "analysis")]
#[doc(inline)]
pub use tabiya_uci_analysis as analysis;

#[cfg(feature = "engine")]
#[doc(inline)]
pub use tabiya_engine as engine;
#[cfg(feature = "openings")]
#[doc(inline)]
pub use tabiya_openings as openings;
#[cfg(feature = "retro")]
#[doc(inline)]
pub use tabiya_retro as retro;
#[cfg(feature = "review")]
#[doc(inline)]
pub use tabiya_review as review;
#[cfg(feature = "select")]
#[doc(inline)]
pub use tabiya_select as select;
#[cfg(feature = "client")]
#[doc(inline)]
pub use tabiya_uci_client as client;
#[cfg(feature = "server")]
#[doc(inline)]
pub use tabiya_uci_server as server;

#[cfg(feature = "download")]
#[doc(inline)]
pub use tabiya_download as download;
#[cfg(feature = "export")]
#[doc(inline)]
pub use tabiya_export as export;
#[cfg(feature = "files")]
#[doc(inline)]
pub use tabiya_files as files;
#[cfg(feature = "tactics")]
#[doc(inline)]
pub use tabiya_tactics as tactics;
#[cfg(feature = "tournament")]
#[doc(inline)]
pub use tabiya_tournament as tournament;
