//! Holds the parsed files of `src`, and follows a path to the file that defines its item.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::source::Source;

/// The real source, without the files that only tests use.
pub static SRC: LazyLock<Tree> = LazyLock::new(|| {
    let mut tree = Tree::default();
    tree.read("");
    tree
});

#[derive(Clone, Default)]
pub struct Tree {
    /// Each file by its path below `src`, as in `games/heaps/rules.rs`.
    pub files: BTreeMap<String, Source>,
}

/// What a path names: an item of a file, or with no item, the file's module.
#[derive(Clone, Copy, PartialEq)]
pub struct Target<'a> {
    pub file: &'a str,
    pub item: Option<&'a str>,
}

/// The module of a file, as in `games/heaps`. That of `lib.rs` is empty.
pub fn module_of(file: &str) -> &str {
    let module = file.strip_suffix("/mod.rs").unwrap_or(file.trim_end_matches(".rs"));
    if module == "lib" { "" } else { module }
}

impl Tree {
    fn read(&mut self, folder: &str) {
        for entry in fs::read_dir(Path::new("src").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let name = format!("{folder}{}", path.file_name().unwrap().display());
            if path.file_stem().unwrap() == "tests" || name == "testing.rs" {
                continue;
            }
            if path.is_dir() {
                self.read(&format!("{name}/"));
            } else if name.ends_with(".rs") {
                self.add(&name, &fs::read_to_string(path).unwrap());
            }
        }
    }

    fn add(&mut self, file: &str, code: &str) {
        let source = Source::parse(code).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.files.insert(file.to_owned(), source);
    }

    /// A copy of the tree with more files, each given as its name and its code.
    pub fn with(&self, files: &[(&str, &str)]) -> Self {
        let mut tree = self.clone();
        files.iter().for_each(|(file, code)| tree.add(file, code));
        tree
    }

    /// What `path` names when `file` writes it. That is nothing for a path into another crate, and
    /// may be several things, since a module, a function and a macro can share a name.
    pub fn resolve<'a>(&'a self, file: &'a str, path: &[String]) -> Vec<Target<'a>> {
        self.follow(file, path, &mut Vec::new())
    }

    /// `open` holds the look-ups under way, so that imports which name each other come to an end.
    fn follow<'a>(
        &'a self,
        file: &'a str,
        path: &[String],
        open: &mut Vec<(&'a str, String)>,
    ) -> Vec<Target<'a>> {
        let here = Target { file, item: None };
        let Some((first, rest)) = path.split_first() else { return vec![here] };
        let parent = module_of(file).rsplit_once('/').map_or("", |(parent, _)| parent);
        let found = match first.as_str() {
            "self" => vec![here],
            "super" => Vec::from_iter(self.module(parent)),
            "crate" => Vec::from_iter(self.module("")),
            name => self.look_up(file, name, open),
        };
        let goes_into_module = !rest.is_empty() && found.iter().any(|found| found.item.is_none());
        if !goes_into_module {
            return found;
        }
        let modules = found.into_iter().filter(|found| found.item.is_none());
        modules.flat_map(|module| self.follow(module.file, rest, open)).collect()
    }

    fn look_up<'a>(
        &'a self,
        file: &'a str,
        name: &str,
        open: &mut Vec<(&'a str, String)>,
    ) -> Vec<Target<'a>> {
        let source = &self.files[file];
        let child = format!("{}/{name}", module_of(file));
        let mut found = Vec::from_iter(self.module(child.trim_start_matches('/')));
        let item = source.items.iter().find(|item| *item == name);
        found.extend(item.map(|item| Target { file, item: Some(item) }));
        let question = (file, name.to_owned());
        if open.contains(&question) {
            return found;
        }
        open.push(question);
        for import in source.imports.iter().filter(|import| import.name == name) {
            found.extend(self.follow(file, &import.path, open));
        }
        if found.is_empty() {
            for glob in source.imports.iter().filter(|import| import.name == "*") {
                let modules = self.follow(file, &glob.path, open);
                for module in modules.iter().filter(|module| module.item.is_none()) {
                    found.extend(self.look_up(module.file, name, open));
                }
            }
        }
        open.pop();
        found
    }

    fn module(&self, module: &str) -> Option<Target<'_>> {
        let stem = if module.is_empty() { "lib" } else { module };
        let files = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        let (file, _) = files.iter().find_map(|file| self.files.get_key_value(file))?;
        Some(Target { file, item: None })
    }

    /// Everything in other files that `file` names. What a `mod.rs` only re-exports is left out.
    pub fn named_by<'a>(&'a self, file: &'a str) -> Vec<Target<'a>> {
        let source = &self.files[file];
        let is_index = file.ends_with("/mod.rs") || file == "lib.rs";
        let imports = source.imports.iter().filter(|import| !(is_index && import.is_public));
        let imported = imports.flat_map(|import| self.resolve(file, &import.path));
        let paths = BTreeSet::from_iter(&source.paths);
        let written = paths.into_iter().flat_map(|path| self.resolve(file, path));
        // Outside a `use`, a path that seems to end at a module is a variable of the same name.
        let targets = imported.chain(written.filter(|target| target.item.is_some()));
        targets.filter(|target| target.file != file).collect()
    }
}
