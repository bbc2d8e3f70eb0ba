//! The unprivileged user that a program runs as when we are root.

use std::io;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;

use rustix::process::{Gid, Uid, geteuid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use walkdir::WalkDir;

use crate::Confinement;

const ID: u32 = 65534;

#[derive(Clone, Copy)]
pub(super) struct Nobody {
    /// Lets it through a closed folder, such as `/root` on the way to a Python there. Landlock still decides
    /// what it can open. Mostly it is empty.
    key: CapabilitySet,
}

impl Nobody {
    /// If we are root, gives the program's folder to that user.
    pub(super) fn in_place_of_root(confinement: &Confinement) -> io::Result<Option<Self>> {
        if !geteuid().is_root() {
            return Ok(None);
        }
        for entry in WalkDir::new(confinement.folder) {
            lchown(entry?.path(), Some(ID), Some(ID)).map_err(|error| {
                io::Error::other(format!("root cannot hand a folder to the user nobody: {error}"))
            })?;
        }
        let mut paths = confinement.readable.iter().map(AsRef::as_ref).chain(confinement.folder.parent());
        let ours = thread::capabilities(None)?.permitted;
        let key = if !paths.any(is_behind_a_closed_folder) {
            CapabilitySet::empty()
        } else if ours.contains(CapabilitySet::DAC_READ_SEARCH) {
            CapabilitySet::DAC_READ_SEARCH
        } else {
            // Root in a container has only this one.
            ours & CapabilitySet::DAC_OVERRIDE
        };
        Ok(Some(Self { key }))
    }

    /// It runs between fork and exec, so it must not allocate.
    pub(super) fn become_for_good(self) -> io::Result<()> {
        let (user, group) = (Uid::from_raw(ID), Gid::from_raw(ID));
        self.keep_capabilities()?;
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
        let only_key = CapabilitySets { effective: self.key, permitted: self.key, inheritable: self.key };
        thread::set_capabilities(None, only_key)?;
        if !self.key.is_empty() {
            thread::configure_capability_in_ambient_set(self.key, true)?;
        }
        Ok(())
    }

    /// Root in a container may neither look into another user's processes nor lower their priority.
    pub(super) fn let_this_thread_watch(self) -> io::Result<()> {
        self.keep_capabilities()?;
        thread::set_thread_res_gid(None, Gid::from_raw(ID), None)?;
        Ok(thread::set_thread_res_uid(None, Uid::from_raw(ID), None)?)
    }

    /// A change of user would otherwise take the key away.
    fn keep_capabilities(self) -> io::Result<()> {
        if !self.key.is_empty() {
            thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        }
        Ok(())
    }
}

fn is_behind_a_closed_folder(path: &Path) -> bool {
    path.ancestors().flat_map(Path::metadata).any(|folder| folder.is_dir() && folder.mode() & 0o001 == 0)
}
