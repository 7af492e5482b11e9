//! The nets that come with the player. Each is read when its game is first played.

use std::sync::{LazyLock, OnceLock};

use nightrider::Rules;

use super::{Net, file};

#[derive(rust_embed::Embed)]
#[folder = "nets"]
struct Files;

struct Shipped {
    file: rust_embed::EmbeddedFile,
    essence: String,
    net: OnceLock<Net>,
}

static SHIPPED: LazyLock<Vec<Shipped>> = LazyLock::new(|| {
    let files = Files::iter().filter_map(|name| Files::get(&name));
    files
        .map(|file| Shipped { essence: file::essence(&file.data).expect(WHOLE), file, net: OnceLock::new() })
        .collect()
});

const WHOLE: &str = "a test reads each shipped net";

impl Shipped {
    fn net(&self) -> Net {
        self.net.get_or_init(|| Net::from_bytes(&self.file.data).expect(WHOLE)).clone()
    }
}

impl Net {
    /// The net that comes with the player for a game, or for one with the same essence.
    pub fn shipped(rules: &Rules) -> Option<Net> {
        let essence = rules.definition().essence();
        SHIPPED.iter().find(|shipped| shipped.essence == essence).map(Shipped::net)
    }

    pub fn all_shipped() -> impl Iterator<Item = Net> {
        SHIPPED.iter().map(Shipped::net)
    }
}
