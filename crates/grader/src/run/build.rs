//! Making a program from a student's Python or Java sources.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbound_engine::text;
use fogbound_subprocess::Scratch;

use super::{FileList, JAVA, Program, Submission, Tool};

/// They make Java start sooner, and act the same on every machine.
const JAVA_OPTIONS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xmx512m",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
];

/// Why there is no program, and what the compiler said.
pub(crate) type NoProgram = (String, String);

impl Submission<'_> {
    /// The program of a Python script, or of a Java source that has the main `class`.
    pub(crate) fn program_from(
        &self,
        source: &Path,
        class: &str,
        arguments: &[&str],
    ) -> io::Result<Result<Program, NoProgram>> {
        if source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) {
            return self.python_program(source, arguments).map(Ok);
        }
        let (sources, built) = (self.java_sources(source.parent().unwrap_or(source))?, Scratch::new()?);
        // The main class's own folder may be all there is to compile, or a package whose classes javac must be given.
        let beside: Vec<_> =
            sources.iter().map(|(path, _)| path.clone()).filter(|path| path.iter().count() == 1).collect();
        let mut errors = self.compile_java(&sources, &beside, &built)?;
        if errors.is_some() {
            // A file that the program doesn't use may be the one at fault.
            let main = [PathBuf::from(source.file_name().unwrap_or_default())];
            errors = self.compile_java(&sources, &main, &built)?.and(errors);
        }
        Ok(match (errors, Program::java_class(&built, class)) {
            (None, Some(main)) => Ok(Program::java(built, &main, arguments)?),
            (Some(errors), _) => Err(("the Java does not compile".to_owned(), errors)),
            (None, None) => Err((format!("there is no class {class}"), String::new())),
        })
    }

    /// The program that `script` starts, with its modules compiled once and not for every case.
    pub(crate) fn python_program(&self, script: &Path, arguments: &[&str]) -> io::Result<Program> {
        let python = self.grader.python_tool().required()?;
        let (sources, built) = (FileList::of(self.files.path()), Scratch::new()?);
        let subfolder = script.parent().unwrap_or(script).to_owned();
        let is_needed = |file: &Path| {
            !["pyc", "pdf", "docx", "zip", "gz", "class"]
                .iter()
                .any(|unused| file.extension() == Some(unused.as_ref()))
        };
        built.fill(|folder| sources.copy_to(folder, is_needed))?;
        if sources.files().filter(|file| file.extension() == Some("py".as_ref())).count() > 1 {
            let compile = ["-I", "-m", "compileall", "-qq", "--invalidation-mode", "unchecked-hash", "."];
            self.build(&python, &compile, built.path())?;
        }
        let name = script.file_name().unwrap_or_default().to_owned();
        let arguments = [name].into_iter().chain(arguments.iter().map(OsString::from)).collect();
        Ok(Program {
            files: FileList::of(built.path()),
            subfolder,
            tool: python,
            arguments,
            _built: Some(built),
        })
    }

    /// Compiles `wanted`, and the `sources` that they use, into `class`. Gives the compiler's errors, if any.
    pub(crate) fn compile_java(
        &self,
        sources: &[(PathBuf, String)],
        wanted: &[PathBuf],
        built: &Scratch,
    ) -> io::Result<Option<String>> {
        let (javac, src) = (Tool::installed("javac").required()?, Path::new("src"));
        built.fill(|folder| {
            fs::create_dir_all(folder.join("class"))?;
            sources.iter().try_for_each(|(path, source)| {
                let path = folder.join(src).join(path);
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, source)
            })
        })?;
        let options = [
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-nowarn",
            "-Xmaxerrs",
            "3",
            "-cp",
            "class",
            "-sourcepath",
            "src",
            "-d",
            "class",
        ];
        let arguments =
            JAVA_OPTIONS.iter().map(|option| format!("-J{option}").into()).chain(options.map(OsString::from));
        let arguments: Vec<_> = arguments.chain(wanted.iter().map(|file| src.join(file).into())).collect();
        let run = self.build(&javac, &arguments, built.path())?;
        built.fill(|folder| fs::remove_dir_all(folder.join(src)))?;
        let errors = run.trouble.map(|trouble| trouble.stderr().join("\n"));
        if errors.as_ref().is_some_and(String::is_empty) {
            return Err(io::Error::other("javac failed on this machine, and named no error in the program"));
        }
        Ok(errors)
    }

    /// The Java files in and below `folder`, as text, with their paths from there.
    pub(crate) fn java_sources(&self, folder: &Path) -> io::Result<Vec<(PathBuf, String)>> {
        let all = FileList::of(&self.files.path().join(folder));
        let read =
            |file: &Path| Ok((file.to_owned(), text::decode(&fs::read(all.root().join(file))?).into_owned()));
        all.files().filter(|file| file.extension() == Some("java".as_ref())).map(read).collect()
    }
}

impl Program {
    /// The compiled class `main`, with its `arguments`.
    pub(crate) fn java(built: Scratch, main: &str, arguments: &[&str]) -> io::Result<Self> {
        let words =
            JAVA_OPTIONS.iter().copied().chain(["-cp", "class", main]).chain(arguments.iter().copied());
        let (tool, arguments) = (JAVA.required()?, words.map(OsString::from).collect());
        Ok(Self {
            files: FileList::of(built.path()),
            subfolder: PathBuf::new(),
            tool,
            arguments,
            _built: Some(built),
        })
    }

    /// The name, with its package, of the compiled class called `name`.
    pub(crate) fn java_class(built: &Scratch, name: &str) -> Option<String> {
        let (classes, file) = (FileList::of(&built.path().join("class")), format!("{name}.class"));
        let path = classes.called(&file).next()?.with_extension("");
        Some(path.iter().map(OsStr::to_string_lossy).collect::<Vec<_>>().join("."))
    }
}
