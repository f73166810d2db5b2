//! The `.replay` format. `docs/files.md` lays it out.

use std::{
    collections::HashMap,
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        Content, ContentError, Files, MAX_CONTENT_BYTES, Recording, Replay, Rules, RunSetup,
        StageStart, Summary, TickInput,
    },
    hash::StateHash,
    platform::disk,
};

const MAGIC: &[u8] = b"CSREPLAY";
/// Version 1 holds no starts of stages.
const VERSION: u32 = 2;
const MOST_HEADER_BYTES: usize = 4_096;
/// A full recording and the most content, uncompressed, are less than this.
const MOST_BYTES: usize = 64 << 20;
/// Enough to tell that a file is over the limit.
pub(crate) const BYTES_TO_READ: usize = MOST_BYTES + 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is empty")]
    Empty,
    #[error("is not a Cachestorm replay")]
    NotAReplay,
    #[error("is damaged: {0}")]
    Damaged(&'static str),
    #[error("is from a newer version of the game ({0} version {1}); update the game to play it")]
    Newer(&'static str, u32),
    #[error("holds content that cannot be loaded: {0}")]
    Content(#[from] ContentError),
}

use ReplayError::Damaged;

/// What a list of replays shows. It can be read without the rest of the file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub rules: Rules,
    /// A hash of the rules and the content. Replays that share it were played on the same game.
    pub fingerprint: StateHash,
    /// In seconds since 1970.
    pub played_at: i64,
    pub setup: RunSetup,
    /// The number of inputs. It exceeds the summary's ticks if the run waited at a continue.
    pub inputs: usize,
    pub summary: Summary,
}

impl Header {
    pub(super) fn of(replay: &Replay, played_at: i64) -> Self {
        let Replay { setup, summary, ref content, ref recording } = *replay;
        let fingerprint = fingerprint(setup.rules, &content.sources);
        let inputs = recording.inputs.len();
        Self { rules: setup.rules, fingerprint, played_at, setup, inputs, summary }
    }
}

fn fingerprint(Rules(rules): Rules, files: &Files) -> StateHash {
    let parts = files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
    let marks = parts.map(|part| (part.len() as u64) << 32 | u64::from(crc32fast::hash(part)));
    marks.fold(StateHash(rules.into()), StateHash::then)
}

pub(crate) fn encode(replay: &Replay, played_at: i64) -> Vec<u8> {
    let (Replay { content, recording, .. }, header) = (replay, Header::of(replay, played_at));
    let mut body = bytemuck::cast_slice(&recording.inputs).to_vec();
    body.extend(recording.tick_checks.iter().flat_map(|check| check.to_le_bytes()));
    body.extend(recording.hashes.iter().flat_map(|hash| hash.0.to_le_bytes()));
    put_counted(&mut body, &serde_json::to_vec(&recording.stage_starts).expect("it is plain data"));
    for (path, bytes) in content.sources.iter() {
        put_counted(&mut body, path.as_bytes());
        put_counted(&mut body, bytes);
    }

    let mut checked = VERSION.to_le_bytes().to_vec();
    put_counted(&mut checked, &serde_json::to_vec(&header).expect("a header is plain data"));
    let mut packer = ZlibEncoder::new(&mut checked, Compression::default());
    packer.write_all(&body).and_then(|()| packer.finish()).expect("a `Vec` takes any write");
    [MAGIC, &crc32fast::hash(&checked).to_le_bytes(), &checked].concat()
}

fn put_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend((bytes.len() as u32).to_le_bytes());
    out.extend(bytes);
}

/// Reads and checks a replay. The error names the file.
pub(crate) fn load(path: &Path) -> Result<Replay, String> {
    decode(&read(path)?).map_err(|error| format!("{} {error}", path.display()))
}

/// Reads a replay's bytes, unchecked. The error names the file.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = disk::read_start(path, BYTES_TO_READ);
    bytes.map_err(|cause| format!("{} {}", path.display(), ReplayError::from(cause)))
}

/// Reads only the header. It skips the checksum, which would mean reading all of the file.
pub(super) fn peek(path: &Path) -> Result<Header, ReplayError> {
    let bytes = disk::read_start(path, MOST_HEADER_BYTES)?;
    let mut reader = Reader::after_magic(&bytes)?;
    reader.number()?;
    Ok(reader.header()?.0)
}

/// Finds the titles of replays. A practice run's title comes from the content in its file, which is
/// slow to load, so that is done once for each fingerprint.
#[derive(Default)]
pub(super) struct Titles(HashMap<u64, Content>);

