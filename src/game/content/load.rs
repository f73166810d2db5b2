//! From files to [`Content`], with a file, line and cause for each mistake.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use include_dir::{Dir, include_dir};
use ron::{Options, extensions::Extensions};
use thiserror::Error;

use super::{Content, Stage};
use crate::pattern::{Pattern, PatternError};

static STAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/stages");
static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/patterns");

const MAX_STAGE_BYTES: usize = 1 << 20;

/// Contents by path under `assets/`, such as `stages/1-l1.ron`. Overlays are plain inserts.
pub(crate) type Files = BTreeMap<String, Cow<'static, [u8]>>;

#[derive(Debug, Error)]
pub(crate) enum ContentError {
    #[error("{file}:{line}: {cause}")]
    Stage { file: String, line: usize, cause: String },
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("there is no .ron file under stages/")]
    NoStages,
}

pub(crate) fn embedded_files() -> Files {
    let mut files = Files::new();
    let mut waiting = vec![("stages", &STAGES), ("patterns", &PATTERNS)];
    while let Some((root, folder)) = waiting.pop() {
        waiting.extend(folder.dirs().map(|inner| (root, inner)));
        for file in folder.files() {
            files.insert(format!("{root}/{}", file.path().display()), file.contents().into());
        }
    }
    files
}

impl Content {
    pub fn load(files: &Files) -> Result<Self, ContentError> {
        let mut content = Self { stages: Vec::new(), patterns: BTreeMap::new() };
        for (path, bytes) in files {
            if path.starts_with("stages/") && path.ends_with(".ron") {
                content.add_stage(path, bytes, files)?;
            }
        }
        if content.stages.is_empty() { Err(ContentError::NoStages) } else { Ok(content) }
    }

    fn add_stage(&mut self, file: &str, bytes: &[u8], files: &Files) -> Result<(), ContentError> {
        let mistake = |line, cause| ContentError::Stage { file: file.to_owned(), line, cause };
        let line_at = |offset| 1 + bytes[..offset].iter().filter(|&&byte| byte == b'\n').count();
        if bytes.len() > MAX_STAGE_BYTES {
            return Err(mistake(1, "the file is over the limit of 1 MiB".into()));
        }
        let text = str::from_utf8(bytes)
            .map_err(|error| mistake(line_at(error.valid_up_to()), "this is not UTF-8".into()))?;
        let stage: Stage = Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            .from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| mistake(error.position.line.max(1), error.code.to_string()))?;

        let of_waves = stage.waves().filter_map(|wave| wave.pattern.as_ref());
        for name in of_waves.chain(stage.attacks().map(|attack| &attack.pattern)) {
            let path = format!("patterns/{name}");
            let Some(source) = files.get(&path) else {
                let line = line_at(text.find(&format!("\"{name}\"")).unwrap_or(0));
                return Err(mistake(line, no_such_pattern(name, files)));
            };
            if !self.patterns.contains_key(name) {
                self.patterns.insert(name.clone(), Arc::new(Pattern::from_bytes(&path, source)?));
            }
        }
        self.stages.push(stage);
        Ok(())
    }
}

fn no_such_pattern(name: &str, files: &Files) -> String {
    let known = files.keys().filter_map(|path| path.strip_prefix("patterns/"));
    let alike = known.filter(|known| known.len().abs_diff(name.len()) <= 4);
    match alike.map(|known| (strsim::levenshtein(known, name), known)).min() {
        Some((..=4, nearest)) => format!("no pattern \"{name}\"; did you mean \"{nearest}\"?"),
        _ => format!("no pattern \"{name}\""),
    }
}
