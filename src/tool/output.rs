//! Output files that appear whole or not at all.

use super::cleanup::{Guard, Leftover};
use crate::error::{Error, IoContext, Result, refuse};
use std::fs::{File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;

/// A file being written beside its destination. Only [`commit`](OutputFile::commit) puts it in place.
///
/// Create it before slow work, so that a bad path is reported at once.
pub struct OutputFile {
    file: File,
    named: PathBuf,
    /// The draft and its destination. A device or a pipe is written directly.
    rename: Option<(PathBuf, PathBuf, Guard)>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        if let Some(folder) = folder {
            refuse!("cannot write {}: there is no folder {}; create it first", path.display(), folder.display());
        }
        if path.is_dir() {
            refuse!("cannot write {}: it is a folder; give a file's name", path.display());
        }
        OutputFile::open(path).trying_to(|| format!("write {}", path.display()))
    }

    fn open(path: &Path) -> io::Result<OutputFile> {
        let named = path.to_path_buf();
        // These name a file that the shell has open, perhaps to add to it.
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
        let (destination, existing) = match File::options().append(true).open(path) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => {
                return Ok(OutputFile { file, named, rename: None });
            }
            Ok(file) => (path.canonicalize()?, Some(file.metadata()?.permissions())),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let ((file, draft), guard) = Guard::new(|| {
            let mut builder = tempfile::Builder::new();
            builder.prefix(".nimhdl-").permissions(Permissions::from_mode(0o666));
            let (file, draft) = builder.tempfile_in(destination.parent().unwrap_or(&destination))?.keep()?;
            Ok(((file, draft.clone()), Leftover::File(draft)))
        })?;
        existing.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(OutputFile { file, named, rename: Some((draft, destination, guard)) })
    }

    /// Writes to it. An I/O error from `write` is reported with the file's name.
    pub fn fill(&mut self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        write(&mut self.file).or_else(|error| match error {
            Error::Io { source, .. } => Err(source).trying_to(|| format!("write {}", self.named.display())),
            other => Err(other),
        })
    }

    pub fn fill_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.fill(|file| file.write_all(bytes).trying_to(String::new))
    }

    pub fn commit(self) -> Result<()> {
        let renamed =
            self.rename.as_ref().map_or(Ok(()), |(draft, destination, _)| std::fs::rename(draft, destination));
        renamed.trying_to(|| format!("write {}", self.named.display()))
    }

    pub fn commit_bytes(mut self, bytes: &[u8]) -> Result<()> {
        self.fill_bytes(bytes)?;
        self.commit()
    }
}

/// Makes `folder` if need be. All files are written before any is put in place, so a full disk leaves no mixed set.
pub fn write_folder(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    std::fs::create_dir_all(folder).trying_to(|| format!("make the folder {}", folder.display()))?;
    let draft = |(name, contents): &(String, Vec<u8>)| {
        let mut output = OutputFile::create(&folder.join(name))?;
        output.fill_bytes(contents).map(|()| output)
    };
    files.iter().map(draft).collect::<Result<Vec<_>>>()?.into_iter().try_for_each(OutputFile::commit)
}

/// Another thread hands the bytes to the kernel, which takes a good part of the time of making them.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut output = OutputFile::create(path)?;
    output.fill(|file| {
        let (sender, chunks) = std::sync::mpsc::sync_channel::<Vec<u8>>(4);
        std::thread::scope(|scope| {
            let writer = scope.spawn(move || chunks.into_iter().try_for_each(|chunk| file.write_all(&chunk)));
            let made = write(&mut Spool(sender));
            writer.join().expect("writing does not panic").trying_to(String::new).and(made)
        })
    })?;
    output.commit()
}

struct Spool(SyncSender<Vec<u8>>);

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
