//! The TOML format, the catalogue and the endings, through the public interface.

mod catalogue;
