//! BulletML files as Bevy assets.

use std::sync::Arc;

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};

use super::{Pattern, PatternError, limits::MAX_FILE_BYTES};

/// A compiled BulletML file, for an [`Emitter`](super::Emitter) to fire.
///
/// Load it with the `AssetServer`, under any extension. With Bevy's `file_watcher` feature it is
/// reloaded on save. A save with a mistake is logged, and the last good pattern stays.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Bulletml(pub(crate) Arc<Pattern>);

impl Bulletml {
    /// The size of the largest file that loads.
    pub const MAX_FILE_BYTES: usize = MAX_FILE_BYTES;

    /// What in the file runs, but probably not as its author meant.
    pub fn warnings(&self) -> &[PatternError] {
        self.0.warnings()
    }

    /// Compiles a file's contents, and logs any warnings. `name` is what messages call the file.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, PatternError> {
        let pattern = Pattern::from_bytes(name, bytes)?;
        pattern.warnings().iter().for_each(|warning| warn!("{warning}"));
        Ok(Self(Arc::new(pattern)))
    }
}

pub(super) struct Loader;

impl AssetLoader for Loader {
    type Asset = Bulletml;
    type Settings = ();
    type Error = Box<dyn std::error::Error + Send + Sync>;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Bulletml, Self::Error> {
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(Bulletml::from_bytes(&context.asset_path().to_string(), &bytes)?)
    }

    fn extensions(&self) -> &[&str] {
        &["bulletml"]
    }
}