impl Titles {
    pub fn of(&mut self, path: &Path, header: &Header) -> String {
        let (course, StateHash(fingerprint)) = (header.setup.course, header.fingerprint);
        if !course.is_ranked() && !self.0.contains_key(&fingerprint) {
            self.0.extend(load(path).map(|replay| (fingerprint, replay.content)));
        }
        self.0.get(&fingerprint).map_or(course.plain_title(), |content| course.title(content))
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let mut reader = Reader::after_magic(bytes)?;
    if bytes.len() > MOST_BYTES {
        return Err(Damaged("it is over the limit of 64 MiB"));
    }
    if reader.number()? != crc32fast::hash(reader.0) {
        return Err(Damaged("its checksum is wrong, so it was changed or cut short"));
    }
    let (header, version) = reader.header()?;

    let mut body = Vec::new();
    let unpacked = ZlibDecoder::new(reader.0).take(MOST_BYTES as u64).read_to_end(&mut body);
    unpacked.map_err(|_| Damaged("it cannot be unpacked"))?;
    let mut reader = Reader(&body);
    let (recording, files) = (reader.recording(header.inputs, version)?, reader.files()?);
    if fingerprint(header.rules, &files) != header.fingerprint {
        return Err(Damaged("its content is not what it was played on"));
    }
    let content = Content::load(&files, header.rules)?;
    if header.setup.course.is_swarm() && content.arenas.is_empty() {
        return Err(Damaged("it has no arena"));
    }
    let starts = &recording.stage_starts;
    if !starts.is_sorted_by(|a, b| a.tick < b.tick && a.stage < b.stage)
        || starts
            .iter()
            .any(|it| !StageStart::applies_to(header.setup) || !it.is_possible(&content))
    {
        return Err(Damaged("a stage starts in a state that no run can reach"));
    }
    Ok(Replay { setup: header.setup, content, recording, summary: header.summary })
}

/// The bytes that have not been read yet.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn after_magic(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        let otherwise = if bytes.is_empty() { ReplayError::Empty } else { ReplayError::NotAReplay };
        bytes.strip_prefix(MAGIC).map(Self).ok_or(otherwise)
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], ReplayError> {
        self.0.split_off(..count).ok_or(Damaged("it ends too soon"))
    }

    fn array<const SIZE: usize>(&mut self, count: usize) -> Result<&'a [[u8; SIZE]], ReplayError> {
        Ok(self.bytes(count.saturating_mul(SIZE))?.as_chunks().0)
    }

    fn number(&mut self) -> Result<u32, ReplayError> {
        Ok(u32::from_le_bytes(self.array(1)?[0]))
    }

    fn counted(&mut self) -> Result<&'a [u8], ReplayError> {
        let count = self.number()?;
        self.bytes(count as usize)
    }

    /// The header, and the version of the format.
    fn header(&mut self) -> Result<(Header, u32), ReplayError> {
        let version = self.number()?;
        if version > VERSION {
            return Err(ReplayError::Newer("format", version));
        }
        let mut header: Header = serde_json::from_slice(self.counted()?)
            .map_err(|_| Damaged("its header cannot be understood"))?;
        if header.rules > Rules::CURRENT {
            return Err(ReplayError::Newer("rules", header.rules.0));
        }
        header.setup.rules = header.rules;
        Ok((header, version))
    }

    fn recording(&mut self, ticks: usize, version: u32) -> Result<Recording, ReplayError> {
        if ticks > Recording::MOST_TICKS {
            return Err(Damaged("it claims more than a day of play"));
        }
        let inputs = self.array(ticks)?.iter().map(|&it| bytemuck::cast::<[u8; 3], TickInput>(it));
        let tick_checks = self.array(ticks)?.iter().map(|&it| u16::from_le_bytes(it));
        let hashes = self.array(1 + ticks / Recording::TICKS_PER_HASH)?.iter();
        let hashes = hashes.map(|&it| StateHash(u64::from_le_bytes(it)));
        let stage_starts =
            serde_json::from_slice(if version > 1 { self.counted()? } else { b"[]" })
                .map_err(|_| Damaged("the starts of its stages cannot be understood"))?;
        Ok(Recording {
            stage_starts,
            inputs: inputs.collect(),
            tick_checks: tick_checks.collect(),
            hashes: hashes.collect(),
        })
    }

    fn files(&mut self) -> Result<Files, ReplayError> {
        // Twice the limit leaves room for the paths.
        if self.0.len() > 2 * MAX_CONTENT_BYTES {
            return Err(Damaged("its content is over the limit of 16 MiB"));
        }
        let mut files = Files::new();
        while !self.0.is_empty() {
            let path = String::from_utf8_lossy(self.counted()?).into_owned();
            files.insert(path, self.counted()?.to_vec().into());
        }
        Ok(files)
    }
}
