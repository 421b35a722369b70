//! Parses one file, and lists what its code defines and names. Code for tests is left out.

use std::mem;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, Lit, UseTree, Visibility};

/// The segments of a path, as in `["crate", "Rule"]`.
pub type Segments = Vec<String>;

/// The contents of a file. An inline module or a function shares the scope of its file.
#[derive(Clone, Default)]
pub struct Source {
    pub items: Vec<String>,
    pub types: Vec<String>,
    pub imports: Vec<Import>,
    /// The paths outside `use` items.
    pub paths: Vec<Segments>,
    pub methods: Vec<Method>,
    /// The names of the methods and associated functions that are called.
    pub calls: Vec<String>,
    pub macros: Vec<String>,
    /// Each trait that is implemented, with the type that it is implemented for.
    pub trait_impls: Vec<[Segments; 2]>,
    /// The ways of bringing in code that this parser could not follow.
    pub detours: Vec<&'static str>,
    /// The string literals outside doc comments and outside the arguments of `.note(...)`.
    pub strings: Vec<String>,
    /// The inline modules around the code that is being read.
    depth: usize,
}

#[derive(Clone)]
pub struct Import {
    /// The name that the import brings in, or `*`.
    pub name: String,
    pub path: Segments,
    pub is_public: bool,
}

#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// The type, if this is a method of an inherent `impl` block that other modules can call.
    pub owner: Option<Segments>,
}

impl Source {
    pub fn parse(code: &str) -> syn::Result<Self> {
        let mut source = Self::default();
        source.visit_file(&syn::parse_file(code)?);
        Ok(source)
    }

    /// Rewrites a path inside an inline module as the file's top level would write it.
    fn in_file_scope(&self, mut path: Segments) -> Segments {
        let ups = path.iter().take(self.depth).take_while(|segment| *segment == "super").count();
        path.splice(..ups, (ups > 0).then(|| "self".to_owned()));
        path
    }

    fn add_path(&mut self, path: Segments) {
        if let [.., owner, name] = &path[..]
            && owner.starts_with(char::is_uppercase)
        {
            self.calls.push(name.clone());
        }
        self.paths.push(self.in_file_scope(path));
    }

    fn add_imports(&mut self, tree: &UseTree, mut path: Segments, is_public: bool) {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(&step.tree, path, is_public);
            }
            UseTree::Group(group) => {
                let add = |tree| self.add_imports(tree, path.clone(), is_public);
                return group.items.iter().for_each(add);
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (None, Some("*".to_owned())),
        };
        path.extend(last.filter(|last| *last != "self").map(ToString::to_string));
        let name = rename.unwrap_or_else(|| path[path.len() - 1].clone());
        self.imports.push(Import { name, path: self.in_file_scope(path), is_public });
    }

    /// Reads the arguments of a call of `method`, and drops their strings if it is `note`.
    fn read_call(&mut self, method: String, read_arguments: impl FnOnce(&mut Self)) {
        let before = self.strings.len();
        read_arguments(self);
        if method == "note" {
            self.strings.truncate(before);
        }
        self.calls.push(method);
    }

    /// Reads the arguments of a macro or an attribute, which need not be Rust syntax.
    fn read_tokens(&mut self, tokens: TokenStream) {
        use TokenTree::{Group, Ident, Literal, Punct};
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        let mut path = Segments::new();
        while let [first, after @ ..] = rest {
            rest = after;
            match (first, after) {
                (Punct(a), [Punct(b), after @ ..]) if [a.as_char(), b.as_char()] == ['.'; 2] => {
                    rest = after;
                }
                (Punct(dot), [Ident(name), after @ ..]) if dot.as_char() == '.' => {
                    rest = after;
                    if let [Group(arguments), after @ ..] = after {
                        rest = after;
                        self.read_call(name.to_string(), |s| s.read_tokens(arguments.stream()));
                    } else if matches!(after, [Punct(turbofish), ..] if turbofish.as_char() == ':')
                    {
                        self.calls.push(name.to_string());
                    }
                }
                (Ident(name), [Punct(a), Punct(b), Ident(_), ..])
                    if [a.as_char(), b.as_char()] == [':'; 2] =>
                {
                    path.push(name.to_string());
                }
                (Ident(name), _) => {
                    if matches!(after, [Punct(bang), Group(_), ..] if bang.as_char() == '!') {
                        self.macros.push(name.to_string());
                    }
                    path.push(name.to_string());
                    self.add_path(mem::take(&mut path));
                }
                (Group(group), _) => self.read_tokens(group.stream()),
                (Literal(literal), _) => self.visit_lit(&Lit::new(literal.clone())),
                (Punct(_), _) => {}
            }
        }
    }
}

fn segments(path: &syn::Path) -> Segments {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Mod(item) => (&item.attrs, item.content.as_ref().map(|_| &item.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            Item::ExternCrate(_) => return self.detours.push("extern crate"),
            _ => return visit::visit_item(self, item),
        };
        if is_for_tests(attributes) {
            return;
        }
        self.items.extend(name.map(ToString::to_string));
        if matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_) | Item::Type(_)) {
            self.types.extend(name.map(ToString::to_string));
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident == "tests" || module.ident == "testing" {
            self.detours.push("a module of tests without #[cfg(test)]");
        }
        self.depth += 1;
        visit::visit_item_mod(self, module);
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_imports(&item.tree, Segments::new(), is_public(&item.vis));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let owner = match &*block.self_ty {
            syn::Type::Path(owner) => Some(self.in_file_scope(segments(&owner.path))),
            _ => None,
        };
        let implemented = block.trait_.iter().map(|found| self.in_file_scope(segments(&found.0)));
        let pairs = Vec::from_iter(implemented.zip(owner.clone()).map(<[_; 2]>::from));
        self.trait_impls.extend(pairs);
        for item in &block.items {
            if let ImplItem::Const(constant) = item {
                let owner = owner.clone().filter(|_| is_public(&constant.vis));
                self.methods.push(Method { name: constant.ident.to_string(), owner });
            }
            if let ImplItem::Fn(method) = item
                && !is_for_tests(&method.attrs)
            {
                let owner = owner.clone().filter(|_| is_public(&method.vis));
                self.methods.push(Method { name: method.sig.ident.to_string(), owner });
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.methods.push(Method { name: method.sig.ident.to_string(), owner: None });
        visit::visit_trait_item_fn(self, method);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.visit_expr(&call.receiver);
        if let Some(types) = &call.turbofish {
            self.visit_angle_bracketed_generic_arguments(types);
        }
        self.read_call(call.method.to_string(), |source| {
            call.args.iter().for_each(|argument| source.visit_expr(argument));
        });
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(segments(path));
        visit::visit_path(self, path);
    }

    /// The path in `pub(in path)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.detours.extend(call.path.is_ident("include").then_some("include!"));
        self.macros.extend(segments(&call.path).pop());
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }

    /// A doc comment is an attribute with no list, so it is skipped. Serde names paths in strings.
    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.detours.extend(attribute.path().is_ident("path").then_some("#[path]"));
        if let Ok(list) = attribute.meta.require_list() {
            let before = self.strings.len();
            self.read_tokens(list.tokens.clone());
            let quoted = self.strings[before..].iter().filter_map(|text| syn::parse_str(text).ok());
            let paths = Vec::from_iter(quoted.filter(|path: &syn::Path| path.segments.len() > 1));
            paths.iter().for_each(|path| self.add_path(segments(path)));
        }
    }

    fn visit_lit(&mut self, literal: &Lit) {
        if let Lit::Str(text) = literal {
            self.strings.push(text.value());
        }
    }
}
