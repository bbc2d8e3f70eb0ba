//! The copy of Fogbound that an autograder holds.

use elf::abi::{EM_X86_64, PT_INTERP};
use elf::endian::LittleEndian;
use elf::file::Class;
use elf::{ElfBytes, ParseError};

/// Those of Ubuntu 22.04, which is Gradescope's default image.
const GLIBC_MINOR: u32 = 35;
const LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2\0";

/// A program that Gradescope can run.
#[derive(Debug)]
pub struct LinuxProgram(pub(super) Vec<u8>);

impl LinuxProgram {
    /// Checks the content of a program's file.
    ///
    /// # Errors
    /// Why Gradescope cannot run it.
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let for_another_system = || "it is not a program for Linux on x86-64".to_owned();
        let file = ElfBytes::<LittleEndian>::minimal_parse(&bytes).map_err(|_| for_another_system())?;
        if file.ehdr.e_machine != EM_X86_64 || file.ehdr.class != Class::ELF64 {
            return Err(for_another_system());
        }
        match lacking_on_ubuntu(&file).map_err(|_| for_another_system())? {
            Some(need) => Err(format!("it needs {need}, which Ubuntu 22.04 does not have")),
            None => Ok(Self(bytes)),
        }
    }
}

fn lacking_on_ubuntu(file: &ElfBytes<LittleEndian>) -> Result<Option<String>, ParseError> {
    for segment in file.segments().into_iter().flatten() {
        if segment.p_type == PT_INTERP && file.segment_data(&segment)? != LOADER {
            return Ok(Some("another system's C library".to_owned()));
        }
    }
    let (Some((symbols, _)), Some(versions)) = (file.dynamic_symbol_table()?, file.symbol_version_table()?)
    else {
        return Ok(None);
    };
    for symbol in 0..symbols.len() {
        if let Some(version) = versions.get_requirement(symbol)?
            && let Some(number) = version.name.strip_prefix("GLIBC_2.")
            && let Ok(minor) = number.parse::<u32>()
            && minor > GLIBC_MINOR
        {
            return Ok(Some(format!("glibc 2.{minor}")));
        }
    }
    Ok(None)
}
