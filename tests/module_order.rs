//! A module uses only those that come before it, and no files depend on each other in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use syn::{
    Attribute, Item, UseTree,
    visit::{self, Visit},
};
use walkdir::WalkDir;

const ORDER: [&str; 16] = [
    "units", "rounding", "platform", "encoding", "suggest", "hash", "executor", "bullets",
    "pattern", "render", "game", "lab", "storage", "audio", "ui", "cli",
];

type Path = Vec<String>;

/// What one file names, outside its tests.
#[derive(Default)]
struct Names {
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Path>,
    paths: Vec<Path>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|it| it.meta.require_list().is_ok_and(|it| it.tokens.to_string() == "test"))
}

impl Names {
    fn import(&mut self, mut path: Path, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.import(path, &it.tree);
            }
            UseTree::Group(it) => {
                return it.items.iter().for_each(|it| self.import(path.clone(), it));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(it) => (it.ident.to_string(), None),
            UseTree::Rename(it) => (it.ident.to_string(), Some(it.rename.to_string())),
        };
        path.extend((name != "self").then_some(name));
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Names {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(it) if is_for_tests(&it.attrs) => {}
            // Within an inline module, `super` is this file, and imports are the module's own.
            Item::Mod(it) => {
                let mut inner = Names::default();
                visit::visit_item_mod(&mut inner, it);
                let outward = inner.paths.into_iter().map(|path| match &path[..] {
                    [first, rest @ ..] if first == "super" => rest.to_vec(),
                    _ => path,
                });
                self.paths.extend(outward);
            }
            Item::Use(it) if !is_for_tests(&it.attrs) => self.import(Vec::new(), &it.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if !is_for_tests(&local.attrs) {
            visit::visit_local(self, local);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// By module path.
struct Files(BTreeMap<Path, Names>);

impl Files {
    fn parse<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let parse = |(module, source): (&str, &str)| {
            let mut names = Names::default();
            names.visit_file(&syn::parse_file(source).unwrap());
            (module.split_terminator('/').map(str::to_owned).collect(), names)
        };
        Self(sources.into_iter().map(parse).collect())
    }

    fn of_the_crate() -> Self {
        let paths = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
        let read = |path: std::path::PathBuf| {
            let stem = path.with_extension("");
            let parts = stem.iter().skip(1).map(|part| part.to_str().unwrap());
            let module: Vec<_> = parts.filter(|part| !["mod", "lib"].contains(part)).collect();
            let is_source = path.is_file() && !module.contains(&"tests") && module != ["main"];
            is_source.then(|| (module.join("/"), fs::read_to_string(&path).unwrap()))
        };
        let sources: Vec<_> = paths.filter_map(read).collect();
        Self::parse(sources.iter().map(|(module, source)| (module.as_str(), source.as_str())))
    }

    /// The file that declares what `path` names, as seen from `module`. Re-exports are followed.
    fn declaring(&self, mut module: Path, path: &[String]) -> Path {
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            let (import, rest) = (self.0[&module].imports.get(name), &path[index + 1..]);
            match (name.as_str(), import) {
                ("self", _) => {}
                ("crate", _) => module.clear(),
                // `macro_export` puts it at the root.
                ("projectile", _) if module.is_empty() => {
                    return vec!["bullets".into(), "macros".into()];
                }
                ("super", _) => _ = module.pop(),
                // `plugin` can name both a module and a function that is imported from it.
                _ if self.0.contains_key(&child) && (import.is_none() || !rest.is_empty()) => {
                    module = child;
                }
                (_, Some(full)) if full[0] != *name => {
                    return self.declaring(module, &[full, rest].concat());
                }
                _ => break,
            }
        }
        module
    }

    fn used_by(&self, module: &Path) -> BTreeSet<Path> {
        let used = self.0[module].paths.iter().map(|path| self.declaring(module.clone(), path));
        used.filter(|used| used != module).collect()
    }

    /// What is left when files that use none of the others, or that none uses, are taken away.
    fn circles(&self) -> BTreeMap<String, Vec<String>> {
        let uses = |it: &Path| self.used_by(it).iter().map(|it| it.join("/")).collect();
        let mut left: BTreeMap<String, Vec<String>> =
            self.0.keys().map(|it| (it.join("/"), uses(it))).collect();
        loop {
            let before = left.clone();
            left.retain(|file, uses| {
                uses.retain(|used| before.contains_key(used));
                !uses.is_empty() && before.values().flatten().any(|used| used == file)
            });
            if left == before {
                return left;
            }
        }
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_not_through_a_test() {
    let circles = |b: &str| {
        let a = "use crate::m::{B as Other}; pub struct A(Other);";
        let root = "mod a; mod b; pub use self::{a::A, b::B};";
        Files::parse([("", "mod m;"), ("m", root), ("m/a", a), ("m/b", b)]).circles()
    };
    assert_eq!(Vec::from_iter(circles("pub struct B(Box<super::A>);").keys()), ["m/a", "m/b"]);
    assert!(circles("pub struct B; #[cfg(test)] mod tests { use crate::m::A; }").is_empty());
}

#[test]
fn no_files_depend_on_each_other_in_a_circle() {
    let circles = Files::of_the_crate().circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn no_module_uses_a_later_one() {
    let files = Files::of_the_crate();
    let place = |path: &Path| {
        let found = ORDER.iter().position(|&module| path.first().is_some_and(|it| it == module));
        found.unwrap_or_else(|| panic!("{path:?} has no place in the order"))
    };
    for module in files.0.keys().filter(|module| !module.is_empty()) {
        for used in files.used_by(module) {
            assert!(place(&used) <= place(module), "{module:?} uses {used:?}");
        }
    }
}

#[test]
fn the_game_and_its_drawing_name_only_what_the_plugin_makes_public() {
    let files = Files::of_the_crate();
    let public = &files.0[&Path::new()].imports;
    let is_game =
        |module: &Path| ["game/", "ui/play/"].iter().any(|it| module.join("/").starts_with(it));
    let paths = files.0.iter().filter(|(module, _)| is_game(module)).flat_map(|(_, it)| &it.paths);
    let named: BTreeSet<_> = paths
        .filter(|path| path[0] == "crate" && ["bullets", "pattern", "render"].contains(&&*path[1]))
        .map(|path| &path[2])
        .collect();
    let private = Vec::from_iter(named.iter().filter(|&&name| !public.contains_key(name)));
    assert!(private.is_empty() && named.len() > 20, "{private:?}");
}
