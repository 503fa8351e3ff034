//! Copies of the files that a study's arguments name. Its manifest encloses them, so that the study can be repeated.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::doctrine::{Doctrine, Plan, Strategy};
use crate::source::Node;

/// The keys of an army that may name a file.
pub const DOCUMENTS: [&str; 2] = ["plan", "strategy"];

/// The fields are shared, since a draft is copied for every cell of a grid.
#[derive(Clone, Debug, Default)]
pub struct EnclosedFiles {
    /// The manifest of an earlier study. Its copies stand in for the files, which may have changed or gone.
    manifest: Option<Arc<Node>>,
    /// What this study has read, by the name that was typed.
    files: Arc<BTreeMap<String, toml::Value>>,
}

impl EnclosedFiles {
    pub const KEY: &str = "enclosed";

    pub fn of(manifest: Option<Arc<Node>>) -> Self {
        Self { manifest, ..Self::default() }
    }

    /// The name of each file that the manifest has, and what it held.
    pub fn copies(&self) -> impl Iterator<Item = (&str, &Node)> {
        let listed = self.manifest.iter().flat_map(|manifest| manifest.list(Self::KEY));
        listed.filter_map(|copy| Some((copy.get("file")?.text()?, copy.get("holds")?)))
    }

    pub fn copy_of(&self, file: &str) -> Option<&Node> {
        self.copies().find(|(name, _)| *name == file).map(|(_, holds)| holds)
    }

    pub fn add(&mut self, file: &str, holds: toml::Value) {
        Arc::make_mut(&mut self.files).insert(file.to_owned(), holds);
    }

    /// Replaces the name of a plan or strategy in `node` with its content, if that can be read.
    pub(super) fn read_document(&mut self, key: &str, node: &mut Node) {
        let typed = node.text().filter(|_| node.origin.source.is_flag);
        let given = typed.and_then(|file| self.copy_of(file)).unwrap_or(node);
        let Ok(document) = (if key == "plan" { Plan::in_place(given) } else { Strategy::in_place(given) }) else {
            return;
        };
        let is_a_file = document.origin.source.path.is_some();
        if let Some((file, holds)) = typed.filter(|_| is_a_file).zip(document.to_toml()) {
            self.add(file, holds);
        }
        *node = document;
    }

    /// Does the same for every plan and strategy that these `armies` name.
    pub(super) fn read_documents_of(&mut self, armies: &mut [Node]) {
        for army in armies {
            for key in DOCUMENTS {
                army.get_mut(key).into_iter().for_each(|node| self.read_document(key, node));
            }
        }
    }

    /// `None` if no file was read.
    pub fn to_toml(&self) -> Option<toml::Value> {
        let copy = |(file, holds): (&String, &toml::Value)| {
            toml::Table::from_iter([("file".to_owned(), file.as_str().into()), ("holds".to_owned(), holds.clone())])
        };
        (!self.files.is_empty()).then(|| self.files.iter().map(copy).collect::<Vec<_>>().into())
    }
}
